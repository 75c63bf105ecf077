/* Offsets and tapers: the new surface of each face. */
#include "engine/direct/direct.h"
#include "engine/direct/resurface.h"

PfShape *pf_direct_offset(const PfShape *solid, const GArray *open, double distance, int step)
{
    g_autofree PfRefit *refits = g_new0(PfRefit, solid->faces->len);
    g_autoptr(GArray) own = pf_origins_new(step);
    for (guint i = 0; i < solid->faces->len; i++) {
        refits[i] = (PfRefit){pf_shape_face_at(solid, i)->surface, own};
        refits[i].vanishes = !pf_surface_offset(&refits[i].surface, distance);
        if (refits[i].vanishes && refits[i].surface.kind == PF_SURFACE_CONE)
            return NULL;
    }
    for (guint i = 0; i < open->len; i++) {
        const PfFace *face = pf_shape_face_at(solid, g_array_index(open, int, i));
        refits[g_array_index(open, int, i)] = (PfRefit){face->surface, face->origins};
    }
    return pf_resurface(solid, refits);
}

PfShape *pf_direct_taper(const PfShape *prism, PfVec base, PfVec direction, double radians)
{
    g_autofree PfRefit *refits = g_new0(PfRefit, prism->faces->len);
    for (guint i = 0; i < prism->faces->len; i++) {
        const PfSurface *side = &pf_shape_face_at(prism, i)->surface;
        PfVec foot =
            pf_vec_along(base, pf_across(pf_vec_sub(side->frame.origin, base), direction), 1);
        if (side->kind == PF_SURFACE_CYLINDER)
            refits[i].surface = (PfSurface){
                PF_SURFACE_CONE, pf_frame_about(foot, direction), side->radius,
                .slope = side->reversed ? radians : -radians, .reversed = side->reversed};
        else if (side->kind == PF_SURFACE_PLANE &&
                 fabs(pf_vec_dot(side->frame.z, direction)) < PF_SAME_ANGLE)
            refits[i].surface = pf_surface_plane(
                foot, pf_vec_along(pf_vec_scale(pf_surface_normal(side, foot), cos(radians)),
                                   direction, sin(radians)));
        else
            refits[i].surface = *side;
    }
    return fabs(radians) > PF_CLEAR_ANGLE ? pf_resurface(prism, refits) : NULL;
}
