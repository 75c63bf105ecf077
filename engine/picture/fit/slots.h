/* The numbers of a part of prisms, and which of them are one size.
 *
 * Equal numbers that measure the same thing are tied: faces that are flush, circles that are
 * concentric and lines that follow an axis stay so when the part is fitted. */
#pragma once

#include "engine/picture/rows.h"

/* Each number has a slot: two for a prism, and three for a stroke. */
enum {
    PF_N_SLOTS = 2 * PF_MAX_PRISMS + 3 * PF_MAX_STROKES
};

static inline int pf_level_slot(int prism, gboolean upper)
{
    return 2 * prism + upper;
}

/* @field is 0 for x, 1 for y, and 2 for a circle's radius or an arc's sweep. */
static inline int pf_stroke_slot(int stroke, int field)
{
    return 2 * PF_MAX_PRISMS + 3 * stroke + field;
}

double *pf_prisms_slot(PfPrisms *prisms, int slot);

typedef struct {
    double value;
    PfLane lane;   /* an axis, the radius or the sweep */
    int slot;      /* its first */
    gboolean flat; /* a flat face is square to its axis there */
} PfSize;

typedef struct {
    PfSize sizes[PF_N_SLOTS];
    int n_sizes;
    int of_slot[PF_N_SLOTS]; /* -1 for lines' sweeps, and for quarter and half circles' */
} PfSizes;

void pf_sizes_find(PfSizes *sizes, const PfPrisms *prisms);
/* Puts the values back in the prisms that they were found in. */
void pf_sizes_apply(const PfSizes *sizes, PfPrisms *prisms);
/* Gives each size that is within @tolerance of an earlier one of its lane that one's value, unless
 * the part would lose a side or a depth. Arcs are rounded likewise. Only those in slots of prisms
 * from @first_prism on move. */
void pf_prisms_tie(PfPrisms *prisms, double tolerance, int first_prism);
