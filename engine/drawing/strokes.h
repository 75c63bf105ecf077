/* The lines of one view, gathered so that each place is inked once: two dashed lines on each other
 * would fill each other's gaps, and look like an edge in sight. Lengths are in mm of paper. */
#pragma once

#include "engine/drawing/plotter.h"

/* Points closer than this are one. */
#define PF_PAPER_TOLERANCE 2e-3

GArray *pf_strokes_new(void);
/* These ignore z. An arc runs toward greater angles, by a turn at most. */
void pf_strokes_add_line(GArray *strokes, PfLine line, PfVec from, PfVec to);
void pf_strokes_add_arc(GArray *strokes, PfLine line, PfVec centre, double radius, double from,
                        double to);
void pf_strokes_draw(GArray *strokes, PfPlotter *plotter);
