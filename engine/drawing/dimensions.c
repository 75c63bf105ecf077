/* Extension lines, arrows and centre marks. Lengths are in mm of paper. */
#include "engine/drawing/dimensions.h"

#include "engine/drawing/rounds.h"
#include "engine/drawing/strokes.h"

#define STAND_OFF 9
#define GAP 1
#define OVERRUN 1.5

/* Returns where the dimension line meets it. */
static PfVec draw_extension(const PfView *view, int axis, int end, PfPlotter *plotter)
{
    PfBox contact = pf_view_contact(view, axis, end);
    PfVec out = axis ? pf_vec(-1, 0, 0) : pf_vec(0, 1, 0);
    PfVec from = axis ? pf_vec(contact.min.x, end * view->size.y, 0)
                      : pf_vec(end * view->size.x, contact.max.y, 0);
    PfVec side = axis ? pf_vec(0, from.y, 0) : pf_vec(from.x, view->size.y, 0);
    PfVec foot = pf_vec_along(pf_view_place(view, side), out, STAND_OFF);
    pf_plot_line(plotter, PF_LINE_THIN, pf_vec_along(pf_view_place(view, from), out, GAP),
                 pf_vec_along(foot, out, OVERRUN));
    return foot;
}

void pf_dimension_draw(const PfView *view, int axis, gboolean diameter, PfPlotter *plotter)
{
    PfVec a = draw_extension(view, axis, 0, plotter), b = draw_extension(view, axis, 1, plotter);
    PfVec way = pf_vec_axis(axis), middle = pf_vec_middle(a, b);
    g_autofree char *figure = pf_subject_figure(view->subject, pf_vec_dot(view->size, way));
    g_autofree char *text = g_strconcat(diameter ? "Ø" : "", figure, NULL);
    PfLettering lettering = {PF_TEXT_FIGURE, {0.5, 1.05}, .turned = axis};
    double length = pf_distance(a, b), width = pf_plot_measure(plotter, text, lettering).x;

    /* What has no room between the extension lines goes outside them. */
    gboolean inside = length > 2 * PF_ARROW_LENGTH + GAP;
    double before = inside ? 0 : PF_ARROW_LENGTH + GAP, after = before;
    if (length < width + 2 * GAP) {
        after = PF_ARROW_LENGTH + GAP + width;
        middle = pf_vec_along(b, way, after - width / 2);
    }
    pf_plot_line(plotter, PF_LINE_THIN, pf_vec_along(a, way, -before), pf_vec_along(b, way, after));
    pf_plot_arrow(plotter, a, pf_vec_scale(way, inside ? -1 : 1));
    pf_plot_arrow(plotter, b, pf_vec_scale(way, inside ? 1 : -1));
    pf_plot_write(plotter, text, middle, lettering);
}

static void add_centre_line(GArray *strokes, PfVec from, PfVec to, PfVec way, double beyond)
{
    pf_strokes_add_line(strokes, PF_LINE_CENTRE, pf_vec_along(from, way, -beyond),
                        pf_vec_along(to, way, beyond));
}

void pf_centres_draw(const GArray *rounds, const PfView *view, PfPlotter *plotter)
{
    g_autoptr(GArray) strokes = pf_strokes_new();
    PfFrame to_paper = pf_view_to_paper(view);
    for (guint i = 0; i < rounds->len; i++) {
        const PfRound *round = &g_array_index(rounds, PfRound, i);
        PfVec near = pf_frame_point(&to_paper, round->ends[1]);
        PfVec way = pf_frame_direction(&view->frame, round->axis);
        /* The crosses of small holes are kept small, or a field of them would be a grid. */
        double radius = round->radius * view->scale, arm = radius + fmin(OVERRUN, radius / 2);
        if (pf_view_aligns(view, round->axis, 2))
            for (int axis = 0; axis < 2; axis++)
                add_centre_line(strokes, near, near, pf_vec_axis(axis), arm);
        else if (fabs(way.z) < PF_CLEAR_ANGLE)
            add_centre_line(strokes, pf_frame_point(&to_paper, round->ends[0]), near, way, OVERRUN);
    }
    pf_strokes_draw(strokes, plotter);
}
