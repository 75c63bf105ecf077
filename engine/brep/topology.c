/* Making and freeing vertices, edges, loops, faces and shapes. */
#include "engine/brep/chart.h"
#include "engine/brep/measure.h"
#include "engine/brep/tree.h"
#include "engine/kernel/foreign.h"

#define BLOCK_BYTES 16384

typedef struct {
    gpointer box;
    GDestroyNotify clear;
} Held;

struct PfArena {
    GArray *held;
    GPtrArray *blocks;
    char *free;
    gsize n_free;
};

PfArena *pf_arena_new(void)
{
    PfArena *arena = g_new(PfArena, 1);
    *arena = (PfArena){g_array_sized_new(FALSE, FALSE, sizeof(Held), 64),
                       g_ptr_array_new_with_free_func(g_free)};
    return arena;
}

void pf_arena_free(PfArena *arena)
{
    for (guint i = 0; i < arena->held->len; i++)
        g_rc_box_release_full(g_array_index(arena->held, Held, i).box,
                              g_array_index(arena->held, Held, i).clear);
    g_array_unref(arena->held);
    g_ptr_array_unref(arena->blocks);
    g_free(arena);
}

gpointer pf_arena_alloc(PfArena *arena, gsize size)
{
    size = (size / sizeof(double) + 1) * sizeof(double);
    if (size > arena->n_free) {
        arena->n_free = MAX(size, BLOCK_BYTES);
        arena->free = g_malloc(arena->n_free);
        g_ptr_array_add(arena->blocks, arena->free);
    }
    arena->n_free -= size;
    return memset(arena->free + arena->n_free, 0, size);
}

static gpointer hold(PfArena *arena, gsize size, GDestroyNotify clear)
{
    Held held = {g_rc_box_alloc(size), clear};
    g_array_append_val(arena->held, held);
    return held.box;
}

PfVertex *pf_vertex_new(PfArena *arena, PfVec point)
{
    PfVertex *vertex = hold(arena, sizeof *vertex, NULL);
    *vertex = (PfVertex){point};
    return vertex;
}

guint pf_vertex_number(GHashTable *numbers, PfVertex *vertex)
{
    if (!g_hash_table_contains(numbers, vertex))
        g_hash_table_insert(numbers, vertex, GUINT_TO_POINTER(g_hash_table_size(numbers)));
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, vertex));
}

static void edge_clear(gpointer data)
{
    PfEdge *edge = data;
    pf_track_release(&edge->track);
    g_rc_box_release(edge->ends[0]);
    g_rc_box_release(edge->ends[1]);
}

PfEdge *pf_edge_new(PfArena *arena, const PfTrack *track, PfVertex *from, PfVertex *to)
{
    PfEdge *edge = hold(arena, sizeof *edge, edge_clear);
    *edge =
        (PfEdge){*track, {g_rc_box_acquire(from), g_rc_box_acquire(to)}, pf_track_bounds(track)};
    pf_track_hold(track);
    return edge;
}

static void loop_clear(gpointer data)
{
    PfLoop *loop = data;
    for (guint i = 0; i < loop->n_uses; i++) {
        g_rc_box_release_full(loop->uses[i].edge, edge_clear);
        pf_foreign_unref(loop->uses[i].trace);
    }
}

static void loop_unref(gpointer loop)
{
    g_rc_box_release_full(loop, loop_clear);
}

PfLoop *pf_loop_new(PfArena *arena, const PfUse *uses, guint n_uses)
{
    PfLoop *loop = hold(arena, sizeof *loop + n_uses * sizeof *uses, loop_clear);
    loop->box = pf_box_empty();
    loop->n_uses = n_uses;
    for (guint i = 0; i < n_uses; i++) {
        loop->uses[i] = (PfUse){g_rc_box_acquire(uses[i].edge), uses[i].reversed,
                                pf_foreign_ref(uses[i].trace)};
        loop->box = pf_box_union(loop->box, uses[i].edge->box);
    }
    loop->area = pf_loop_area(loop);
    return loop;
}

PfLoop *pf_loop_reverse(PfArena *arena, const PfLoop *loop)
{
    PfUse *uses = pf_arena_new0(arena, PfUse, loop->n_uses);
    for (guint i = 0; i < loop->n_uses; i++) {
        uses[i] = loop->uses[loop->n_uses - 1 - i];
        uses[i].reversed ^= TRUE;
    }
    return pf_loop_new(arena, uses, loop->n_uses);
}

static void face_clear(gpointer data)
{
    PfFace *face = data;
    pf_foreign_unref(face->foreign);
    g_ptr_array_unref(face->loops);
    g_clear_pointer(&face->origins, g_array_unref);
    g_clear_pointer(&face->grazes, loop_unref);
    g_free(face->cache.places);
    g_clear_pointer(&face->cache.loops, pf_tree_free);
}

