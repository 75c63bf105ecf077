/* Pairs the edges of a part, as a camera sees them, with a picture's marks. */
#pragma once

#include "engine/picture/fit/wire.h"
#include "engine/picture/see/evidence.h"

typedef struct {
    int index;    /* of the nearest on the other side, or -1 if there is none */
    float square; /* of the distance in pixels, with more for pointing another way */
} PfNearest;

typedef struct {
    const PfEvidence *evidence;
    GArray *pieces;        /* PfWirePiece */
    GArray *of_pieces;     /* PfNearest: a mark for each piece */
    GArray *of_marks;      /* PfNearest: a piece for each mark */
    double hidden_corners; /* as pf_wire_find() gives */
    float *columns;
} PfMatch;

void pf_match_init(PfMatch *match, const PfEvidence *evidence);
void pf_match_clear(PfMatch *match);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfMatch, pf_match_clear)

/* Finds the pieces, about @spacing pixels long, and pairs them. */
void pf_match_run(PfMatch *match, const PfBulk *bulk, const PfLens *lens, double spacing);

/* How much it matters that the picture shows a piece: 0 for a faint one. */
float pf_match_piece_weight(const PfMatch *match, const PfWirePiece *piece);
/* The pixels of edge, on either side, that the other lacks. Near misses count in part. */
double pf_match_cost(const PfMatch *match);
/* Whether a mark or a piece has its partner. */
gboolean pf_match_is_met(const PfMatch *match, PfNearest nearest);
/* The share of both sides' length that has. */
double pf_match_agreement(const PfMatch *match);
