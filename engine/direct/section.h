/* Where two faces meet. */
#pragma once

#include "engine/brep/topology.h"

/* Returns an empty array that owns the PfTracks put in it. */
GArray *pf_sections_new(void);

/* Appends to @tracks the curves that lie in both faces, unless these are on one surface. Fails if
 * they may meet somewhere else too. */
gboolean pf_faces_section(PfFace *a, PfFace *b, GArray *tracks);

/* Whether any of @shape's faces from number @first on may meet another that it shares no vertex
 * with. */
gboolean pf_shape_may_cross(const PfShape *shape, guint first);

/* Whether any two such faces are certain to. */
gboolean pf_shape_crosses(const PfShape *shape);

/* The parts of pf_faces_section() */

/* For faces that are not foreign, and whose surfaces meet in something else than lines and circles.
 */
gboolean pf_faces_march(PfFace *a, PfFace *b, GArray *tracks);

/* The same faces may touch along known curves. Appends the whole of each, to be cut down to them.
 */
gboolean pf_faces_touch_along(PfFace *a, PfFace *b, GArray *curves);

/* Appends to @points where @edge crosses @surface, but perhaps not outside its @face, which may be
 * NULL. Fails if it may graze it. */
gboolean pf_edge_pierce(const PfEdge *edge, const PfSurface *surface, PfFace *face, GArray *points);

/* Whether they are certain not to touch, outside the PfBalls of @excused, which may be NULL. */
gboolean pf_faces_are_apart(PfFace *a, PfFace *b, const GArray *excused);
/* Whether they are certain to stay out of @ball. */
gboolean pf_surface_clears(const PfSurface *surface, PfBall ball);
gboolean pf_face_clears(PfFace *face, PfBall ball);
