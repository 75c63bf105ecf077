/* How well a part agrees with its truth. docs/metrics.md defines each figure. */
#pragma once

#include "engine/kernel/vector.h"

typedef enum {
    PF_SCORE_VERTEX,
    PF_SCORE_EDGE,
    PF_SCORE_LINE,
    PF_SCORE_CIRCLE,
    PF_SCORE_ARC,
    PF_SCORE_FACE,
    PF_SCORE_PLANE,
    PF_SCORE_CYLINDER,
    /* These are of the plans, and are zero unless both solids have one. */
    PF_SCORE_SKETCH_LINE,
    PF_SCORE_SKETCH_CIRCLE,
    PF_SCORE_SKETCH_ARC,
    PF_SCORE_EXTRUSION,
    PF_SCORE_KINDS,
} PfScoreKind;

typedef enum {
    PF_SCORE_PART,
    PF_SCORE_TRUTH,
} PfScoreSide;

typedef struct {
    guint total[2];   /* for each PfScoreSide */
    guint matched[2]; /* those of them that the other side has too */
} PfScoreCount;

typedef struct {
    gboolean valid; /* there was a part; otherwise only the truth's elements are counted */
    PfScoreCount counts[PF_SCORE_KINDS];
    double tolerance; /* mm */
    double chamfer, iou;
    double principal_iou; /* 0 unless it was asked for */
    PfFrame pose;         /* that the part was put in */
} PfScores;
