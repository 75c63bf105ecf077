/* The part that the tests work on, as a plan and as a volume. */
#pragma once

#include <glib.h>

#define VOLUME_TOLERANCE 1e-3 /* mm³ */

#define PLATE_PROMPT \
    "80 x 50 x 6 mm plate with four 5 mm holes 8 mm in from the corners and 4 mm corner radii"

#define PLATE_STEPS                                   \
    "step plate \"Base plate <b>& more\"\n"           \
    "  length = 80 mm\n"                              \
    "  width = 50 mm\n"                               \
    "  thickness = 6 mm assumed\n"                    \
    "  sketch XY\n"                                   \
    "  rectangle length width\n"                      \
    "  extrude thickness new\n"                       \
    "step holes \"Four mounting holes\"\n"            \
    "  hole_diameter = 5 mm\n"                        \
    "  inset = hole_diameter + 3 mm\n"                \
    "  sketch plate.top\n"                            \
    "  circle hole_diameter at corners inset inset\n" \
    "  extrude through cut\n"                         \
    "step corners \"Round the corners\"\n"            \
    "  corner_radius = 4 mm\n"                        \
    "  fillet corner_radius plate.side_edges\n"

#define PLATE_PLAN "planform 1\n" PLATE_STEPS

/* In mm³: a slab, less four Ø5 holes and four R4 corners. */
static inline double plate_volume(double length)
{
    return (length * 50 - G_PI * 5 * 5 - (4 - G_PI) * 4 * 4) * 6;
}
