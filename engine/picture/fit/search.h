/* Finds the parts that best explain the pictures, starting from what the network read in them. */
#pragma once

#include "engine/picture/fit/fit.h"

typedef struct {
    PfEvidence *evidence;
    GArray *readings; /* PfRows, the likeliest first */
} PfView;

/* Returns PfGuesses, the best first. It uses every core, and the result does not depend on how many
 * there are. Once @cancellable is cancelled it returns soon, with what it has. */
GArray *pf_views_search(const PfView *views, int n_views, GCancellable *cancellable);
