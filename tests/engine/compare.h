/* Builds a plan both directly and through plain OpenCASCADE, and holds one against the other. */
#pragma once

#include "tests/engine/support.h"

typedef struct {
    int n_built;    /* directly */
    int n_compared; /* of those, how many OpenCASCADE built too */
    int n_unaided;  /* and how many needed nothing from it */
    int n_wrong;    /* of those last */
    int n_astray;   /* the two ways differ, and both used OpenCASCADE */
} Tally;

/* Counts it wrong, and says why with @label, if the two differ or the direct one is flawed. */
void compare_ways(const char *text, const char *label, Tally *tally);

/* Runs one case in a process of its own, and fails the test if it is wrong. */
void run_apart(void (*work)(GRand *rand, Tally *tally), GRand *rand, Tally *tally);

/* Returns what is wrong with @solid's mesh, or NULL. */
const char *find_mesh_flaw(const PfShape *solid, double deflection);
