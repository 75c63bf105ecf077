/* Writes the commands that draw an imported sketch's figures. */
#pragma once

#include "engine/import/figure.h"
#include "engine/import/parameters.h"

/* One step's commands, as they are written. */
typedef struct {
    PfParameters *parameters;
    GString *commands;
    int axes[3];  /* the world's, nearest to the sketch's x, y and z */
    int lines[3]; /* that places along those are on */
} PfPen;

/* "length", "width" or "height", for a size along the sketch's x, y or z. */
const char *pf_pen_size_name(const PfPen *pen, int axis);

void pf_pen_draw(const PfPen *pen, const PfFigure *figure);
