/* Chooses the scale, and places the views on a sheet. Lengths are in mm of paper. */
#pragma once

#include "engine/drawing/views.h"

typedef struct {
    PfBox frame;        /* all that may be drawn in */
    PfBox table, title; /* at its top right and its bottom right */
} PfRoom;

/* Sets the views' corners, and their scale to the largest standard one that fits. Returns whether
 * any did; if not, they are left as small as is of use. @plotter must have no Cairo context. */
gboolean pf_views_arrange(PfViews *views, const PfRoom *room, PfPlotter *plotter);
