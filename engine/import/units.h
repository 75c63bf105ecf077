/* A design as DeepCAD divides it: an extrusion for each outer loop, with its curves in order. */
#pragma once

#include "engine/import/deepcad.h"

typedef struct {
    const PfExtrusion *extrusion;
    /* GArrays of PfSegment: the outer loop, then its holes from the left. Each runs anticlockwise
     * from the lowest of its leftmost corners. */
    GPtrArray *loops;
    PfVec start; /* of the first loop; a circle's is its leftmost point */
    double size; /* how far the loops reach from there in x or y */
} PfUnit;

/* Returns PfUnits that point into @design. Errors name the feature. */
GArray *pf_units_find(const PfDesign *design, GError **error);
