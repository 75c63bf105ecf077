/* Equal circles of one profile that stand on a ring or a grid, perhaps with some missing. */
#pragma once

#include "engine/picture/prisms.h"

typedef struct {
    int prism;
    int strokes[PF_MAX_STROKES], count;
} PfCircles;

typedef struct {
    int about; /* the circle at its centre, or -1 for the middle of the profile */
    double radius;
    double start; /* degrees */
    int count;    /* of places, most of which have a circle */
} PfRing;

/* Returns the PfCircles of each radius in each profile. */
GArray *pf_circles_list(const PfPrisms *prisms, double tolerance);

gboolean pf_circles_find_ring(const PfPrisms *prisms, const PfCircles *circles, double tolerance,
                              PfRing *ring);
/* The place of @ring that is nearest to @point. */
PfVec pf_ring_nearest(const PfPrisms *prisms, const PfCircles *circles, const PfRing *ring,
                      PfVec point);

/* Returns the empty places of their ring or their grid, as PfVecs in the profile's x and y. */
GArray *pf_circles_list_gaps(const PfPrisms *prisms, const PfCircles *circles, double tolerance);
