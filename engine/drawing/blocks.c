/* The words on a sheet that are about the whole part. */
#include "engine/drawing/blocks.h"

#include "engine/brep/geometry.h"
#include "engine/plan/number.h"

#define PAD PF_CELL_PADDING
#define ROW_HEIGHT 9
#define NAME_HEIGHT 12
#define CAPTION_SIZE 1.9
#define MAX_UNSHOWN 4
#define MAX_BANNER_HEIGHT 40

/* Returns the next cell's corner. */
static PfVec draw_cell(PfPlotter *plotter, PfVec at, double width, const char *caption,
                       const char *text)
{
    PfVec end = pf_shift(at, width, ROW_HEIGHT);
    pf_plot_box(plotter, PF_LINE_THIN, (PfBox){at, end});
    pf_plot_write(plotter, caption, pf_shift(at, PAD, PAD / 2), (PfLettering){CAPTION_SIZE});
    pf_plot_write(plotter, text, pf_shift(at, PAD, ROW_HEIGHT - PAD / 2),
                  (PfLettering){PF_TEXT_FIGURE, {0, 1}});
    return pf_shift(at, width, 0);
}

/* ISO 5456-2: a cone's small end is toward the view of that end. */
static void draw_third_angle(PfPlotter *plotter, PfVec at)
{
    const double r = 3.6;
    PfVec end = pf_shift(at, -1.3 * r, 0), tip = pf_shift(at, 0.3 * r, -r / 2);
    pf_plot_arc(plotter, PF_LINE_PICTURE, end, r, 0, PF_TURN);
    pf_plot_arc(plotter, PF_LINE_PICTURE, end, r / 2, 0, PF_TURN);
    pf_plot_polyline(plotter, PF_LINE_PICTURE,
                     (PfVec[]){tip, pf_shift(tip, 2 * r, -r / 2), pf_shift(tip, 2 * r, 1.5 * r),
                               pf_shift(tip, 0, r), tip},
                     5);
    pf_plot_line(plotter, PF_LINE_CENTRE, pf_shift(at, -2.6 * r, 0), pf_shift(at, 2.6 * r, 0));
    pf_plot_line(plotter, PF_LINE_CENTRE, pf_shift(end, 0, -1.3 * r), pf_shift(end, 0, 1.3 * r));
}

static void draw_cells(const PfTitle *title, PfBox box, PfPlotter *plotter)
{
    g_autofree char *ratio = pf_decimal_format(fmax(title->scale, 1 / title->scale), 0);
    g_autofree char *scale = g_strdup_printf(title->scale < 1 ? "1:%s" : "%s:1", ratio);
    g_autofree char *sheet = g_strdup_printf("%d, %s", title->sheet, title->paper);
    PfVec first = pf_shift(box.min, 0, NAME_HEIGHT);
    PfVec at = draw_cell(plotter, first, 24, "SCALE", scale);
    at = draw_cell(plotter, at, 18, "UNIT", title->order->inches ? "inch" : "mm");
    at = draw_cell(plotter, at, 18, "SHEET", sheet);
    PfVec second = draw_cell(plotter, pf_shift(first, 0, ROW_HEIGHT), 36, "MATERIAL", "");
    draw_cell(plotter, second, at.x - second.x, "TOLERANCE", "");
    pf_plot_box(plotter, PF_LINE_THIN, (PfBox){at, box.max});
    pf_plot_write(plotter, "THIRD ANGLE", pf_shift(at, PAD, PAD / 2), (PfLettering){CAPTION_SIZE});
    draw_third_angle(plotter, pf_shift(pf_vec_middle(at, box.max), 0, PAD));

    const double width = PF_PANEL_WIDTH - 2 * PAD;
    PfLettering name = {PF_TEXT_LARGE, {0, 0.5}, .bold = TRUE};
    if (pf_plot_measure(plotter, title->order->name, name).x > width)
        name = (PfLettering){PF_TEXT_SMALL, name.anchor, width, 3, TRUE};
    pf_plot_write(plotter, title->order->name, pf_shift(box.min, PAD, NAME_HEIGHT / 2.0), name);
    pf_plot_box(plotter, PF_LINE_VISIBLE, box);
}

