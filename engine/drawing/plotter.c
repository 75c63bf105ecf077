/* The drawing's line types and its type face, in Cairo and Pango. */
#include "engine/drawing/plotter.h"

/* Text is set this many times too large, since font metrics are coarse at a size of 3. */
#define MAGNIFICATION 16.0
#define PANGO_PER_MM (MAGNIFICATION * PANGO_SCALE)
#define ARROW_HALF_WIDTH 0.45

static const struct {
    double width;
    int n_dashes;
    double dashes[4];
} lines[PF_N_LINES] = {
    [PF_LINE_VISIBLE] = {0.4},
    [PF_LINE_PICTURE] = {0.22},
    [PF_LINE_TANGENT] = {0.09},
    [PF_LINE_HIDDEN] = {0.2, 2, {1.8, 0.8}},
    [PF_LINE_CENTRE] = {0.13, 4, {6, 0.8, 0.8, 0.8}},
    [PF_LINE_THIN] = {0.15},
    [PF_LINE_ALARM] = {0.9},
};

PfPlotter *pf_plotter_new(void)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);

    PfPlotter *plotter = g_new0(PfPlotter, 1);
    plotter->layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_wrap(plotter->layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(plotter->layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_auto_dir(plotter->layout, FALSE);
    /* A hyphen at a break in a formula would read as a minus. */
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    pango_layout_set_attributes(plotter->layout, attributes);
    pango_attr_list_unref(attributes);
    return plotter;
}

void pf_plotter_free(PfPlotter *plotter)
{
    g_object_unref(plotter->layout);
    g_free(plotter);
}

static void set_ink(PfPlotter *plotter, gboolean alarm)
{
    cairo_set_source_rgb(plotter->cairo, alarm ? 0.75 : 0, 0, 0);
}

PfVec pf_plot_measure(PfPlotter *plotter, const char *text, PfLettering lettering)
{
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, "DejaVu Sans,sans-serif");
    pango_font_description_set_absolute_size(font, lettering.size * PANGO_PER_MM);
    pango_font_description_set_weight(font,
                                      lettering.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(plotter->layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(plotter->layout, lettering.width ? lettering.width * PANGO_PER_MM : -1);
    pango_layout_set_height(plotter->layout, -MAX(lettering.max_lines, 1));
    pango_layout_set_text(plotter->layout, text, -1);
    int width, height;
    pango_layout_get_size(plotter->layout, &width, &height);
    return pf_vec(width / PANGO_PER_MM, height / PANGO_PER_MM, 0);
}

PfVec pf_plot_write(PfPlotter *plotter, const char *text, PfVec at, PfLettering lettering)
{
    PfVec size = pf_plot_measure(plotter, text, lettering);
    for (int i = 0; i < 2; i++) {
        double x = (i - lettering.anchor.x) * size.x, y = (i - lettering.anchor.y) * size.y;
        plotter->inked =
            pf_box_add(plotter->inked, lettering.turned ? pf_shift(at, y, -x) : pf_shift(at, x, y));
    }
    if (!plotter->cairo)
        return size;
    cairo_save(plotter->cairo);
    set_ink(plotter, lettering.alarm);
    cairo_translate(plotter->cairo, at.x, at.y);
    if (lettering.turned)
        cairo_transform(plotter->cairo, &(cairo_matrix_t){.yx = -1, .xy = 1});
    cairo_move_to(plotter->cairo, -lettering.anchor.x * size.x, -lettering.anchor.y * size.y);
    cairo_scale(plotter->cairo, 1 / MAGNIFICATION, 1 / MAGNIFICATION);
    pango_cairo_show_layout(plotter->cairo, plotter->layout);
    cairo_restore(plotter->cairo);
    cairo_new_path(plotter->cairo);
    return size;
}

static void set_dashes(PfPlotter *plotter, PfLine line, double length)
{
    const double *usual = lines[line].dashes;
    double dashes[4], period = usual[0] + usual[1] + usual[2] + usual[3], repeats = 0;
    /* Centre lines cross at their middles, which must be in a dash. */
    if (line == PF_LINE_CENTRE)
        repeats = 2 * fmax(round((length - usual[0]) / period / 2), 0);
    else if (line == PF_LINE_HIDDEN)
        repeats = fmax(round((length - usual[0]) / period), 1);
    for (int i = 0; repeats && i < lines[line].n_dashes; i++)
        dashes[i] = usual[i] * length / (repeats * period + usual[0]);
    cairo_set_dash(plotter->cairo, dashes, repeats && length ? lines[line].n_dashes : 0, 0);
}

static void stroke(PfPlotter *plotter, PfLine line, double length)
{
    set_ink(plotter, line == PF_LINE_ALARM);
    set_dashes(plotter, line, length);
    cairo_set_line_width(plotter->cairo, lines[line].width);
    cairo_set_line_cap(plotter->cairo,
                       lines[line].n_dashes ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(plotter->cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(plotter->cairo);
}

void pf_plot_polyline(PfPlotter *plotter, PfLine line, const PfVec *points, guint n_points)
{
    double length = 0;
    for (guint i = 0; i < n_points; i++) {
        plotter->inked = pf_box_add(plotter->inked, pf_shift(points[i], 0, 0));
        if (plotter->cairo)
            cairo_line_to(plotter->cairo, points[i].x, points[i].y);
        length += i ? hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y) : 0;
    }
    if (plotter->cairo)
        stroke(plotter, line, length);
}

void pf_plot_line(PfPlotter *plotter, PfLine line, PfVec from, PfVec to)
{
    pf_plot_polyline(plotter, line, (PfVec[]){from, to}, 2);
}

void pf_plot_arc(PfPlotter *plotter, PfLine line, PfVec centre, double radius, double from,
                 double to)
{
    if (!plotter->cairo)
        return;
    cairo_arc(plotter->cairo, centre.x, centre.y, radius, from, to);
    stroke(plotter, line, radius * (to - from));
}

void pf_plot_box(PfPlotter *plotter, PfLine line, PfBox box)
{
    pf_plot_polyline(
        plotter, line,
        (PfVec[]){box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min}, 5);
}

void pf_plot_arrow(PfPlotter *plotter, PfVec tip, PfVec way)
{
    if (!plotter->cairo)
        return;
    PfVec tail = pf_vec_along(tip, way, -PF_ARROW_LENGTH);
    cairo_move_to(plotter->cairo, tip.x, tip.y);
    for (int side = -1; side <= 1; side += 2)
        cairo_line_to(plotter->cairo, tail.x + side * ARROW_HALF_WIDTH * way.y,
                      tail.y - side * ARROW_HALF_WIDTH * way.x);
    set_ink(plotter, FALSE);
    cairo_fill(plotter->cairo);
}
