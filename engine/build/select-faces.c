/* Finds a named face on what its step made. */
#include "engine/build/select.h"

static const PfFeature *feature_of(const PfRun *run, const PfReference *reference)
{
    return reference->step == PF_WHOLE_PART
               ? NULL
               : &((PfStage *)run->stages->pdata[reference->step])->feature;
}

PfVec pf_select_axis(const PfRun *run, const PfReference *reference)
{
    const PfFeature *feature = feature_of(run, reference);
    return feature ? feature->direction : pf_vec_axis(2);
}

PfVec pf_select_direction(const PfRun *run, const PfReference *reference, PfPick pick)
{
    if (pick <= PF_PICK_TOP)
        return pf_vec_scale(pf_vec_axis((int)pick / 2), pick % 2 ? 1 : -1);
    return pf_vec_scale(pf_select_axis(run, reference), pick == PF_PICK_END ? 1 : -1);
}

static gboolean faces_at(const PfFaceInfo *face, PfVec outward, double level)
{
    return face->planar && pf_vec_same(face->normal, outward) &&
           fabs(pf_box_far(face->box, outward) - level) < PF_TOLERANCE;
}

/* The flat faces at the far end of @piece or, if it has none, that side of its bounds. */
static gboolean find_far_side(const PfShape *piece, PfVec direction, PfBox *side, GError **error)
{
    PfBox bounds;
    g_autoptr(GArray) faces = pf_shape_faces(piece, -1, error);
    if (!faces || !pf_shape_bounds(piece, &bounds, error))
        return FALSE;
    double level = pf_box_far(bounds, direction);
    *side = pf_box_empty();
    for (guint i = 0; i < faces->len; i++)
        if (faces_at(&g_array_index(faces, PfFaceInfo, i), direction, level))
            *side = pf_box_union(*side, g_array_index(faces, PfFaceInfo, i).box);
    if (pf_box_is_empty(*side)) {
        side->min = pf_vec_along(bounds.min, direction, level - pf_vec_dot(bounds.min, direction));
        side->max = pf_vec_along(bounds.max, direction, level - pf_vec_dot(bounds.max, direction));
    }
    return TRUE;
}

static GPtrArray *list_pieces(const PfRun *run, const PfReference *reference, GError **error)
{
    if (reference->step == PF_WHOLE_PART) {
        GPtrArray *whole = pf_shapes_new();
        g_ptr_array_add(whole, pf_shape_ref(run->previous->solid));
        return whole;
    }
    g_autoptr(GPtrArray) tools = pf_stages_tools(run->stages, reference->step, error);
    g_autoptr(PfShape) all = tools ? pf_shape_group(tools, error) : NULL;
    return all ? pf_shape_solids(all, error) : NULL;
}

static gboolean check_exists(const PfFeature *feature, const PfArgument *face, PfVec direction,
                             GError **error)
{
    if (feature && feature->open_ended && pf_vec_same(direction, feature->direction))
        return pf_fail(error, PF_ERROR_GEOMETRY, "there is no %s: that step goes right through",
                       face->word);
    double largest = fmax(fabs(direction.x), fmax(fabs(direction.y), fabs(direction.z)));
    return largest > 1 - PF_TOLERANCE ||
           pf_fail(error, PF_ERROR_GEOMETRY, "%s is not square to an axis", face->word);
}

GArray *pf_select_sites(const PfRun *run, const PfArgument *face, GError **error)
{
    const PfFeature *feature = feature_of(run, &face->reference);
    PfVec direction = pf_select_direction(run, &face->reference, face->reference.picks[0]);
    if (!check_exists(feature, face, direction, error))
        return NULL;
    g_autoptr(GPtrArray) pieces = list_pieces(run, &face->reference, error);
    if (!pieces)
        return NULL;

    /* The material is behind a cut's faces, except at its mouth. */
    gboolean hollow = feature && feature->mode == PF_MODE_CUT &&
                      !pf_vec_same(direction, pf_vec_scale(feature->direction, -1));
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(PfSite));
    for (guint i = 0; i < pieces->len; i++) {
        PfSite site = {pf_vec_scale(direction, hollow ? -1 : 1)};
        if (!find_far_side(pieces->pdata[i], direction, &site.box, error))
            return NULL;
        g_array_append_val(sites, site);
    }
    return g_steal_pointer(&sites);
}

gboolean pf_select_faces(const PfRun *run, const PfArgument *face, GArray *indices, GError **error)
{
    g_autoptr(GArray) sites = pf_select_sites(run, face, error);
    g_autoptr(GArray) faces =
        sites ? pf_shape_faces(run->previous->solid, face->reference.step, error) : NULL;
    if (!faces)
        return FALSE;
    guint before = indices->len;
    for (guint i = 0; i < faces->len; i++) {
        const PfFaceInfo *info = &g_array_index(faces, PfFaceInfo, i);
        for (guint j = 0; j < sites->len; j++) {
            const PfSite *site = &g_array_index(sites, PfSite, j);
            if (faces_at(info, site->outward, pf_box_far(site->box, site->outward))) {
                g_array_append_val(indices, info->index);
                break;
            }
        }
    }
    return indices->len > before ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the part has no flat face at %s", face->word);
}
