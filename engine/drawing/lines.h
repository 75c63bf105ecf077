/* The solid's edges and silhouettes, as seen from one direction. */
#pragma once

#include "engine/drawing/plotter.h"
#include "engine/drawing/subject.h"

/* A @picture has no hidden lines, but shows where faces run smoothly into each other. */
void pf_lines_draw(const PfSubject *subject, const PfFrame *to_paper, gboolean picture,
                   PfPlotter *plotter);
