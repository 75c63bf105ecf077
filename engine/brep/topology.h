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
    PfVec area; /* cached for a flat loop: its area times its normal */
    guint n_uses;
    PfUse uses[];
} PfLoop;

typedef struct PfFaceCache PfFaceCache;

typedef struct {
    PfSurface surface;
    PfForeign *foreign; /* if set, only OpenCASCADE can change the face */
    GPtrArray *loops;   /* PfLoop, the outer one first */
    GArray *origins;    /* int, ascending: the steps that it came from */
    PfBox box;
    PfFaceCache *cache;
} PfFace;

struct PfShape {
    GPtrArray *faces; /* PfFace */
};

G_END_DECLS
