/* Splits the faces of two solids along the curves where they meet. */
#include "engine/brep/tree.h"
#include "engine/direct/fragments.h"
#include "engine/direct/link.h"
#include "engine/direct/pieces.h"
#include "engine/direct/section.h"

typedef struct {
    PfOverlay *overlay;
    GArray *tracks;   /* every section */
    GHashTable *owns; /* by face, a GArray of the indices of its sections */
    PfCutter *cutter;
} Split;

static void own_sections(Split *split, PfFace *face, guint first)
{
    GArray *own = g_hash_table_lookup(split->owns, face);
    if (!own)
        g_hash_table_insert(split->owns, face, own = pf_indices_new());
    for (guint i = first; i < split->tracks->len; i++)
        g_array_append_val(own, i);
}

static gboolean find_sections(Split *split)
{
    const PfShape *shape = split->overlay->solids[0], *tool = split->overlay->solids[1];
    g_autoptr(PfTree) tree = pf_tree_of_faces(tool->faces);
    g_autoptr(GArray) found = pf_indices_new();
    for (guint i = 0; i < shape->faces->len; i++) {
        PfFace *face = pf_shape_face_at(shape, i);
        if (!pf_boxes_touch(&face->box, &tool->box))
            continue;
        pf_tree_find(tree, &face->box, found);
        for (guint j = 0; j < found->len; j++) {
            PfFace *other = pf_shape_face_at(tool, pf_index(found, j));
            guint first = split->tracks->len;
            if (!pf_faces_section(face, other, split->tracks))
                return FALSE;
            if (split->tracks->len > first) {
                own_sections(split, face, first);
                own_sections(split, other, first);
            }
        }
    }
    return TRUE;
}

static gboolean is_near(const Split *split, const PfBox *box)
{
    return pf_boxes_touch(box, &split->overlay->solids[1]->box) &&
           pf_cutter_reaches(split->cutter, box);
}

/* Puts the loops that are cut in @uses, piece by piece, and the others in @whole. */
static void cut_loops(Split *split, const PfFace *face, GArray *uses, GPtrArray *whole)
{
    for (guint i = 0; i < face->loops->len; i++) {
        PfLoop *loop = pf_face_loop(face, i);
        guint n_before = uses->len;
        gboolean near = is_near(split, &loop->box), cut = FALSE;
        for (guint j = 0; near && j < loop->n_uses; j++)
            cut |= pf_cutter_cut_use(split->cutter, &loop->uses[j], uses);
        if (!cut) {
            g_array_set_size(uses, n_before);
            g_ptr_array_add(whole, loop);
        }
    }
}

/* Adds both sides of each piece of a section that is not among @uses yet. */
static void add_sections(Split *split, const GArray *own, GArray *uses)
{
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < uses->len; i++)
        g_hash_table_add(known, g_array_index(uses, PfUse, i).edge);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(PfUse));
    for (guint i = 0; i < own->len; i++)
        pf_cutter_cut_section(split->cutter,
                              &g_array_index(split->tracks, PfTrack, pf_index(own, i)), pieces);
    for (guint i = 0; i < pieces->len; i++) {
        PfEdge *edge = g_array_index(pieces, PfUse, i).edge;
        PfUse both[2] = {{edge, FALSE}, {edge, TRUE}};
        if (g_hash_table_add(known, edge))
            g_array_append_vals(uses, both, 2);
    }
}

static gboolean split_face(Split *split, PfFace *face, int side)
{
    PfOverlay *overlay = split->overlay;
    PfFragment fragment = {face, side};
    if (!is_near(split, &face->box)) {
        g_array_append_val(overlay->fragments, fragment);
        return TRUE;
    }
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(PfUse));
    g_autoptr(GPtrArray) whole = g_ptr_array_new();
    g_autoptr(GPtrArray) faces = g_ptr_array_new();
    cut_loops(split, face, uses, whole);
    const GArray *own = g_hash_table_lookup(split->owns, face);
    if (own)
        add_sections(split, own, uses);
    fragment.split = uses->len > 0;
    if (pf_cutter_is_unsure(split->cutter))
        return FALSE;
    if (!fragment.split)
        g_ptr_array_add(faces, face);
    else if (face->foreign || !pf_link_faces(overlay->arena, face, uses, whole, faces))
        return FALSE;
    for (guint i = 0; i < faces->len; i++) {
        fragment.face = faces->pdata[i];
        g_array_append_val(overlay->fragments, fragment);
    }
    return TRUE;
}

gboolean pf_overlay_split(PfOverlay *overlay)
{
    g_autoptr(GArray) tracks = pf_sections_new();
    g_autoptr(GHashTable) owns =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Split split = {overlay, tracks, owns};
    if (!find_sections(&split))
        return FALSE;
    g_autoptr(PfCutter) cutter = split.cutter = pf_cutter_new(overlay->arena, tracks);
    overlay->pieces = g_hash_table_ref(pf_cutter_pieces(cutter));
    for (int side = 0; side < 2; side++)
        for (guint i = 0; i < overlay->solids[side]->faces->len; i++)
            if (!split_face(&split, pf_shape_face_at(overlay->solids[side], i), side))
                return FALSE;
    return TRUE;
}
