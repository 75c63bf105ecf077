/* Recognises loops as the language's shapes, and equal shapes as patterns. */
#pragma once

#include "engine/import/loops.h"

typedef enum {
    PF_FIGURE_OUTLINE,
    PF_FIGURE_CIRCLE,
    PF_FIGURE_RECTANGLE,
    PF_FIGURE_SLOT,
} PfFigureKind;

/* A loop, or several equal ones in a pattern. */
typedef struct {
    PfFigureKind kind;
    const PfSketchLoop *loop; /* the first of them */
    PfBox box;                /* of that one */
    double size[2];           /* of one */
    double radius;            /* of its arcs */
    double centre[2];         /* of them all */
    guint counts[2];          /* of a grid's columns and rows; a ring's is the first */
    double pitches[2];
    double ring_diameter, ring_angle; /* in mm and degrees, if they are on a bolt circle */
} PfFigure;

/* Returns the PfFigures of @loops, from the outermost in. */
GArray *pf_figures_find(const GArray *loops);
