/* The named shapes. Each takes its sizes from @arguments and draws itself about its centre. */
#pragma once

#include "engine/sketch/outline.h"

typedef gboolean PfDraw(PfOutline *outline, PfArguments *arguments, GError **error);

PfDraw pf_draw_circle, pf_draw_ellipse, pf_draw_slot, pf_draw_tab, pf_draw_link, pf_draw_semicircle,
    pf_draw_sector, pf_draw_arc_slot;
PfDraw pf_draw_rectangle, pf_draw_polygon, pf_draw_star, pf_draw_triangle, pf_draw_right_triangle,
    pf_draw_trapezoid, pf_draw_angle, pf_draw_channel, pf_draw_tee, pf_draw_ibeam, pf_draw_cross;

/* Takes "radius" if it is next, and returns what turns the round sizes after it into radii. */
double pf_arguments_to_radius(PfArguments *arguments);
