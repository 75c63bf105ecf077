/* Makes one face of the fragments that lie side by side on one surface. */
#include "engine/brep/chart.h"
#include "engine/brep/meet.h"
#include "engine/brep/sound.h"
#include "engine/brep/tree.h"
#include "engine/direct/fragments.h"
#include "engine/direct/link.h"

/* At most this many places are tried for a seam. */
#define MAX_SEAMS 8

/* The faces that use an edge forward and reversed, plus 1. */
typedef struct {
    guint faces[2];
    gboolean inner; /* they are on one surface */
} Border;

typedef struct {
    PfFace like;
    GArray *uses;     /* of the loops that have pieces, but for the inner edges */
    GPtrArray *inner; /* PfEdge */
    GPtrArray *whole; /* the other loops */
} Group;

static void group_free(gpointer data)
{
    Group *group = data;
    g_array_unref(group->like.origins);
    g_array_unref(group->uses);
    g_ptr_array_unref(group->inner);
    g_ptr_array_unref(group->whole);
    g_free(group);
}

static gboolean list_borders(PfOverlay *overlay, const GPtrArray *faces, GHashTable *borders)
{
    for (guint i = 0; i < faces->len; i++) {
        const PfFace *face = faces->pdata[i];
        for (guint j = 0; j < face->loops->len; j++) {
            const PfLoop *loop = pf_face_loop(face, j);
            for (guint k = pf_overlay_has_piece(overlay, loop) ? 0 : loop->n_uses; k < loop->n_uses;
                 k++) {
                const PfUse *use = &loop->uses[k];
                Border *border = g_hash_table_lookup(borders, use->edge);
                if (!border)
                    g_hash_table_insert(borders, use->edge,
                                        border = pf_arena_new0(overlay->arena, Border, 1));
                if (border->faces[use->reversed])
                    return FALSE;
                border->faces[use->reversed] = i + 1;
            }
        }
    }
    return TRUE;
}

static gboolean unite_faces(PfOverlay *overlay, const GPtrArray *faces, GHashTable *borders,
                            guint *parents)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, borders);
    gboolean unsure = FALSE;
    for (gpointer edge, value; g_hash_table_iter_next(&each, &edge, &value);) {
        Border *border = value;
        if (!border->faces[0] || !border->faces[1]) {
            unsure |= g_hash_table_contains(overlay->pieces, edge);
            continue;
        }
        const PfSurface *a = &((PfFace *)faces->pdata[border->faces[0] - 1])->surface,
                        *b = &((PfFace *)faces->pdata[border->faces[1] - 1])->surface;
        PfVec point = pf_track_middle(&((PfEdge *)edge)->track);
        PfTrack tracks[2];
        border->inner =
            a->kind == b->kind && pf_surfaces_meet(a, b, point, tracks, &unsure) == PF_MEET_SAME;
        if (!border->inner)
            continue;
        unsure |= pf_vec_dot(pf_surface_normal(a, point), pf_surface_normal(b, point)) < 0;
        pf_set_unite(parents, border->faces[0] - 1, border->faces[1] - 1);
    }
    return !unsure;
}

static void add_to_group(const PfOverlay *overlay, Group *group, const PfFace *face,
                         GHashTable *borders)
{
    pf_origins_merge(group->like.origins, face->origins);
    for (guint i = 0; i < face->loops->len; i++) {
        PfLoop *loop = pf_face_loop(face, i);
        if (!pf_overlay_has_piece(overlay, loop)) {
            g_ptr_array_add(group->whole, loop);
            continue;
        }
        for (const PfUse *use = loop->uses; use < pf_loop_end(loop); use++) {
            if (!((Border *)g_hash_table_lookup(borders, use->edge))->inner)
                g_array_append_vals(group->uses, use, 1);
            else if (!use->reversed)
                g_ptr_array_add(group->inner, use->edge);
        }
    }
}

/* Which of u (0) and v (1) is constant along @edge, with its value in @level. */
static int find_level(const PfSurface *surface, const PfEdge *edge, double *level)
{
    const PfTrack *track = &edge->track;
    PfVec place = pf_surface_place(surface, pf_track_middle(track), (PfVec){0});
    int round = track->kind == PF_TRACK_CIRCLE &&
                fabs(pf_vec_dot(pf_track_axis(track), surface->frame.z)) > 0.5;
    *level = round ? place.y : place.x;
    return round;
}

static gboolean same_level(double a, double b)
{
    return fabs(pf_angle_near(a, b) - b) < PF_CLEAR_ANGLE;
}

static gboolean has_loose_end(const PfFace *face)
{
    for (guint i = 0; i < face->loops->len; i++) {
        const PfLoop *loop = pf_face_loop(face, i);
        for (guint j = 0; j < loop->n_uses && loop->n_uses > 1; j++)
            if (loop->uses[j].edge == loop->uses[(j + 1) % loop->n_uses].edge &&
                !pf_surface_at_pole(&face->surface, pf_use_vertex(&loop->uses[j], 1)->point))
                return TRUE;
    }
    return FALSE;
}

