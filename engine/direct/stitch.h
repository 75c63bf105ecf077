/* What the files that stitch blends into a solid share. */
#pragma once

#include "engine/direct/blend.h"

/* What becomes of an edge. A blended one has a spring on each side; any other has only side 0, and
 * is trimmed or lengthened. */
typedef struct {
    const PfStrip *strip;
    PfVertex *ends[2][2]; /* by side and end */
    PfEdge *edges[2];     /* by side */
    PfEdge *crossings[2]; /* by end: across the blend */
} PfChange;

typedef struct {
    PfArena *arena;
    const PfBlending *blending;
    GHashTable *changes; /* PfChange, by edge */
    GHashTable *gaps;    /* by the vertex where a lone blend ends, its crossing */
    GPtrArray *corners;  /* PfFace: where three blends meet */
    GArray *latest;      /* the origins of those */
} PfStitch;

/* Makes the crossings of the blends that end at @vertex, once the ends of their springs are known.
 */
gboolean pf_stitch_ends(PfStitch *stitch, PfVertex *vertex);
