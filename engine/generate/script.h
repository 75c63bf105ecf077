/* A sequence that the model reads and writes, and what it means so far.
 *
 * Each step is planned as text, then a control token switches to its commands: labels, and
 * pointers at parameters, steps, faces and edges. Training and decoding both go through here, so
 * they see the same menus. A script is its last symbol and a reference to the script before, so
 * alternatives share their beginnings. */
#pragma once

#include "engine/build/scene.h"
#include "engine/generate/alphabet.h"
#include "engine/generate/grammar.h"

typedef struct PfMenu PfMenu;

/* Which head writes the next symbol. */
typedef enum {
    PF_NEXT_TEXT,
    PF_NEXT_LABEL,
    PF_NEXT_ENTITY,
    PF_NEXT_NOTHING, /* until the next request */
} PfNext;

typedef struct PfScript {
    struct PfScript *parent; /* NULL in the empty script */
    const PfAlphabet *alphabet;
    int length;
    PfSymbol symbol;
    gboolean given; /* the symbol is of a request, not of a reply */
    PfNext next;
    PfGrammar grammar;

    /* These are filled in once each. */
    PfPlan *built; /* the settled plan that @part is of, or NULL */
    PfPart *part;
    PfScene *scene; /* of @part, if there are labels */
    PfMenu *menus[PF_FIRST_WORD];

    guint uses; /* references, all from one thread */
} PfScript;

/* @alphabet must outlive it. */
PfScript *pf_script_new(const PfAlphabet *alphabet);
PfScript *pf_script_ref(PfScript *script);
void pf_script_unref(PfScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfScript, pf_script_unref)

/* Returns @script with the gint32 @tokens, after which a reply begins. It changes @base, unless
 * that is NULL. */
PfScript *pf_script_give(PfScript *script, const GArray *tokens, PfPlan *base);
/* The same for a request between the alphabet's start and end, about the plan so far. */
PfScript *pf_script_ask(PfScript *script, const char *prompt);

/* Returns @script with @symbol, or NULL if that cannot come next. Unless @strict, text need not be
 * in the model's own layout. */
PfScript *pf_script_append(PfScript *script, PfSymbol symbol, gboolean strict);

/* The plan to build and pass to pf_script_set_part() before anything more is appended, or NULL. */
PfPlan *pf_script_unbuilt(const PfScript *script);
gboolean pf_script_set_part(PfScript *script, PfPart *part, GCancellable *cancellable,
                            GError **error);

/* Returns its PfSymbols in order. */
GArray *pf_script_symbols(const PfScript *script);

/* What the symbol after @script decides. */
PfChoice pf_script_choice(const PfScript *script);
