/* Fillets and chamfers: the ways of making one, and what to say when none works. */
#include "engine/direct/blend.h"

#include "engine/direct/section.h"
#include "engine/kernel/occt.h"

/* OpenCASCADE can return a solid that is valid and wrong. A blend of convex edges removes material,
 * and one of concave edges adds it; neither may run through another face. */
static gboolean changes_as_it_should(const PfShape *solid, const GArray *edges,
                                     const PfShape *blended)
{
    g_autoptr(PfJoints) joints = pf_joints_new(solid);
    double before, after;
    if (!pf_shape_check(blended, NULL) || !pf_shape_volume(solid, &before, NULL) ||
        !pf_shape_volume(blended, &after, NULL))
        return FALSE;
    if (pf_shape_crosses(blended) && !pf_shape_crosses(solid))
        return FALSE;
    for (guint i = 0; i < edges->len; i++)
        if (after > 0 && pf_joint_bend(joints, pf_joint_at(joints, g_array_index(edges, int, i))) ==
                             (after < before ? PF_BEND_CONVEX : PF_BEND_CONCAVE))
            return TRUE;
    return FALSE;
}

static PfShape *apply_slivers(const PfBlending *blending)
{
    const PfShape *solid = blending->joints->shape;
    PfBoolean kind;
    g_autoptr(GPtrArray) slivers = pf_blending_slivers(blending, &kind);
    g_autoptr(PfShape) blended =
        slivers ? pf_shape_boolean(kind, solid, slivers, NULL, NULL) : NULL;
    return blended && pf_shape_check(blended, NULL) ? g_steal_pointer(&blended) : NULL;
}

/* Where there is plainly no room, only a @thorough attempt asks OpenCASCADE. */
static PfShape *attempt(PfBlend kind, const PfShape *solid, const GArray *edges, double size,
                        gboolean thorough, GError **error)
{
    g_autoptr(PfBlending) blending =
        pf_kernel_is_plain() ? NULL : pf_blending_new(kind, solid, edges, size);
    g_autoptr(PfShape) blended = blending ? pf_blending_stitch(blending) : NULL;
    g_autoptr(GError) cramped = NULL;
    if (blending && !blended && pf_blending_check_room(blending, &cramped))
        blended = apply_slivers(blending);
    if (blended)
        return g_steal_pointer(&blended);
    if (thorough || !cramped)
        blended = pf_occt_blend(kind, solid, edges, size, NULL);
    if (blended && changes_as_it_should(solid, edges, blended))
        return g_steal_pointer(&blended);
    g_set_error(error, PF_ERROR, PF_ERROR_GEOMETRY, "%s",
                cramped ? cramped->message
                        : "it runs into other faces, or cannot be closed where its edges end");
    return NULL;
}

/* The largest size below @failed that was seen to build, to about two digits, or 0. */
static double find_size(PfBlend kind, const PfShape *solid, const GArray *edges, double failed)
{
    double per_mm = pow(10, 1 - floor(log10(failed)));
    int good = 0, bad = ceil(failed * per_mm - PF_TOLERANCE);
    for (int digits = 0; digits < 2 && !good; digits++) {
        if (digits) {
            per_mm *= 10;
            bad = 10;
        }
        while (bad - good > 1) {
            int middle = (good + bad) / 2;
            g_autoptr(PfShape) blended = attempt(kind, solid, edges, middle / per_mm, FALSE, NULL);
            *(blended ? &good : &bad) = middle;
        }
    }
    return good / per_mm;
}

PfShape *pf_shape_blend(PfBlend kind, const PfShape *solid, const GArray *edges, double size,
                        GError **error)
{
    g_autoptr(GError) reason = NULL;
    PfShape *blended = attempt(kind, solid, edges, size, TRUE, &reason);
    if (blended)
        return blended;
    const char *name = kind == PF_BLEND_FILLET ? "fillet" : "chamfer",
               *measure = kind == PF_BLEND_FILLET ? "radius" : "size";
    double fits = find_size(kind, solid, edges, size);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (fits > 0)
        g_set_error(error, PF_ERROR, PF_ERROR_GEOMETRY,
                    "the %s does not fit: %s; a smaller %s of %s mm builds", name, reason->message,
                    measure, g_ascii_formatd(text, sizeof text, "%g", fits));
    else
        g_set_error(
            error, PF_ERROR, PF_ERROR_GEOMETRY,
            "the %s does not fit: %s; no smaller %s that was tried builds, so choose other edges",
            name, reason->message, measure);
    return NULL;
}
