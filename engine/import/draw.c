/* Writes the commands that draw an imported sketch's figures. */
#include "engine/import/draw.h"

/* A point on an arc is rounded by at most this many mm. */
#define ARC_POINT_SLACK 5e-7

const char *pf_pen_size_name(const PfPen *pen, int axis)
{
    static const char *const names[] = {"length", "width", "height"};
    return names[pen->axes[axis]];
}

static const char *name_within(const PfPen *pen, const PfFigure *figure, const char *what)
{
    static const char *const holes[] = {"cutout_", "hole_", "window_", "slot_"};
    guint depth = figure->loop->depth;
    return pf_parameters_print(pen->parameters, "%s%s",
                               !depth      ? ""
                               : depth % 2 ? holes[figure->kind]
                                           : "island_",
                               what);
}

static const char *axis_name(const PfPen *pen, const PfFigure *figure, int axis)
{
    return name_within(pen, figure, (const char[]){"xyz"[pen->axes[axis]], '\0'});
}

static void write_word(const PfPen *pen, const char *word)
{
    g_string_append_printf(pen->commands, " %s", word);
}

static const char *write_size(const PfPen *pen, const PfFigure *figure, PfSizeKind kind,
                              const char *what, double value)
{
    const char *name =
        pf_parameters_size(pen->parameters, kind, name_within(pen, figure, what), value);
    write_word(pen, name);
    return name;
}

static PfVec snap(const PfPen *pen, PfVec point)
{
    pf_parameters_snap(pen->parameters, pen->lines[0], &point.x);
    pf_parameters_snap(pen->parameters, pen->lines[1], &point.y);
    return point;
}

/* Returns the point as it was written. */
static PfVec write_point(const PfPen *pen, const PfFigure *figure, PfVec point)
{
    for (int axis = 0; axis < 2; axis++)
        write_word(pen,
                   pf_parameters_place(pen->parameters, pen->lines[axis],
                                       axis_name(pen, figure, axis), axis ? point.y : point.x));
    point = snap(pen, point);
    return (PfVec){point.x - remainder(point.x, PF_IMPORT_EXACT),
                   point.y - remainder(point.y, PF_IMPORT_EXACT)};
}

/* Near a half turn, a radius says little about where the arc goes, so a point is given. */
static void write_bulge(const PfPen *pen, const PfFigure *figure, const PfSegment *arc,
                        double chord)
{
    double spare = arc->radius - chord / 2;
    double inward = spare < PF_TOLERANCE ? 0 : sqrt(spare * (arc->radius + chord / 2));
    double meant = arc->radius * fabs(cos(arc->sweep / 2));
    double slack = figure->loop->touched ? PF_TOLERANCE / 100 : PF_IMPORT_ROUNDING;
    if (spare > -PF_TOLERANCE / 2 &&
        (fabs(arc->sweep) < G_PI / 2 || fabs(inward - meant) < slack)) {
        write_size(pen, figure, PF_SIZE_RADIUS, "radius", arc->radius);
        g_string_append(pen->commands, arc->sweep < 0 ? " clockwise" : "");
        g_string_append(pen->commands, inward && fabs(arc->sweep) > G_PI ? " long" : "");
        return;
    }
    PfVec end = pf_segment_point(arc, 1), start = pf_segment_point(arc, 0);
    if (pf_vec_same(start, arc->from) && pf_vec_same(end, arc->to)) {
        write_word(pen, "about");
        write_point(pen, figure, arc->centre);
        g_string_append(pen->commands, arc->sweep < 0 ? " clockwise" : "");
        return;
    }
    PfVec middle = pf_segment_point(arc, 0.5);
    write_word(pen, "through");
    write_point(pen, figure,
                (PfVec){pf_shortest_near(middle.x, ARC_POINT_SLACK),
                        pf_shortest_near(middle.y, ARC_POINT_SLACK)});
}

/* Corners are coordinates, so that an edit keeps square edges square and the outline closed. */
static void draw_outline(const PfPen *pen, const PfFigure *figure)
{
    const GArray *segments = figure->loop->segments;
    g_string_append(pen->commands, "start");
    PfVec at = write_point(pen, figure, pf_segment_at(segments, 0)->from);
    for (guint i = 0; i < segments->len; i++) {
        const PfSegment *segment = pf_segment_at(segments, i);
        if (!segment->sweep && i + 1 == segments->len)
            break;
        g_string_append(pen->commands, segment->sweep ? "\n  arc" : "\n  line");
        PfVec to = write_point(pen, figure, segment->to);
        if (segment->sweep)
            write_bulge(pen, figure, segment, pf_vec_length(pf_vec_sub(to, at)));
        at = to;
    }
    g_string_append(pen->commands, "\n  close");
}

