/* Faces from loose edges on one surface. */
#include "engine/direct/link.h"

#include "engine/brep/chart.h"
#include "engine/brep/tree.h"

/* Edges that leave a vertex are told apart this part of the way along the shortest of them. */
#define PROBE_FRACTION (1.0 / 16)

typedef struct {
    const PfSurface *surface;
    const PfUse *uses;
    GHashTable *firsts; /* by vertex, 1 + the first use that leaves it */
    guint *nexts;       /* by use, 1 + the next that leaves the same vertex */
} Web;

static double length_of(const PfUse *use)
{
    const PfTrack *track = &use->edge->track;
    return (track->to - track->from) * pf_vec_length(pf_track_derivative(track, track->from));
}

/* From one end of @use to the point about @reach along it. */
static PfVec chord_from(const PfUse *use, int end, double reach)
{
    double t = pf_use_parameter(use, end), span = pf_use_parameter(use, !end) - t;
    return pf_vec_sub(pf_track_point(&use->edge->track, t + span * reach / length_of(use)),
                      pf_track_point(&use->edge->track, t));
}

/* Of the uses that could follow @use, the one that turns furthest left, plus 1. Chords, unlike
 * tangents, also order edges that touch. */
static guint choose_next(const Web *web, const PfUse *use)
{
    const PfVertex *vertex = pf_use_vertex(use, 1);
    guint first = GPOINTER_TO_UINT(g_hash_table_lookup(web->firsts, vertex)), best = first;
    if (!first || !web->nexts[first - 1])
        return first;
    double reach = length_of(use), least = INFINITY;
    for (guint i = first; i; i = web->nexts[i - 1])
        reach = fmin(reach, length_of(&web->uses[i - 1]));
    reach *= PROBE_FRACTION;
    PfVec back = chord_from(use, 1, reach), normal = pf_surface_normal(web->surface, vertex->point),
          axis = web->surface->frame.z;
    if (pf_surface_at_pole(web->surface, vertex->point))
        normal = pf_vec_scale(
            axis,
            copysign(1, pf_vec_dot(axis, pf_surface_normal(web->surface,
                                                           pf_vec_along(vertex->point, back, 1)))));
    back = pf_across(back, normal);
    for (guint i = first; i; i = web->nexts[i - 1]) {
        const PfUse *next = &web->uses[i - 1];
        PfVec onward = chord_from(next, 0, reach);
        double angle =
            atan2(pf_vec_dot(pf_vec_cross(onward, back), normal), pf_vec_dot(onward, back));
        angle = next->edge == use->edge && next->reversed != use->reversed ? PF_TURN
                : angle < 0                                                ? angle + PF_TURN
                                                                           : angle;
        if (angle < least) {
            least = angle;
            best = i;
        }
    }
    return best;
}

/* On a plane, a hole that touches its face's outline at a vertex is a loop of its own. */
static void add_loops(PfArena *arena, const PfSurface *surface, PfUse *chain, guint n,
                      gboolean forks, GPtrArray *loops)
{
    if (!forks || surface->kind != PF_SURFACE_PLANE) {
        g_ptr_array_add(loops, pf_loop_new(arena, chain, n));
        return;
    }
    g_autoptr(GHashTable) visits = g_hash_table_new(NULL, NULL);
    for (guint i = 0, n_open = 0; i < n; i++) {
        chain[n_open++] = chain[i];
        g_hash_table_insert(visits, pf_use_vertex(&chain[i], 0), GUINT_TO_POINTER(n_open));
        guint first = GPOINTER_TO_UINT(g_hash_table_lookup(visits, pf_use_vertex(&chain[i], 1)));
        if (!first)
            continue;
        g_ptr_array_add(loops, pf_loop_new(arena, chain + first - 1, n_open - first + 1));
        while (n_open >= first)
            g_hash_table_remove(visits, pf_use_vertex(&chain[--n_open], 0));
    }
}

