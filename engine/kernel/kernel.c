/* Chooses, for making and meshing shapes, between the direct way and OpenCASCADE. */
#include "engine/brep/make.h"
#include "engine/brep/sound.h"
#include "engine/direct/direct.h"
#include "engine/kernel/occt.h"
#include "engine/mesh/mesher.h"

static gboolean plain;

void pf_kernel_set_plain(gboolean value)
{
    plain = value;
}

gboolean pf_kernel_is_plain(void)
{
    return plain;
}

PfShape *pf_shape_face(const PfFrame *plane, const PfFrame *placement, const GArray *outer,
                       const GArray *hole, GError **error)
{
    g_autoptr(PfShape) region = pf_region_new(plane, placement, outer, hole);
    if (region &&
        (pf_face_is_sound(pf_shape_face_at(region, 0)) || pf_occt_verify(region, NULL, NULL)))
        return g_steal_pointer(&region);
    g_set_error(error, PF_ERROR, PF_ERROR_GEOMETRY,
                region ? "the outline crosses itself" : "the outline does not enclose an area");
    return NULL;
}

PfShape *pf_shape_extrude(const PfShape *region, PfVec from, PfVec to, GError **error)
{
    PfShape *solid = plain ? NULL : pf_region_extrude(region, from, to);
    return pf_shape_set_making(solid ? solid : pf_occt_extrude(region, from, to, error),
                               (PfMaking){(PfShape *)region, from, to, 0, pf_frame_at((PfVec){0})});
}

PfShape *pf_shape_revolve(const PfShape *region, PfVec origin, PfVec axis, double angle,
                          GError **error)
{
    PfShape *solid = plain ? NULL
                           : pf_region_revolve(region, origin,
                                               pf_vec_scale(pf_vec_unit(axis), copysign(1, angle)),
                                               fabs(angle) / 180 * G_PI);
    return pf_shape_set_making(
        solid ? solid : pf_occt_revolve(region, origin, axis, angle, error),
        (PfMaking){(PfShape *)region, origin, axis, angle, pf_frame_at((PfVec){0})});
}

PfShape *pf_shape_taper(const PfShape *prism, PfVec base, PfVec direction, double angle,
                        GError **error)
{
    PfShape *solid = plain ? NULL : pf_direct_taper(prism, base, direction, angle / 180 * G_PI);
    return solid ? solid : pf_occt_taper(prism, base, direction, angle, error);
}

PfShape *pf_shape_transform(const PfShape *shape, const PfFrame *frame, GError **error)
{
    PfShape *moved = pf_shape_move(shape, frame);
    PfMaking making = shape->making;
    making.motion = pf_frame_compose(frame, &making.motion);
    return pf_shape_set_making(moved ? moved : pf_occt_transform(shape, frame, error), making);
}

PfMesh *pf_shape_mesh(const PfShape *shape, double deflection, double radians, GError **error)
{
    PfMesh *mesh = plain ? NULL : pf_direct_mesh(shape, deflection, radians);
    return mesh ? mesh : pf_occt_mesh(shape, deflection, radians, error);
}