static void write_centre(const PfPen *pen, const char *const words[2])
{
    if (!g_str_equal(words[0], "0") || !g_str_equal(words[1], "0"))
        g_string_append_printf(pen->commands, " at %s %s", words[0], words[1]);
}

static const char *centre_along(const PfPen *pen, const PfFigure *figure, int axis)
{
    return pf_parameters_place(pen->parameters, pen->lines[axis], axis_name(pen, figure, axis),
                               figure->centre[axis]);
}

static void draw_circle(const PfPen *pen, const PfFigure *figure)
{
    g_string_append(pen->commands, "circle");
    write_size(pen, figure, PF_SIZE_DIAMETER, "diameter", figure->size[0]);
    const char *x = centre_along(pen, figure, 0);
    write_centre(pen, (const char *[]){x, centre_along(pen, figure, 1)});
}

static void draw_box(const PfPen *pen, const PfFigure *figure)
{
    PfBox box = {snap(pen, figure->box.min), snap(pen, figure->box.max)};
    const double low[] = {box.min.x, box.min.y}, high[] = {box.max.x, box.max.y};
    gboolean slot = figure->kind == PF_FIGURE_SLOT;
    int first = slot && figure->size[1] > figure->size[0];
    const char *sizes[2], *centre[2];
    g_string_append(pen->commands, slot ? "slot" : "rectangle");
    for (int i = 0, axis = first; i < 2; i++, axis = !axis)
        sizes[axis] = write_size(pen, figure, PF_SIZE_SIDE,
                                 !slot ? pf_pen_size_name(pen, axis)
                                 : i   ? "width"
                                       : "length",
                                 high[axis] - low[axis]);
    if (first)
        write_word(pen, "upright");
    if (!slot && figure->radius) {
        write_word(pen, "rounded");
        write_size(pen, figure, PF_SIZE_RADIUS, "corner_radius", figure->radius);
    }
    for (int axis = 0; axis < 2; axis++)
        centre[axis] = figure->counts[axis] > 1
                           ? centre_along(pen, figure, axis)
                           : pf_parameters_middle(pen->parameters, pen->lines[axis],
                                                  axis_name(pen, figure, axis), low[axis],
                                                  high[axis], sizes[axis]);
    write_centre(pen, centre);
}

static void write_number(const PfPen *pen, const PfFigure *figure, const char *what, double value,
                         const char *unit)
{
    write_word(pen,
               pf_parameters_declare(pen->parameters, name_within(pen, figure, what), value, unit));
}

static void write_pattern(const PfPen *pen, const PfFigure *figure)
{
    if (figure->ring_diameter) {
        write_word(pen, "bolt_circle");
        write_number(pen, figure, "count", figure->counts[0], "");
        write_size(pen, figure, PF_SIZE_DIAMETER, "bolt_circle", figure->ring_diameter);
        if (figure->ring_angle) {
            write_word(pen, "starting");
            write_number(pen, figure, "angle", figure->ring_angle, "deg");
        }
        return;
    }
    for (int axis = 0; axis < 2; axis++) {
        if (figure->counts[axis] == 1)
            continue;
        if (figure->counts[axis] == 2) {
            write_word(pen, axis ? "pair y" : "pair x");
        } else {
            write_word(pen, axis ? "column" : "row");
            write_number(pen, figure, "count", figure->counts[axis], "");
        }
        write_size(pen, figure, PF_SIZE_PITCH,
                   pf_parameters_print(pen->parameters, "pitch_%c", "xyz"[pen->axes[axis]]),
                   figure->pitches[axis]);
    }
}

void pf_pen_draw(const PfPen *pen, const PfFigure *figure)
{
    g_string_append(pen->commands, figure->loop->depth % 2 ? "  minus " : "  ");
    (figure->kind == PF_FIGURE_OUTLINE  ? draw_outline
     : figure->kind == PF_FIGURE_CIRCLE ? draw_circle
                                        : draw_box)(pen, figure);
    write_pattern(pen, figure);
    g_string_append_c(pen->commands, '\n');
}
