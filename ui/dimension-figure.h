/* The lines of a dimension as they lie on the screen, in a scene's logical pixels. */
#pragma once

#include "ui/scene.h"

G_BEGIN_DECLS

typedef struct {
    PfDimensionKind kind;
    PfDimensionPlace place; /* in the world */
    PfVec feet[2];          /* on the part */
    PfVec ends[2];          /* of the line with the arrows */
    PfVec root, anchor;     /* of the line to the value */
    PfVec outward;          /* a unit vector: the value goes that way from the anchor */
} PfDimensionFigure;

/* Lays it out at the place where it is best seen. */
PfDimensionFigure pf_dimension_figure(PfScene *scene, const PfDimension *dimension);

void pf_dimension_figure_draw(const PfDimensionFigure *figure, PfScene *scene, cairo_t *cairo);

G_END_DECLS
