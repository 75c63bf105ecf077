/* Where two faces meet. */
#pragma once

#include "engine/brep/topology.h"

/* Appends to @tracks the lines and arcs that lie in both faces, unless these are on one surface.
 * Fails if they may meet in any other curve. */
gboolean pf_faces_section(PfFace *a, PfFace *b, GArray *tracks);

/* Whether they are certain not to touch. */
gboolean pf_faces_are_apart(PfFace *a, PfFace *b);

/* Whether any of @shape's faces from number @first on may meet another that it shares no vertex
 * with. */
gboolean pf_shape_may_cross(const PfShape *shape, guint first);

/* Whether any two such faces are certain to. */
gboolean pf_shape_crosses(const PfShape *shape);

/* Whether @edge is certain to stay off @surface. */
gboolean pf_edge_clears(const PfEdge *edge, const PfSurface *surface);
