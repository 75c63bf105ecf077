/* The numbers in a prompt, and what the words around each say about it. */
#pragma once

#include "engine/plan/number.h"

typedef struct {
    char *text;           /* as typed, with its unit */
    gsize offset;         /* of @text in the prompt */
    double value;         /* as typed, without its sign */
    double other;         /* a second reading, such as 1000 for "1,000", or the same */
    const PfUnit *unit;   /* NULL if none is written, here or after a run of "x" */
    gboolean unit_unsure; /* "8 in from the edge" */
    gboolean is_size;     /* not a list number, a grade, a quantity or a word like "two" */
    gboolean restates;    /* in brackets, or after a word like "giving" */
    gboolean is_coordinate;
    gboolean is_screw;        /* the 4 of "M4" */
    gboolean counts;          /* may be how many there are: "4x", or "4 holes" */
    gboolean counts_features; /* can be nothing else: "four holes" */
} PfMention;

/* The unit of a note such as "sizes in inches", or NULL if there is none or it is mm. */
const PfUnit *pf_mentions_general_unit(const char *prompt);

/* Returns the PfMentions in order. */
GArray *pf_mentions_find(const char *prompt);
