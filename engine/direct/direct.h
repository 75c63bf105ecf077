/* Operations on shapes of planes and turned surfaces. Each returns NULL when it meets anything
 * else, or anything too close to call, and the caller turns to OpenCASCADE. */
#pragma once

#include "engine/brep/topology.h"

/* As pf_shape_boolean(), for solids or for regions of one plane. */
PfShape *pf_direct_boolean(PfBoolean kind, const PfShape *shape, const GPtrArray *tools,
                           GCancellable *cancellable);

/* Moves every face outward by @distance, but for those in @open. The moved ones are made by @step.
 */
PfShape *pf_direct_offset(const PfShape *solid, const GArray *open, double distance, int step);

/* As pf_shape_taper(). */
PfShape *pf_direct_taper(const PfShape *prism, PfVec base, PfVec direction, double radians);
