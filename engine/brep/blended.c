/* Tells a blend's faces by their surfaces, since they carry the origins of the faces beside them.
 */
#include "engine/brep/topology.h"

#define ON_SURFACE 1e-4 /* mm */

static gboolean lies_on(const PfFace *face, const PfFace *other)
{
    if (face->surface.kind != other->surface.kind || !pf_boxes_touch(&face->box, &other->box))
        return FALSE;
    if (face->surface.kind == PF_SURFACE_FREE)
        return face->foreign == other->foreign;
    const PfLoop *loop = pf_face_loop(face, 0);
    for (const PfUse *use = loop->uses; use < pf_loop_end(loop); use++)
        if (fabs(pf_surface_distance(&other->surface, pf_track_middle(&use->edge->track))) >
            ON_SURFACE)
            return FALSE;
    return TRUE;
}

static gboolean lies_on_any(const PfFace *face, const GPtrArray *others)
{
    for (guint i = 0; i < others->len; i++)
        if (lies_on(face, others->pdata[i]))
            return TRUE;
    return FALSE;
}

/* The faces of @shape that it does not share with @other. */
static GPtrArray *list_own(const PfShape *shape, const PfShape *other)
{
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < other->faces->len; i++)
        g_hash_table_add(shared, other->faces->pdata[i]);
    GPtrArray *own = g_ptr_array_new();
    for (guint i = 0; i < shape->faces->len; i++)
        if (!g_hash_table_contains(shared, shape->faces->pdata[i]))
            g_ptr_array_add(own, shape->faces->pdata[i]);
    return own;
}

gboolean *pf_shape_find_blended(const PfShape *shape, const PfShape *before, const PfShape *after)
{
    g_autoptr(GPtrArray) trimmed = list_own(before, after);
    g_autoptr(GPtrArray) made = list_own(after, before);
    for (guint i = made->len; i-- > 0;)
        if (lies_on_any(made->pdata[i], trimmed))
            g_ptr_array_remove_index_fast(made, i);
    gboolean *blended = g_new0(gboolean, shape->faces->len);
    for (guint i = 0; i < shape->faces->len; i++)
        blended[i] = lies_on_any(pf_shape_face_at(shape, i), made);
    return blended;
}
