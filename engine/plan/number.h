/* Numbers and units as people write them, in any locale. */
#pragma once

#include "engine/plan/plan.h"

#define PF_MM_PER_INCH 25.4

typedef struct {
    const char *name;
    PfType type;
    double factor; /* to mm or degrees */
} PfUnit;

/* Ended by a row with no name. */
extern const PfUnit pf_units[];

/* "one" to "twenty", then "thirty" to "ninety", then NULL. */
extern const char *const pf_number_words[];
#define PF_CONSECUTIVE_WORDS 20

/* Each reads from the start of @text and returns the bytes read, or 0. */
gsize pf_decimal_read(const char *text, double *value);  /* 12, 0.5, .25 */
gsize pf_fraction_read(const char *text, double *value); /* 3/16, 1-1/2, 1 1/2 */
gsize pf_unit_read(const char *text, const PfUnit **unit);
gsize pf_name_length(const char *text);

/* Returns @value with at most @decimals places and no trailing zeros. */
char *pf_decimal_format(double value, int decimals);

/* "a length", "an angle" or "a count". */
const char *pf_type_describe(PfType type);
/* " mm", " deg" or "". */
const char *pf_type_suffix(PfType type);