static gboolean speaks_of_threads(const PfPlan *plan)
{
    return g_regex_match_simple("(?<![a-z])(tap(ped)?|thread(s|ed)?)(?![a-z])", plan->text,
                                G_REGEX_CASELESS, 0);
}

static gboolean is_estimated(gpointer name, gpointer parameter, gpointer unused)
{
    return ((PfParameter *)parameter)->source == PF_SOURCE_ESTIMATED;
}

static char *compose_notes(const PfTitle *title)
{
    GString *notes = g_string_new(NULL);
    if (g_hash_table_find(title->order->plan->parameters_by_name, is_estimated, NULL))
        g_string_append(notes, "Sizes are ESTIMATED from pictures: check them.\n");
    if (speaks_of_threads(title->order->plan))
        g_string_append(notes, "Threads are not modelled.\n");
    const GPtrArray *unshown = title->unshown;
    for (guint i = 0; i < MIN(unshown->len, MAX_UNSHOWN); i++)
        g_string_append_printf(notes, "Not pointed out: %s.\n", (char *)unshown->pdata[i]);
    if (unshown->len > MAX_UNSHOWN)
        g_string_append_printf(notes, "Other sizes of hole or boss not pointed out: %u.\n",
                               unshown->len - MAX_UNSHOWN);
    g_string_append(notes, "Sizes not shown: see the parameters and the model.");
    return g_string_free(notes, FALSE);
}

PfBox pf_title_draw(const PfTitle *title, PfBox frame, PfPlotter *plotter)
{
    PfBox box = {pf_shift(frame.max, -PF_PANEL_WIDTH, -NAME_HEIGHT - 2 * ROW_HEIGHT), frame.max};
    draw_cells(title, box, plotter);
    g_autofree char *notes = compose_notes(title);
    PfLettering lettering = {PF_TEXT_SMALL, {0, 1}, PF_PANEL_WIDTH - 2 * PAD, 8};
    box.min.y -= pf_plot_write(plotter, notes, pf_shift(box.min, PAD, -PAD), lettering).y + 2 * PAD;
    pf_plot_box(plotter, PF_LINE_VISIBLE, box);
    return box;
}

PfBox pf_doubts_draw(const char *const *doubts, PfBox frame, PfPlotter *plotter)
{
    PfBox box = {frame.min, {frame.max.x, frame.min.y}};
    if (!*doubts)
        return box;
    PfVec at = pf_shift(frame.min, 2 * PAD, 2 * PAD);
    at.y += pf_plot_write(plotter, "CHECK BEFORE MAKING THIS PART", at,
                          (PfLettering){PF_TEXT_LARGE, .bold = TRUE, .alarm = TRUE})
                .y;
    PfLettering lettering = {PF_TEXT_FIGURE, .width = frame.max.x - at.x - 2 * PAD, .max_lines = 4};
    for (; *doubts && at.y < frame.min.y + MAX_BANNER_HEIGHT; doubts++) {
        g_autofree char *line = g_strdelimit(g_strconcat("• ", *doubts, NULL), "\r\n", ' ');
        at.y += pf_plot_write(plotter, line, pf_shift(at, 0, PAD / 2), lettering).y + PAD / 2;
    }
    if (*doubts) {
        g_autofree char *rest =
            g_strdup_printf("And %u more, which Planform lists when it builds the part.",
                            g_strv_length((char **)doubts));
        lettering.bold = lettering.alarm = TRUE;
        at.y += pf_plot_write(plotter, rest, pf_shift(at, 0, PAD / 2), lettering).y + PAD / 2;
    }
    box.max.y = at.y + 2 * PAD;
    pf_plot_box(plotter, PF_LINE_ALARM, box);
    return box;
}
