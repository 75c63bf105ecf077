/* The rows of the table: a name, the value as it was typed, and what that comes to. */
#include "engine/drawing/parameters.h"

#include "engine/plan/number.h"

#define PAD PF_CELL_PADDING
#define N_CELLS 3
#define FOOTER_HEIGHT 8
#define INCH_DECIMALS 5

static const double widths[N_CELLS] = {34, 30, PF_PANEL_WIDTH - 64};

static const PfParameter *peek(PfListing *listing)
{
    const GPtrArray *steps = listing->order->plan->steps;
    for (; listing->step < steps->len; listing->step++, listing->parameter = 0) {
        const GPtrArray *parameters = ((PfStep *)steps->pdata[listing->step])->parameters;
        if (listing->parameter < parameters->len)
            return parameters->pdata[listing->parameter];
    }
    return NULL;
}

gboolean pf_listing_is_done(PfListing *listing)
{
    return !peek(listing);
}

/* Draws the row and moves the bottom of @table past it, unless that would pass @limit. */
static gboolean add_row(PfBox *table, double limit, const char *const *cells, PfLettering lettering,
                        PfPlotter *plotter)
{
    double height = 0;
    lettering.size = PF_TEXT_SMALL;
    lettering.max_lines = 4;
    for (int i = 0; i < N_CELLS; i++) {
        lettering.width = widths[i] - 1.5 * PAD;
        height = fmax(height, pf_plot_measure(plotter, cells[i], lettering).y + PAD);
    }
    if (table->max.y + height > limit)
        return FALSE;
    PfVec at = {table->min.x, table->max.y};
    for (int i = 0; i < N_CELLS; i++) {
        lettering.width = widths[i] - 1.5 * PAD;
        pf_plot_write(plotter, cells[i], pf_shift(at, PAD, PAD / 2), lettering);
        pf_plot_box(plotter, PF_LINE_THIN, (PfBox){at, pf_shift(at, widths[i], height)});
        at.x += widths[i];
    }
    table->max.y += height;
    return TRUE;
}

static char *format_value(const PfParameter *parameter, gboolean inches)
{
    if (!inches || parameter->type != PF_TYPE_LENGTH)
        return pf_parameter_format(parameter);
    g_autofree char *number = pf_decimal_format(parameter->value / PF_MM_PER_INCH, INCH_DECIMALS);
    return g_strconcat(number, " in", NULL);
}

static gboolean add_parameter(PfBox *table, double limit, const PfParameter *parameter,
                              gboolean inches, PfPlotter *plotter)
{
    const char *mark = parameter->source == PF_SOURCE_ASSUMED     ? " ASSUMED"
                       : parameter->source == PF_SOURCE_ESTIMATED ? " ESTIMATED"
                                                                  : "";
    g_autofree char *typed =
        g_strconcat(parameter->text, mark, parameter->used ? "" : " (unused)", NULL);
    g_autofree char *value = format_value(parameter, inches);
    const char *cells[] = {parameter->name, typed,
                           g_str_equal(value, parameter->text) ? "" : value};
    return add_row(table, limit, cells, (PfLettering){.alarm = *mark != '\0'}, plotter);
}

static char *describe_rest(PfListing rest)
{
    if (!rest.order->svg)
        return g_strdup("The table is continued.");
    guint n = 0, n_assumed = 0, n_estimated = 0;
    for (const PfParameter *parameter; (parameter = peek(&rest)); rest.parameter++, n++) {
        n_assumed += parameter->source == PF_SOURCE_ASSUMED;
        n_estimated += parameter->source == PF_SOURCE_ESTIMATED;
    }
    g_autofree char *estimated =
        n_estimated ? g_strdup_printf(", %u estimated", n_estimated) : g_strdup("");
    return g_strdup_printf("Cut short: %u more (%u assumed%s). A PDF has them all.", n, n_assumed,
                           estimated);
}

PfBox pf_listing_draw(PfListing *listing, PfBox column, PfPlotter *plotter)
{
    PfBox table = {column.min, {column.max.x, column.min.y}};
    add_row(&table, INFINITY, (const char *[]){"Parameter", "As typed", "Value"},
            (PfLettering){.bold = TRUE}, plotter);
    while (peek(listing) && add_parameter(&table, column.max.y - FOOTER_HEIGHT, peek(listing),
                                          listing->order->inches, plotter))
        listing->parameter++;
    if (peek(listing)) {
        g_autofree char *rest = describe_rest(*listing);
        PfLettering lettering = {PF_TEXT_SMALL, .width = PF_PANEL_WIDTH - 2 * PAD, .max_lines = 2,
                                 .bold = TRUE};
        PfVec at = {table.min.x + PAD, table.max.y + PAD / 2};
        table.max.y += pf_plot_write(plotter, rest, at, lettering).y + PAD;
    }
    pf_plot_box(plotter, PF_LINE_VISIBLE, table);
    return table;
}
