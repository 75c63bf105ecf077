/* Areas and volumes. The functions of kernel.h that measure shapes are here too. */
#pragma once

#include "engine/brep/topology.h"

G_BEGIN_DECLS

double pf_track_length(const PfTrack *track, PfVec *centroid);
double pf_face_area(PfFace *face);
/* The area that a flat loop encloses, times the normal that it runs anticlockwise about. */
PfVec pf_loop_area(const PfLoop *loop);
/* The signed volume of the cone from @apex to @face. Over a solid's faces, these add up to its
 * volume. */
double pf_face_cone(PfFace *face, PfVec apex);

G_END_DECLS
