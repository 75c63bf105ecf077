/* The solids that a Boolean's tools fall into: one face each, extruded or revolved. */
#pragma once

#include "engine/kernel/census.h"
#include "engine/native/trace.h"

typedef struct {
    GArray *edges;  /* PfCensusEdge, in the world, at the start of the sweep */
    PfFrame sketch; /* an extrusion goes along its z, and a revolution about its y */
    double length;  /* of an extrusion */
    double angle;   /* of a revolution, or 0 */
} PfPiece;

/* Returns the PfPieces of PfMakings, taken through @motion. Returns NULL if one is no such sweep,
 * or has a curve that is no line or arc. */
GArray *pf_pieces_new(const GArray *makings, const PfFrame *motion);

/* Whether one feature can hold both. */
gboolean pf_pieces_share_sketch(const PfPiece *a, const PfPiece *b);

/* Adds a feature's sketch and its extent, for @n pieces that share them. */
void pf_pieces_trace(PfTrace *trace, cJSON *feature, const PfPiece *pieces, guint n);

/* If the @n pieces are copies of the first in a row, a grid or a circle, adds that to its @feature.
 * With no @trace, only says whether they are. */
gboolean pf_pattern_trace(PfTrace *trace, cJSON *feature, const PfPiece *pieces, guint n,
                          gboolean round);