static gboolean link_loops(PfArena *arena, const PfSurface *surface, const GArray *list,
                           GPtrArray *loops)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    Web web = {surface, (const PfUse *)list->data, firsts, pf_arena_new0(arena, guint, list->len)};
    for (guint i = 0; i < list->len; i++) {
        PfVertex *vertex = pf_use_vertex(&web.uses[i], 0);
        web.nexts[i] = GPOINTER_TO_UINT(g_hash_table_lookup(firsts, vertex));
        g_hash_table_insert(firsts, vertex, GUINT_TO_POINTER(i + 1));
    }
    gboolean *taken = pf_arena_new0(arena, gboolean, list->len);
    PfUse *chain = pf_arena_new0(arena, PfUse, list->len);
    for (guint start = 0; start < list->len; start++) {
        guint n = 0, i = start + 1;
        for (; i && !taken[i - 1]; i = choose_next(&web, &web.uses[i - 1])) {
            taken[i - 1] = TRUE;
            chain[n++] = web.uses[i - 1];
        }
        if (i != start + 1)
            return FALSE;
        if (n)
            add_loops(arena, surface, chain, n, g_hash_table_size(firsts) < list->len, loops);
    }
    return TRUE;
}

/* A point of the face just beside @loop. */
static PfVec point_beside(const PfSurface *surface, const PfLoop *loop)
{
    const PfTrack *track = &loop->uses[0].edge->track;
    PfVec middle = pf_track_middle(track);
    PfVec left = pf_vec_cross(pf_surface_normal(surface, middle),
                              pf_track_direction(track, (track->from + track->to) / 2));
    return pf_vec_along(middle, left, PF_CLEAR_DISTANCE / (loop->uses[0].reversed ? -4 : 4));
}

/* An outer loop, as a face by itself, and the loops of the face that it will bound. */
typedef struct {
    PfFace *cover;
    double area;
    GPtrArray *loops;
} Outer;

static void outer_clear(gpointer outer)
{
    g_ptr_array_unref(((Outer *)outer)->loops);
}

/* Gives each hole to the smallest outer loop round it. */
static gboolean place_holes(GArray *outers, const GPtrArray *holes)
{
    PfBox *boxes = g_new(PfBox, outers->len + 1);
    for (guint i = 0; i < outers->len; i++)
        boxes[i] = g_array_index(outers, Outer, i).cover->box;
    g_autoptr(PfTree) tree = pf_tree_new(boxes, outers->len);
    g_autoptr(GArray) found = pf_indices_new();
    for (guint i = 0; i < holes->len; i++) {
        PfLoop *hole = holes->pdata[i];
        Outer *best = NULL;
        pf_tree_find(tree, &hole->box, found);
        for (guint j = 0; j < found->len; j++) {
            Outer *outer = &g_array_index(outers, Outer, pf_index(found, j));
            if ((!best || outer->area < best->area) &&
                (found->len == 1 ||
                 pf_face_contains(outer->cover, point_beside(&outer->cover->surface, hole))))
                best = outer;
        }
        if (!best)
            return FALSE;
        g_ptr_array_add(best->loops, hole);
    }
    return TRUE;
}

/* Whether it only goes out along some edges and back, as where another solid grazes the face. */
static gboolean is_slit(const PfLoop *loop, double area)
{
    return fabs(area) < PF_SAME_DISTANCE * PF_CLEAR_DISTANCE * (1 + pf_box_diagonal(loop->box)) &&
           loop->n_uses % 2 == 0;
}

gboolean pf_link_faces(PfArena *arena, const PfFace *like, const GArray *uses,
                       const GPtrArray *loops, GPtrArray *faces)
{
    g_autoptr(GPtrArray) all = g_ptr_array_copy((GPtrArray *)loops, NULL, NULL);
    g_autoptr(GPtrArray) holes = g_ptr_array_new();
    g_autoptr(GArray) outers = g_array_new(FALSE, FALSE, sizeof(Outer));
    g_array_set_clear_func(outers, outer_clear);
    if (!link_loops(arena, &like->surface, uses, all))
        return FALSE;
    for (guint i = 0; i < all->len; i++) {
        PfLoop *loop = all->pdata[i];
        double area = pf_loop_charted_area(&like->surface, loop);
        if (isnan(area))
            return FALSE;
        if (area < 0 || is_slit(loop, area)) {
            g_ptr_array_add(holes, loop);
            continue;
        }
        Outer outer = {pf_face_new(arena, &like->surface, &loop, 1, like->origins), area,
                       g_ptr_array_new()};
        g_ptr_array_add(outer.loops, loop);
        g_array_append_val(outers, outer);
    }
    if (holes->len && !place_holes(outers, holes))
        return FALSE;
    for (guint i = 0; i < outers->len; i++) {
        const Outer *outer = &g_array_index(outers, Outer, i);
        g_ptr_array_add(faces,
                        outer->loops->len == 1
                            ? outer->cover
                            : pf_face_new(arena, &like->surface, (PfLoop **)outer->loops->pdata,
                                          outer->loops->len, like->origins));
    }
    return outers->len > 0;
}
