/* Faces from loose edges on one surface. */
#pragma once

#include "engine/brep/topology.h"

/* Links @uses, an array of PfUse in any order, into loops. With the finished @loops, these bound
 * some faces on the surface of @like, which get its origins and are appended to @faces. */
gboolean pf_link_faces(PfArena *arena, const PfFace *like, const GArray *uses,
                       const GPtrArray *loops, GPtrArray *faces);
