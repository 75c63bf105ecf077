/* Uniting the profiles of an extrusion, which are cells of one sketch and so share whole curves. */
#pragma once

#include "engine/import/segment.h"

/* Returns the PfSegments that only one side of is in a profile, in no order. Ends that meet are
 * made exactly the same. */
GArray *pf_boundary_find(const GArray *segments);

/* Whether @boundary runs through a profile of @segments. Then the profiles overlap, and it is not
 * the boundary of their union. */
gboolean pf_boundary_is_covered(const GArray *boundary, const GArray *segments);

/* Whether so many ends of @segments are within the bounds of others that finding what touches what
 * would be slow. */
gboolean pf_boundary_is_crowded(const GArray *segments);

/* Returns the start and the end of each segment, as PfVecs. */
GArray *pf_boundary_ends(const GArray *segments);
