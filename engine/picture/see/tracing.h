/* A contour read as a loop of lines and arcs, on a plane that is square to an axis. */
#pragma once

#include "engine/picture/lens.h"
#include "engine/picture/prisms.h"
#include "engine/picture/see/contours.h"

enum {
    PF_TRACING_STROKES = 40
};

typedef struct {
    int axis;
    PfLens lens;                          /* that it was read through */
    PfStroke strokes[PF_TRACING_STROKES]; /* on the plane through the origin */
    int n_strokes;                        /* 0 if the contour is no such loop */
    double cost; /* lower for a closer and simpler loop, as a wrong axis seldom gives */
} PfTracing;

/* @blur is the evidence's. */
void pf_tracing_read(PfTracing *tracing, const PfContour *contour, const PfLens *lens, int axis,
                     double blur);

/* Puts in @strokes the loop at @level that looks the same through @lens. */
void pf_tracing_place(const PfTracing *tracing, const PfLens *lens, double level,
                      PfStroke *strokes);
