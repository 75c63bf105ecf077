/* What the model may write next: the language's grammar, in one layout, with only the parameters,
 * steps and faces that exist. */
#pragma once

#include "engine/plan/plan.h"

typedef struct {
    PfPlan *plan;  /* the whole lines so far; its last step may be unfinished */
    GString *line; /* what has been written of the next */
} PfGrammar;

void pf_grammar_init(PfGrammar *grammar);
void pf_grammar_clear(PfGrammar *grammar);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfGrammar, pf_grammar_clear)

gboolean pf_grammar_allows(const PfGrammar *grammar, const char *text);
/* @text must be allowed. */
void pf_grammar_append(PfGrammar *grammar, const char *text);
/* Whether a step has just ended, so that the plan could end here. */
gboolean pf_grammar_at_end(const PfGrammar *grammar);

/* What a token that starts here decides. */
typedef enum {
    PF_CHOICE_SENTENCE,
    PF_CHOICE_NAME, /* of a step or parameter, or which command a line is */
    PF_CHOICE_GEOMETRY,
} PfChoice;

PfChoice pf_grammar_choice(const PfGrammar *grammar);
