/* The title block, with its notes, and the banner of doubts. Lengths are in mm of paper. */
#pragma once

#include "engine/drawing/drawing.h"
#include "engine/drawing/plotter.h"

/* Of the title block, and of the table above it. */
#define PF_PANEL_WIDTH 88
#define PF_CELL_PADDING 1.2

typedef struct {
    const PfDrawingOrder *order;
    const GPtrArray *unshown; /* char *: the callouts that no view has */
    const char *paper;
    double scale;
    int sheet; /* from 1 */
} PfTitle;

/* Each returns the room that it takes: at the bottom right of @frame, and across its top. */
PfBox pf_title_draw(const PfTitle *title, PfBox frame, PfPlotter *plotter);
PfBox pf_doubts_draw(const char *const *doubts, PfBox frame, PfPlotter *plotter);
