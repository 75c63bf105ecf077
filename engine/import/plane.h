/* An imported sketch's plane, as a plan says it: a base plane, moved and perhaps tilted. */
#pragma once

#include "engine/import/deepcad.h"

typedef struct {
    int axis;        /* across the base plane */
    double tilts[3]; /* degrees, about that axis and then about each of the next two */
    gboolean tilted;
    PfFrame frame; /* of the sketch as the plan has it */
} PfPlane;

/* Returns the plane of @extrusion, and restates its curves and distances in that. */
PfPlane pf_plane_adopt(PfExtrusion *extrusion);