/* Keeps as seams the inner edges that lie at @levels of u and v, either of which may be NaN. */
static PfFace *try_seams(PfArena *arena, const Group *group, const double levels[2])
{
    g_autoptr(GArray) uses = g_array_copy(group->uses);
    for (guint i = 0; i < group->inner->len && !(isnan(levels[0]) && isnan(levels[1])); i++) {
        PfUse both[2] = {{group->inner->pdata[i], FALSE}, {group->inner->pdata[i], TRUE}};
        double level;
        int axis = find_level(&group->like.surface, both->edge, &level);
        if (same_level(level, levels[axis]))
            g_array_append_vals(uses, both, 2);
    }
    g_autoptr(GPtrArray) faces = g_ptr_array_new();
    if (!pf_link_faces(arena, &group->like, uses, group->whole, faces) || faces->len != 1)
        return NULL;
    PfFace *face = faces->pdata[0];
    return face->surface.kind == PF_SURFACE_PLANE ||
                   (!has_loose_end(face) && pf_face_is_charted(face))
               ? face
               : NULL;
}

/* A face that closes on itself needs a seam in u, and a torus may need one in v too. */
static PfFace *merge_group(PfArena *arena, const Group *group)
{
    const PfSurface *surface = &group->like.surface;
    double levels[2][MAX_SEAMS] = {{NAN}, {NAN}};
    int n_levels[2] = {1, 1};
    for (guint i = 0; i < group->inner->len && surface->kind != PF_SURFACE_PLANE; i++) {
        double level;
        int axis = find_level(surface, group->inner->pdata[i], &level), known = 0;
        while (known < n_levels[axis] && !same_level(level, levels[axis][known]))
            known++;
        if (known == n_levels[axis] && known < MAX_SEAMS &&
            (!axis || surface->kind == PF_SURFACE_TORUS))
            levels[axis][n_levels[axis]++] = level;
    }
    PfFace *face = NULL;
    for (int i = 0; i < n_levels[0] * n_levels[1] && !face; i++)
        face = try_seams(arena, group,
                         (double[]){levels[0][i % n_levels[0]], levels[1][i / n_levels[0]]});
    return face;
}

static gboolean merge_groups(PfOverlay *overlay, const GPtrArray *faces, GPtrArray *merged)
{
    g_autoptr(GHashTable) borders = g_hash_table_new(NULL, NULL);
    g_autofree guint *parents = pf_sets_new(faces->len);
    if (!list_borders(overlay, faces, borders) || !unite_faces(overlay, faces, borders, parents))
        return FALSE;
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(group_free);
    Group **by_root = pf_arena_new0(overlay->arena, Group *, faces->len);
    for (guint i = 0; i < faces->len; i++) {
        Group **group = &by_root[pf_set_find(parents, i)];
        PfFace *face = faces->pdata[i];
        if (!*group) {
            *group = g_new(Group, 1);
            **group = (Group){{face->surface, .origins = pf_origins_new(-1)},
                              g_array_new(FALSE, FALSE, sizeof(PfUse)),
                              g_ptr_array_new(),
                              g_ptr_array_new()};
            g_ptr_array_add(groups, *group);
            g_ptr_array_add(merged, face);
        }
        add_to_group(overlay, *group, face, borders);
    }
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        if (group->inner->len)
            merged->pdata[i] = merge_group(overlay->arena, group);
        if (!merged->pdata[i])
            return FALSE;
    }
    return TRUE;
}

/* The loops without pieces were sound before, and nothing has come near them. */
static gboolean changes_are_sound(const PfOverlay *overlay, PfFace *face)
{
    g_autoptr(GPtrArray) loops = g_ptr_array_new();
    for (guint i = 0; i < face->loops->len; i++)
        if (!i || pf_overlay_has_piece(overlay, pf_face_loop(face, i)))
            g_ptr_array_add(loops, pf_face_loop(face, i));
    return pf_face_is_sound(loops->len == face->loops->len
                                ? face
                                : pf_face_new(overlay->arena, &face->surface,
                                              (PfLoop **)loops->pdata, loops->len, NULL));
}

gboolean pf_overlay_merge(PfOverlay *overlay, const GPtrArray *faces, PfShape *solid)
{
    g_autoptr(GPtrArray) merged = g_ptr_array_new();
    if (!merge_groups(overlay, faces, merged))
        return FALSE;
    pf_overlay_fuse(overlay, merged);
    for (guint i = 0; i < merged->len; i++) {
        if (!changes_are_sound(overlay, merged->pdata[i]))
            return FALSE;
        pf_shape_add(solid, merged->pdata[i]);
    }
    return TRUE;
}
