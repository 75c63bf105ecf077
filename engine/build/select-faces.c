/* Finds a named face on what its step made. */
#include "engine/build/select.h"

const PfFeature *pf_select_feature(const PfRun *run, const PfReference *reference)
{
    return reference->step == PF_WHOLE_PART
               ? NULL
               : &((PfStage *)run->stages->pdata[reference->step])->feature;
}

gboolean pf_select_turns(const PfFeature *feature, PfPick pick)
{
    return feature && feature->turns->len &&
           (feature->tilted || pick == PF_PICK_START || pick == PF_PICK_END ||
            pick == PF_PICK_SIDE);
}

PfVec pf_select_axis(const PfRun *run, const PfReference *reference)
{
    const PfFeature *feature = pf_select_feature(run, reference);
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

/* The two ends of an extrusion are never in doubt, and most plans name nothing else. */
static gboolean has_rivals(const PfRun *run, const PfReference *reference, PfVec direction)
{
    return !reference->source || pf_step_operation(reference->source)->run != pf_run_extrude ||
           pf_vec_dot(direction, pf_select_axis(run, reference)) == 0;
}

/* The flat faces at the far end of @piece or, if it has none, that side of its bounds. */
static gboolean find_far_side(const PfRun *run, const PfArgument *name, const PfShape *piece,
                              PfVec direction, PfSite *site, GError **error)
{
    PfBox *side = &site->box;
    PfBox bounds;
    g_autoptr(GArray) faces = pf_shape_faces(piece, -1, error);
    if (!faces || !pf_shape_bounds(piece, &bounds, error))
        return FALSE;
    if (has_rivals(run, &name->reference, direction))
        pf_select_note_faces(run, name, faces, direction, bounds);
    double level = pf_box_far(bounds, direction);
    *side = pf_box_empty();
    for (guint i = 0; i < faces->len; i++)
        if (faces_at(&g_array_index(faces, PfFaceInfo, i), direction, level))
            *side = pf_box_union(*side, g_array_index(faces, PfFaceInfo, i).box);
    site->girth = pf_box_is_empty(*side) ? level - pf_box_near(bounds, direction) : 0;
    if (pf_box_is_empty(*side)) {
        side->min = pf_vec_along(bounds.min, direction, level - pf_vec_dot(bounds.min, direction));
        side->max = pf_vec_along(bounds.max, direction, level - pf_vec_dot(bounds.max, direction));
    }
    return TRUE;
}

/* Adds a copy of @site for each piece of @tool. */
static gboolean add_sites(const PfRun *run, const PfArgument *name, GArray *sites,
                          const PfShape *tool, PfSite site, PfVec direction, GError **error)
{
    g_autoptr(PfShape) square = pf_shape_turn_back(tool, &site.turn, error);
    g_autoptr(GPtrArray) pieces = square ? pf_shape_solids(square, error) : NULL;
    for (guint i = 0; pieces && i < pieces->len; i++) {
        if (!find_far_side(run, name, pieces->pdata[i], direction, &site, error))
            return FALSE;
        g_array_append_val(sites, site);
    }
    return pieces != NULL;
}

static gboolean check_exists(const PfFeature *feature, const PfArgument *face, PfVec direction,
                             GError **error)
{
    if (feature && feature->open_ended && pf_vec_same(direction, feature->direction))
        return pf_fail(error, PF_ERROR_GEOMETRY, "there is no %s: that step goes right through",
                       face->word);
    if (feature && feature->leans && pf_vec_same(direction, pf_vec_scale(feature->direction, -1)))
        return pf_fail(error, PF_ERROR_GEOMETRY, "there is no %s: that step leans on a face",
                       face->word);
    return TRUE;
}

GPtrArray *pf_select_tools(const PfRun *run, int step, GError **error)
{
    if (step == PF_WHOLE_PART) {
        GPtrArray *whole = pf_shapes_new();
        g_ptr_array_add(whole, pf_shape_ref(run->previous->solid));
        return whole;
    }
    if (((PfStage *)run->stages->pdata[step])->feature.tools->len)
        return pf_stages_tools(run->stages, step, error);
    g_set_error_literal(error, PF_ERROR, PF_ERROR_GEOMETRY,
                        "the step that it names has no shape of its own");
    return NULL;
}

gboolean pf_select_bounds(const PfRun *run, int step, const PfFrame *turn, PfBox *box,
                          GError **error)
{
    g_autoptr(GPtrArray) tools = pf_select_tools(run, step, error);
    *box = pf_box_empty();
    for (guint i = 0; tools && i < tools->len; i++) {
        PfBox own;
        if (!pf_shape_bounds_in(tools->pdata[i], turn, &own, error))
            return FALSE;
        *box = pf_box_union(*box, own);
    }
    return tools != NULL;
}

static GArray *list_ends(const PfRun *run, const PfReference *reference)
{
    const GArray *ends = pf_select_feature(run, reference)->ends;
    PfFrame motion = pf_stages_motion(run->stages, reference->step);
    GArray *sites = g_array_new(FALSE, FALSE, sizeof(PfSite));
    for (guint i = reference->picks[0] == PF_PICK_END; i < ends->len; i += 2) {
        PfSite site = pf_site_move(g_array_index(ends, PfSite, i), &motion);
        g_array_append_val(sites, site);
    }
    return sites;
}

gboolean pf_select_is_swept(const PfFeature *feature, PfPick pick)
{
    return feature && feature->ends->len && (pick == PF_PICK_START || pick == PF_PICK_END);
}

GArray *pf_select_sites(const PfRun *run, const PfArgument *face, GError **error)
{
    const PfFeature *feature = pf_select_feature(run, &face->reference);
    if (pf_select_is_swept(feature, face->reference.picks[0]))
        return list_ends(run, &face->reference);
    PfVec direction = pf_select_direction(run, &face->reference, face->reference.picks[0]);
    if (!check_exists(feature, face, direction, error))
        return NULL;

    /* The material is behind a cut's faces, except at its mouth. */
    gboolean hollow = feature && feature->mode == PF_MODE_CUT &&
                      !pf_vec_same(direction, pf_vec_scale(feature->direction, -1));
    PfSite site = {pf_vec_scale(direction, hollow ? -1 : 1), .turn = PF_NO_TURN,
                   .turned = pf_select_turns(feature, face->reference.picks[0]), .hollow = hollow};
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(PfSite));
    if (!feature)
        return find_far_side(run, face, run->previous->solid, direction, &site, error)
                   ? g_array_append_val(g_steal_pointer(&sites), site)
                   : NULL;
    g_autoptr(GPtrArray) tools = pf_select_tools(run, face->reference.step, error);
    if (!tools)
        return NULL;
    for (guint i = 0; i < tools->len; i++) {
        if (site.turned)
            site.turn = pf_feature_turn(feature, i);
        if (!add_sites(run, face, sites, tools->pdata[i], site, direction, error))
            return NULL;
    }
    pf_select_note_pieces(run, face, sites->len);
    return g_steal_pointer(&sites);
}