static void face_unref(gpointer face)
{
    g_rc_box_release_full(face, face_clear);
}

PfFace *pf_face_new(PfArena *arena, const PfSurface *surface, PfLoop *const *loops, guint n_loops,
                    GArray *origins)
{
    PfFace *face = hold(arena, sizeof *face, face_clear);
    *face = (PfFace){*surface, NULL, g_ptr_array_new_full(n_loops, loop_unref),
                     origins ? g_array_ref(origins) : NULL, pf_box_empty()};
    for (guint i = 0; i < n_loops; i++) {
        g_ptr_array_add(face->loops, g_rc_box_acquire(loops[i]));
        face->box = pf_box_union(face->box, loops[i]->box);
    }
    if (n_loops && (surface->kind == PF_SURFACE_SPHERE || surface->kind == PF_SURFACE_TORUS))
        face->box = pf_box_union(face->box, pf_face_bulge(face));
    return face;
}

PfFace *pf_face_new_foreign(PfArena *arena, const PfSurface *surface, PfForeign *foreign,
                            PfLoop *const *loops, guint n_loops, GArray *origins)
{
    PfFace *face = pf_face_new(arena, &(PfSurface){PF_SURFACE_FREE}, loops, n_loops, origins);
    face->surface = *surface;
    face->foreign = pf_foreign_ref(foreign);
    /* Planes, cylinders and cones reach no further than their edges. */
    if (surface->kind > PF_SURFACE_CONE)
        face->box = pf_box_union(face->box, pf_foreign_bulge(face));
    return face;
}

void pf_face_set_grazes(PfFace *face, PfLoop *grazes)
{
    face->grazes = grazes ? g_rc_box_acquire(grazes) : NULL;
}

PfFace *pf_face_with_origins(PfArena *arena, const PfFace *face, GArray *origins)
{
    PfFace *copy = hold(arena, sizeof *copy, face_clear);
    *copy = (PfFace){face->surface, pf_foreign_ref(face->foreign), g_ptr_array_ref(face->loops),
                     g_array_ref(origins), face->box};
    pf_face_set_grazes(copy, face->grazes);
    return copy;
}

PfFace *pf_face_reverse(PfArena *arena, const PfFace *face)
{
    PfSurface surface = face->surface;
    surface.reversed ^= TRUE;
    PfLoop **loops = pf_arena_new0(arena, PfLoop *, face->loops->len);
    for (guint i = 0; i < face->loops->len; i++)
        loops[i] = pf_loop_reverse(arena, pf_face_loop(face, i));
    return pf_face_new(arena, &surface, loops, face->loops->len, face->origins);
}

PfShape *pf_shape_new(gboolean solid)
{
    PfShape *shape = g_rc_box_new(PfShape);
    *shape = (PfShape){g_ptr_array_new_with_free_func(face_unref), solid, .box = pf_box_empty()};
    return shape;
}

void pf_shape_add(PfShape *shape, PfFace *face)
{
    g_ptr_array_add(shape->faces, g_rc_box_acquire(face));
    shape->box = pf_box_union(shape->box, face->box);
    shape->survey.done = FALSE;
}

void pf_shape_add_all(PfShape *shape, const PfShape *more)
{
    for (guint i = 0; i < more->faces->len; i++)
        pf_shape_add(shape, pf_shape_face_at(more, i));
}

PfShape *pf_shape_ref(PfShape *shape)
{
    return g_rc_box_acquire(shape);
}

static void shape_clear(gpointer shape)
{
    g_ptr_array_unref(((PfShape *)shape)->faces);
    g_clear_pointer(&((PfShape *)shape)->making.region, pf_shape_unref);
}

PfShape *pf_shape_set_making(PfShape *shape, PfMaking making)
{
    if (shape && making.region) {
        pf_shape_ref(making.region);
        shape->making = making;
    }
    return shape;
}

PfMaking pf_shape_making(const PfShape *shape)
{
    return shape->making;
}

void pf_shape_unref(PfShape *shape)
{
    g_rc_box_release_full(shape, shape_clear);
}

GPtrArray *pf_shapes_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)pf_shape_unref);
}

GArray *pf_origins_new(int step)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int)), &step, step >= 0);
}

void pf_origins_add(GArray *origins, int step)
{
    guint i = origins->len;
    while (i && g_array_index(origins, int, i - 1) > step)
        i--;
    if (!i || g_array_index(origins, int, i - 1) != step)
        g_array_insert_val(origins, i, step);
}

void pf_origins_merge(GArray *origins, const GArray *more)
{
    for (guint i = 0; more && i < more->len; i++)
        pf_origins_add(origins, g_array_index(more, int, i));
}
