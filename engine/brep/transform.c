/* Copies of shapes: moved, marked with a step, or put together. */
#include "engine/brep/make.h"
#include "engine/kernel/foreign.h"

typedef struct {
    PfArena *arena;
    const PfFrame *frame;
    GHashTable *copies; /* of vertices and edges */
    gboolean mirrors;
} Move;

static PfVertex *move_vertex(Move *move, PfVertex *vertex)
{
    PfVertex *copy = g_hash_table_lookup(move->copies, vertex);
    if (!copy) {
        copy = pf_vertex_new(move->arena, pf_frame_point(move->frame, vertex->point));
        copy->tolerance = vertex->tolerance * pf_vec_length(move->frame->x);
        g_hash_table_insert(move->copies, vertex, copy);
    }
    return copy;
}

static PfEdge *move_edge(Move *move, PfEdge *edge)
{
    PfEdge *copy = g_hash_table_lookup(move->copies, edge);
    if (!copy) {
        PfTrack track = pf_track_transform(&edge->track, move->frame);
        copy = pf_edge_new(move->arena, &track, move_vertex(move, edge->ends[0]),
                           move_vertex(move, edge->ends[1]));
        pf_track_release(&track);
        copy->tolerance = edge->tolerance * pf_vec_length(move->frame->x);
        g_hash_table_insert(move->copies, edge, copy);
    }
    return copy;
}

static PfLoop *move_loop(Move *move, const PfLoop *loop)
{
    PfUse *uses = pf_arena_new0(move->arena, PfUse, loop->n_uses);
    for (guint i = 0; i < loop->n_uses; i++)
        uses[i] = (PfUse){move_edge(move, loop->uses[i].edge), loop->uses[i].reversed,
                          loop->uses[i].trace};
    PfLoop *moved = pf_loop_new(move->arena, uses, loop->n_uses);
    return move->mirrors ? pf_loop_reverse(move->arena, moved) : moved;
}

PfShape *pf_shape_move(const PfShape *shape, const PfFrame *frame)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    g_autoptr(PfShape) moved = pf_shape_new(shape->solid);
    Move move = {arena, frame, copies, pf_vec_dot(pf_vec_cross(frame->x, frame->y), frame->z) < 0};
    moved->mirrored = shape->mirrored != move.mirrors;
    gboolean scales = fabs(pf_vec_length(frame->x) - 1) > PF_SAME_ANGLE;
    for (guint i = 0; i < shape->faces->len; i++) {
        const PfFace *face = pf_shape_face_at(shape, i);
        PF_FOR_EACH_USE (use, face)
            if (scales && (face->foreign || use->edge->track.foreign))
                return NULL;
        PfLoop **loops = pf_arena_new0(arena, PfLoop *, face->loops->len);
        for (guint j = 0; j < face->loops->len; j++)
            loops[j] = move_loop(&move, pf_face_loop(face, j));
        PfSurface surface = face->surface.kind == PF_SURFACE_FREE
                                ? face->surface
                                : pf_surface_transform(&face->surface, frame);
        PfForeign *foreign = pf_foreign_move(face->foreign, frame);
        PfFace *copy = foreign
                           ? pf_face_new_foreign(arena, &surface, foreign, loops, face->loops->len,
                                                 face->origins)
                           : pf_face_new(arena, &surface, loops, face->loops->len, face->origins);
        pf_foreign_unref(foreign);
        pf_face_set_grazes(copy, face->grazes ? move_loop(&move, face->grazes) : NULL);
        pf_shape_add(moved, copy);
    }
    return g_steal_pointer(&moved);
}

PfShape *pf_shape_made_by(const PfShape *shape, int step, GError **error)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GArray) origins = pf_origins_new(step);
    PfShape *marked = pf_shape_new(shape->solid);
    for (guint i = 0; i < shape->faces->len; i++)
        pf_shape_add(marked, pf_face_with_origins(arena, pf_shape_face_at(shape, i), origins));
    return pf_shape_set_making(marked, shape->making);
}

PfShape *pf_shape_group(const GPtrArray *shapes, GError **error)
{
    PfShape *group = pf_shape_new(FALSE);
    for (guint i = 0; i < shapes->len; i++) {
        const PfShape *shape = shapes->pdata[i];
        group->solid |= shape->solid;
        pf_shape_add_all(group, shape);
    }
    return group;
}
