/* Joining, cutting and intersecting: which fragments to keep, and which tools to take together. */
#include "engine/brep/make.h"
#include "engine/brep/tree.h"
#include "engine/direct/direct.h"
#include "engine/direct/fragments.h"

static gboolean is_kept(PfBoolean kind, const PfFragment *fragment)
{
    if (fragment->place >= PF_PLACE_ALONG)
        return !fragment->side && (fragment->place == PF_PLACE_AGAINST) == (kind == PF_BOOLEAN_CUT);
    gboolean inner = kind == PF_BOOLEAN_INTERSECT || (kind == PF_BOOLEAN_CUT && fragment->side);
    return (fragment->place == PF_PLACE_INSIDE) == inner;
}

static PfShape *assemble(PfOverlay *overlay, PfBoolean kind)
{
    g_autoptr(PfShape) solid = pf_shape_new(TRUE);
    /* Merging pairs up the new edges, and an old one keeps both its faces or neither. */
    solid->closed =
        pf_shape_check(overlay->solids[0], NULL) && pf_shape_check(overlay->solids[1], NULL);
    g_autoptr(GPtrArray) split = g_ptr_array_new();
    for (guint i = 0; i < overlay->fragments->len; i++) {
        const PfFragment *fragment = &g_array_index(overlay->fragments, PfFragment, i);
        PfFace *face = fragment->face;
        if (!is_kept(kind, fragment))
            continue;
        if (kind == PF_BOOLEAN_CUT && fragment->side) {
            if (face->foreign)
                return NULL;
            face = pf_face_reverse(overlay->arena, face);
        }
        if (fragment->partner) {
            g_autoptr(GArray) origins = pf_origins_new(-1);
            pf_origins_merge(origins, face->origins);
            pf_origins_merge(origins, fragment->partner->origins);
            face = pf_face_with_origins(overlay->arena, face, origins);
        }
        if (fragment->split)
            g_ptr_array_add(split, face);
        else
            pf_shape_add(solid, face);
    }
    return pf_overlay_merge(overlay, split, solid) ? g_steal_pointer(&solid) : NULL;
}

static PfShape *combine(PfBoolean kind, const PfShape *shape, const PfShape *tool)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GArray) fragments = g_array_sized_new(FALSE, FALSE, sizeof(PfFragment),
                                                    shape->faces->len + 2 * tool->faces->len);
    PfOverlay overlay = {arena, {shape, tool}, fragments};
    PfShape *solid = pf_overlay_split(&overlay) && pf_overlay_classify(&overlay)
                         ? assemble(&overlay, kind)
                         : NULL;
    g_clear_pointer(&overlay.pieces, g_hash_table_unref);
    return solid;
}

/* Returns groups of tools, in each of which no two touch. */
static GPtrArray *sort_into_batches(const GPtrArray *tools)
{
    PfBox *boxes = g_new(PfBox, tools->len + 1);
    for (guint i = 0; i < tools->len; i++)
        boxes[i] = ((PfShape *)tools->pdata[i])->box;
    g_autoptr(PfTree) tree = pf_tree_new(boxes, tools->len);
    g_autoptr(GArray) found = pf_indices_new();
    g_autofree guint *batch_of = g_new0(guint, tools->len + 1);
    g_autofree guint *barred_for = g_new0(guint, tools->len + 1);
    GPtrArray *batches = pf_shapes_new();
    for (guint i = 0; i < tools->len; i++) {
        pf_tree_find(tree, &boxes[i], found);
        for (guint j = 0; j < found->len; j++)
            if (pf_index(found, j) < i)
                barred_for[batch_of[pf_index(found, j)]] = i + 1;
        while (barred_for[batch_of[i]] == i + 1)
            batch_of[i]++;
        if (batch_of[i] == batches->len)
            g_ptr_array_add(batches, pf_shape_new(TRUE));
        pf_shape_add_all(batches->pdata[batch_of[i]], tools->pdata[i]);
    }
    return batches;
}

static PfShape *combine_solids(PfBoolean kind, const PfShape *shape, const GPtrArray *tools,
                               GCancellable *cancellable)
{
    g_autoptr(GPtrArray) batches = sort_into_batches(tools);
    gboolean intersect = kind == PF_BOOLEAN_INTERSECT;
    PfShape *result =
        intersect ? g_ptr_array_steal_index(batches, 0) : pf_shape_ref((PfShape *)shape);
    for (guint i = 0; result && i < batches->len; i++) {
        g_autoptr(PfShape) before = result;
        result = g_cancellable_is_cancelled(cancellable)
                     ? NULL
                     : combine(intersect ? PF_BOOLEAN_JOIN : kind, before, batches->pdata[i]);
    }
    if (!intersect || !result)
        return result;
    g_autoptr(PfShape) tool = result;
    return combine(kind, shape, tool);
}

/* Regions are combined as the tops of prisms. */
static PfShape *combine_regions(PfBoolean kind, const PfShape *region, const GPtrArray *tools,
                                GCancellable *cancellable)
{
    const PfSurface *plane = &pf_shape_face_at(region, 0)->surface;
    PfVec up = pf_surface_normal(plane, plane->frame.origin);
    g_autoptr(GPtrArray) prisms = pf_shapes_new();
    for (guint i = 0; i <= tools->len; i++)
        if (!pf_shapes_add(prisms, pf_region_extrude(i < tools->len ? tools->pdata[i] : region,
                                                     pf_vec_scale(up, -1), (PfVec){0})))
            return NULL;
    g_autoptr(PfShape) first = g_ptr_array_steal_index(prisms, tools->len);
    g_autoptr(PfShape) solid = combine_solids(kind, first, prisms, cancellable);
    PfShape *tops = solid ? pf_shape_new(FALSE) : NULL;
    for (guint i = 0; solid && i < solid->faces->len; i++) {
        PfFace *face = pf_shape_face_at(solid, i);
        if (face->surface.kind == PF_SURFACE_PLANE &&
            pf_vec_same(pf_surface_normal(&face->surface, up), up))
            pf_shape_add(tops, face);
    }
    return tops;
}

PfShape *pf_direct_boolean(PfBoolean kind, const PfShape *shape, const GPtrArray *tools,
                           GCancellable *cancellable)
{
    if (pf_shape_is_empty(shape) || !tools->len)
        return NULL;
    return (shape->solid ? combine_solids : combine_regions)(kind, shape, tools, cancellable);
}
