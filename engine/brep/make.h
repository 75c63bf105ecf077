/* Making shapes directly. Those that return NULL leave the work to OpenCASCADE. */
#pragma once

#include "engine/brep/topology.h"

/* As pf_shape_face(), but unchecked. NULL if an outline has no area. */
PfShape *pf_region_new(const PfFrame *plane, const PfFrame *placement, const GArray *outer,
                       const GArray *hole);
PfShape *pf_region_extrude(const PfShape *region, PfVec from, PfVec to);
/* Anticlockwise about the unit vector @axis. */
PfShape *pf_region_revolve(const PfShape *region, PfVec origin, PfVec axis, double radians);
/* Faces and edges keep their order. */
PfShape *pf_shape_move(const PfShape *shape, const PfFrame *frame);
