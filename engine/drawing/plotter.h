/* Lines and lettering on paper. Lengths are in mm of paper, with y downward. */
#pragma once

#include "engine/kernel/vector.h"

#include <pango/pangocairo.h>

/* Of two that lie on each other in a view, the earlier is drawn. */
typedef enum {
    PF_LINE_VISIBLE,
    PF_LINE_PICTURE, /* visible, in the isometric */
    PF_LINE_TANGENT,
    PF_LINE_HIDDEN,
    PF_LINE_CENTRE,
    PF_LINE_THIN,
    PF_LINE_ALARM,
    PF_N_LINES,
} PfLine;

/* Sizes of type. */
#define PF_TEXT_SMALL 2.6
#define PF_TEXT_FIGURE 3.2
#define PF_TEXT_LARGE 4.6
#define PF_ARROW_LENGTH 2.6

typedef struct {
    PangoLayout *layout;
    cairo_t *cairo; /* not owned. With none, nothing is drawn, which tries out a layout */
    PfBox inked;    /* grows to hold the text and the straight lines */
} PfPlotter;

PfPlotter *pf_plotter_new(void);
void pf_plotter_free(PfPlotter *plotter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPlotter, pf_plotter_free)

typedef struct {
    double size;
    PfVec anchor;  /* the point of the text that is placed: (0, 0) is top left and (1, 1) bottom
                      right */
    double width;  /* to wrap at, or 0 */
    int max_lines; /* after which a wrapped paragraph ends in an ellipsis; 0 is 1 */
    gboolean bold;
    gboolean alarm;  /* in red */
    gboolean turned; /* to be read from the right of the sheet */
} PfLettering;

/* Both take plain text, never markup, and return its size before any turning. */
PfVec pf_plot_measure(PfPlotter *plotter, const char *text, PfLettering lettering);
PfVec pf_plot_write(PfPlotter *plotter, const char *text, PfVec at, PfLettering lettering);

/* Dashes are stretched so that a line begins and ends with one. */
void pf_plot_polyline(PfPlotter *plotter, PfLine line, const PfVec *points, guint n_points);
void pf_plot_line(PfPlotter *plotter, PfLine line, PfVec from, PfVec to);
void pf_plot_arc(PfPlotter *plotter, PfLine line, PfVec centre, double radius, double from,
                 double to);
void pf_plot_box(PfPlotter *plotter, PfLine line, PfBox box);
/* An arrowhead that points along the unit vector @way. */
void pf_plot_arrow(PfPlotter *plotter, PfVec tip, PfVec way);

static inline PfVec pf_shift(PfVec point, double x, double y)
{
    return pf_vec(point.x + x, point.y + y, 0);
}
