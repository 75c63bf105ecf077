/* What text the model may write next: the language's grammar, in one layout, with only the
 * parameters, steps and faces that exist. A reply to a follow-up may first change the plan, as
 * amend.h describes, and any reply may be the one line "decline KIND". */
#pragma once

#include "engine/plan/plan.h"

typedef struct {
    PfPlan *base;    /* as it was when the request came */
    PfPlan *plan;    /* with the reply's whole lines; its last step may be unfinished */
    PfPlan *settled; /* the last of those with no unfinished step */
    gboolean broken; /* the reply's changes so far leave no plan, but more of them may */
    char *reply;     /* its whole lines, a GRefString */
    char *line;      /* what has been written of the next, a GRefString */
} PfGrammar;

/* Before a reply. @base may be NULL. */
PfGrammar pf_grammar_new(PfPlan *base);
PfGrammar pf_grammar_copy(const PfGrammar *grammar);
void pf_grammar_clear(PfGrammar *grammar);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfGrammar, pf_grammar_clear)

typedef enum {
    PF_TEXT_ANY,        /* whatever the parser takes */
    PF_TEXT_COMMANDS,   /* the model's layout */
    PF_TEXT_PARAMETERS, /* the same, without commands */
} PfTextRule;

/* Appends @text, which has at most one line break. After a refusal, @grammar can only be cleared.
 */
gboolean pf_grammar_write(PfGrammar *grammar, const char *text, PfTextRule rule);

/* The step that is being written, or NULL. */
const PfStep *pf_grammar_open_step(const PfGrammar *grammar);
/* Whether the reply could end here. */
gboolean pf_grammar_at_end(const PfGrammar *grammar);
/* Why the request was declined, in plain words, or NULL if it was not. */
const char *pf_grammar_refusal(const PfGrammar *grammar);

/* What a token that starts here decides. */
typedef enum {
    PF_CHOICE_SENTENCE,
    PF_CHOICE_STEP_NAME,
    PF_CHOICE_NAME, /* of a parameter, or that the commands begin */
    PF_CHOICE_GEOMETRY,
} PfChoice;

PfChoice pf_grammar_choice(const PfGrammar *grammar);
