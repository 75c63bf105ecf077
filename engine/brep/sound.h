/* Whether a face is well formed. */
#pragma once

#include "engine/brep/topology.h"

G_BEGIN_DECLS

/* Whether each loop runs head to tail, the first round the face and the rest round holes in it,
 * with every edge on the surface and no edge crossing or touching another. It says no to a foreign
 * face, and to one that it cannot judge. */
gboolean pf_face_is_sound(PfFace *face);

/* The part of that which a face needs before it can be measured: all but the crossing. */
gboolean pf_face_is_charted(PfFace *face);

G_END_DECLS
