/* Extrusion with sloping sides. */
#pragma once

#include "engine/kernel/kernel.h"

G_BEGIN_DECLS

/* Takes a prism that runs along @direction, and leans its sides in by @angle from where they
 * cross the plane through @base. A negative angle leans them out. */
PfShape *pf_shape_taper(const PfShape *prism, PfVec base, PfVec direction, double angle,
                        GError **error);

G_END_DECLS
