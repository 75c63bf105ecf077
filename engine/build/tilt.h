/* Measuring on tilted planes: a shape is turned back until it is square to the axes.
 *
 * A turn is a PfFrame with no origin. It may reflect. */
#pragma once

#include "engine/kernel/kernel.h"

#define PF_NO_TURN ((PfFrame){{0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

gboolean pf_turn_same(const PfFrame *a, const PfFrame *b);
/* A reflection in the plane that is @level along the unit @normal. */
PfFrame pf_frame_reflect(PfVec normal, double level);

/* Returns what there is of @shape on the side of @plane's XY that its z points to. */
PfShape *pf_shape_trim(const PfShape *shape, const PfFrame *plane, GCancellable *cancellable,
                       GError **error);

/* Returns @shape as it would be without @turn. */
PfShape *pf_shape_turn_back(const PfShape *shape, const PfFrame *turn, GError **error);

/* The bounds of @shape in the coordinates of @frame. */
gboolean pf_shape_bounds_in(const PfShape *shape, const PfFrame *frame, PfBox *box, GError **error);

/* @box in the coordinates of @frame. Exact only if @frame is square to the axes. */
PfBox pf_box_in(PfBox box, const PfFrame *frame);

gboolean pf_vec_on_axis(PfVec direction);
