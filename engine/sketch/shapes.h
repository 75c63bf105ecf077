/* The named shapes. Each takes its sizes from @arguments and draws itself about its centre. */
#pragma once

#include "engine/sketch/outline.h"

typedef gboolean PfDraw(PfOutline *outline, PfArguments *arguments, GError **error);

PfDraw pf_draw_circle, pf_draw_ellipse, pf_draw_slot, pf_draw_tab, pf_draw_link, pf_draw_semicircle,
    pf_draw_sector, pf_draw_arc_slot;
PfDraw pf_draw_rectangle, pf_draw_polygon, pf_draw_star, pf_draw_triangle, pf_draw_right_triangle,
    pf_draw_trapezoid, pf_draw_angle, pf_draw_channel, pf_draw_tee, pf_draw_ibeam, pf_draw_cross,
    pf_draw_zed, pf_draw_parallelogram, pf_draw_stairs;
PfDraw pf_draw_gear, pf_draw_notch;

/* About the origin. A slot's @distance is between its centres. */
void pf_outline_rectangle(PfOutline *outline, PfVec half);
gboolean pf_outline_slot(PfOutline *outline, double distance, double width, GError **error);

/* Takes "radius" if it is next, and returns what turns the round sizes after it into radii. */
double pf_arguments_to_radius(PfArguments *arguments);
/* Takes a size, "full" or "within" and a margin. The last two centre @outline along @axis. */
gboolean pf_arguments_span(PfArguments *arguments, PfOutline *outline, int axis, double *size,
                           GError **error);
/* Takes the depth of a flat on a circle, or "across" and what the flat leaves of the circle. */
double pf_arguments_flat_depth(PfArguments *arguments, double radius);

/* Takes an edge if one is next. Returns 0 to 3 for left, right, bottom and top, 4 or 5 for both
 * along x or y, or -1. */
int pf_arguments_edge(PfArguments *arguments);
PfVec pf_edge_outward(int edge);
/* Fails if there are no @edges. */
gboolean pf_edges_check(PfBox edges, GError **error);

/* Takes the sizes of a notch or a groove, and draws it hanging from the x axis. A floor that is
 * given by where it is, as D, is @reach - @factor * D deep. */
gboolean pf_outline_cut(PfOutline *outline, PfArguments *arguments, double reach, double factor,
                        GError **error);
