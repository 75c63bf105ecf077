/* Evaluates a parameter's value or formula, and checks its units. */
#pragma once

#include "engine/plan/number.h"

/* A number that is written out in a formula. */
typedef struct {
    double typed;       /* 0.5 for "1/2 in", 5 for "M5", 10 and then 32 for "#10-32" */
    const PfUnit *unit; /* NULL for a plain number or a thread */
    gboolean thread;
} PfLiteral;

typedef struct {
    /* Given */
    GHashTable *parameters; /* name to PfParameter */
    GPtrArray *inputs;      /* if set, receives the parameters that were read */
    GArray *literals;       /* if set, receives PfLiterals */
    /* On success */
    double value;
    PfType type;
    /* On failure */
    gsize error_offset;
    gboolean unfinished; /* more text could still make it a formula */
} PfFormula;

gboolean pf_formula_evaluate(PfFormula *formula, const char *text, GError **error);

/* Whether formulas give @name a meaning of their own, so that no parameter may have it. */
gboolean pf_formula_reserves(const char *name);

/* Returns where the comment in @text begins, or its length. The "#" of "tap(#10)" is not one. */
gsize pf_formula_comment(const char *text);