gboolean pf_select_plane(const PfRun *run, const PfArgument *face, PfVec *normal, double *level,
                         GError **error)
{
    g_autoptr(GArray) sites = pf_select_sites(run, face, error);
    for (guint i = 0; sites && i < sites->len; i++) {
        const PfSite *site = &g_array_index(sites, PfSite, i);
        PfVec square = pf_vec_scale(site->outward, site->hollow ? -1 : 1);
        PfVec own = pf_frame_direction(&site->turn, square);
        double far = pf_box_far(site->box, square);
        if (i && (!pf_vec_same(own, *normal) || fabs(far - *level) > PF_TOLERANCE))
            return pf_fail(error, PF_ERROR_GEOMETRY, "%s is not one plane", face->word);
        *normal = own;
        *level = far;
    }
    return sites != NULL;
}

static gboolean add_faces_at(const PfRun *run, int step, const PfSite *site, GArray *indices,
                             GError **error)
{
    g_autoptr(PfShape) part = pf_shape_turn_back(run->previous->solid, &site->turn, error);
    g_autoptr(GArray) faces = part ? pf_shape_faces(part, step, error) : NULL;
    for (guint i = 0; faces && i < faces->len; i++) {
        const PfFaceInfo *info = &g_array_index(faces, PfFaceInfo, i);
        if (faces_at(info, site->outward, pf_box_far(site->box, site->outward)))
            pf_indices_add(indices, info->index);
    }
    return faces != NULL;
}

void pf_indices_add(GArray *indices, int index)
{
    for (guint i = 0; i < indices->len; i++)
        if (g_array_index(indices, int, i) == index)
            return;
    g_array_append_val(indices, index);
}

gboolean pf_select_faces(const PfRun *run, const PfArgument *face, GArray *indices, GError **error)
{
    g_autoptr(GArray) sites = pf_select_sites(run, face, error);
    if (!sites)
        return FALSE;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < sites->len; i++)
        if (!add_faces_at(run, face->reference.step, &g_array_index(sites, PfSite, i), found,
                          error))
            return FALSE;
    g_array_append_vals(indices, found->data, found->len);
    return found->len ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the part has no flat face at %s", face->word);
}
