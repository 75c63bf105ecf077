/* Pairs boxes with boxes by the Hungarian method. */
#pragma once

#include "engine/kernel/vector.h"

/* Returns, for each of the PfBoxes in @a, the index of its partner in @b, or -1. As many as can be
 * are paired, with the least total distance between their corners. */
int *pf_assign_boxes(const GArray *a, const GArray *b);
