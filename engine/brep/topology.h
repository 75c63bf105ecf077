/* Faces, the loops that bound them, and the edges and vertices that they share.
 *
 * All are reference counted and never change, but for what they cache, so a shape shares with the
 * one before it everything that a step did not touch. */
#pragma once

#include "engine/brep/geometry.h"
#include "engine/kernel/kernel.h"

G_BEGIN_DECLS

typedef struct {
    PfVec point;
    double tolerance; /* how far OpenCASCADE left it from its edges; 0 if it is exact */
} PfVertex;

typedef struct {
    PfTrack track;
    PfVertex *ends[2]; /* at the track's from and to; a closed edge has one vertex twice */
    PfBox box;
    double tolerance;
} PfEdge;

typedef struct {
    PfEdge *edge;
    gboolean reversed;
    PfForeign *trace; /* the edge in the u and v of a foreign surface */
} PfUse;

/* Head to tail, with the face on the left as seen from outside. A face that closes on itself, like
 * the wall of a hole, has a seam: an edge that its first loop uses twice. */
typedef struct {
    PfBox box;
    PfVec area; /* if it is flat, its area times its normal */
    guint n_uses;
    PfUse uses[];
} PfLoop;

typedef struct PfTree PfTree;

/* What has been worked out about a face, by the files named. */
typedef struct {
    PfVec *places; /* chart.c */
    PfBox range;
    PfTree *loops;
    guint n_searches;
    gboolean measured; /* measure.c */
    PfVec flux;
    double cone;
} PfFaceCache;

typedef struct {
    PfSurface surface;
    PfForeign *foreign; /* if set, only OpenCASCADE can change the face */
    GPtrArray *loops;   /* PfLoop, the outer one first */
    GArray *origins;    /* int, ascending: the steps that it came from */
    PfBox box;
    PfLoop *grazes; /* of a foreign face: loose edges along which others touch it, or NULL */
    PfFaceCache cache;
} PfFace;

/* What query.c has found out about how a shape's faces join. */
typedef struct {
    gboolean done, closed, touches;
    PfVec touch;
    guint n_shells;
} PfSurvey;

struct PfShape {
    GPtrArray *faces;  /* PfFace */
    gboolean solid;    /* or else a planar region */
    gboolean closed;   /* it is known to be, without a survey */
    gboolean mirrored; /* its loops are listed backward, to keep its edges in their order */
    PfBox box;
    PfSurvey survey;
    PfMaking making;
};

/* Holds what an operation makes until it is over, so that no part of it needs freeing singly. */
typedef struct PfArena PfArena;

PfArena *pf_arena_new(void);
void pf_arena_free(PfArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfArena, pf_arena_free)
/* Returns zeroed memory. */
gpointer pf_arena_alloc(PfArena *arena, gsize size);
#define pf_arena_new0(arena, type, n) ((type *)pf_arena_alloc(arena, sizeof(type) * (n)))

/* The arena owns what these return. Each takes its own references to its parts. */
PfVertex *pf_vertex_new(PfArena *arena, PfVec point);
PfEdge *pf_edge_new(PfArena *arena, const PfTrack *track, PfVertex *from, PfVertex *to);
PfLoop *pf_loop_new(PfArena *arena, const PfUse *uses, guint n_uses);
PfLoop *pf_loop_reverse(PfArena *arena, const PfLoop *loop);
/* @origins may be NULL. */
PfFace *pf_face_new(PfArena *arena, const PfSurface *surface, PfLoop *const *loops, guint n_loops,
                    GArray *origins);
PfFace *pf_face_new_foreign(PfArena *arena, const PfSurface *surface, PfForeign *foreign,
                            PfLoop *const *loops, guint n_loops, GArray *origins);
/* Only while @face is being made. */
void pf_face_set_grazes(PfFace *face, PfLoop *grazes);
PfFace *pf_face_with_origins(PfArena *arena, const PfFace *face, GArray *origins);
/* The same face seen from behind. It must not be foreign. */
PfFace *pf_face_reverse(PfArena *arena, const PfFace *face);

/* Numbers vertices from 0, in the order that they are asked about. @numbers begins empty. */
guint pf_vertex_number(GHashTable *numbers, PfVertex *vertex);

PfShape *pf_shape_new(gboolean solid);
/* Only while @shape is being made. It may be NULL, and is returned. */
PfShape *pf_shape_set_making(PfShape *shape, PfMaking making);
void pf_shape_add(PfShape *shape, PfFace *face);
void pf_shape_add_all(PfShape *shape, const PfShape *more);

/* Returns origins that hold @step, or none if it is negative. */
GArray *pf_origins_new(int step);
/* Puts @step among ascending @origins, unless it is there. */
void pf_origins_add(GArray *origins, int step);
void pf_origins_merge(GArray *origins, const GArray *more);

static inline PfFace *pf_shape_face_at(const PfShape *shape, guint i)
{
    return (PfFace *)shape->faces->pdata[i];
}

static inline PfLoop *pf_face_loop(const PfFace *face, guint i)
{
    return (PfLoop *)face->loops->pdata[i];
}

static inline const PfUse *pf_loop_end(const PfLoop *loop)
{
    return loop->uses + loop->n_uses;
}

/* Where a use begins (@end is 0) or stops (1). */
static inline PfVertex *pf_use_vertex(const PfUse *use, int end)
{
    return use->edge->ends[end != use->reversed];
}

static inline double pf_use_parameter(const PfUse *use, int end)
{
    return end != use->reversed ? use->edge->track.to : use->edge->track.from;
}

/* Runs the statement after it with each use of each of @face's loops. */
/* NOLINTBEGIN(bugprone-macro-parentheses): @use is declared here */
#define PF_FOR_EACH_USE(use, face)                                            \
    for (guint use##_loop = 0; use##_loop < (face)->loops->len; use##_loop++) \
        for (const PfUse *use = pf_face_loop(face, use##_loop)->uses;         \
             (use) < pf_loop_end(pf_face_loop(face, use##_loop)); (use)++)
/* NOLINTEND(bugprone-macro-parentheses) */

G_END_DECLS
