/* A solid's flat faces, with the curves that bound them. */
#pragma once

#include "engine/kernel/kernel.h"

G_BEGIN_DECLS

typedef struct {
    int index;    /* as in PfFaceInfo */
    PfVec normal; /* outward */
    double level; /* p · @normal, for any point p of it */
    double area;
    /* PfCurve: lines and arcs, in no order and either way round. A whole circle ends where it
     * begins. */
    GArray *curves;
} PfFlat;

/* Returns the PfFlats. Other curves become lines, as fine as in pf_shape_mesh(). */
GArray *pf_shape_flats(const PfShape *shape, double deflection, double radians, GError **error);

G_END_DECLS
