/* Chooses the paper, and draws its sheets into a file. */
#include "engine/drawing/arrange.h"
#include "engine/drawing/parameters.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

/* In mm of paper. */
#define BORDER 10
#define LEAST_DIAGONAL 50

#define POINTS_PER_MM (72 / 25.4)

typedef struct {
    const char *name;
    PfVec size; /* mm */
} Paper;

static const Paper a4 = {"A4", {297, 210}}, a3 = {"A3", {420, 297}};

typedef struct {
    const Paper *paper;
    PfViews *views;
    PfPlotter *plotter;
    PfTitle title;
    PfListing listing;
} Job;

static PfBox draw_frame(const Job *job)
{
    PfBox frame = {{BORDER, BORDER}, pf_shift(job->paper->size, -BORDER, -BORDER)};
    pf_plot_box(job->plotter, PF_LINE_VISIBLE, frame);
    return frame;
}

/* Everything on the first sheet but the views. */
static PfRoom draw_panels(Job *job)
{
    const PfDrawingOrder *order = job->title.order;
    PfRoom room = {draw_frame(job)};
    room.frame.min.y = pf_doubts_draw(order->doubts, room.frame, job->plotter).max.y;
    room.title = pf_title_draw(&job->title, room.frame, job->plotter);
    job->listing = (PfListing){order};
    PfBox column = {{room.title.min.x, room.frame.min.y}, {room.title.max.x, room.title.min.y}};
    room.table = pf_listing_draw(&job->listing, column, job->plotter);
    return room;
}

/* Returns the scale, or 0 if the views or the table do not fit. */
static double try_paper(Job *job, const Paper *paper)
{
    job->paper = paper;
    job->title.paper = paper->name;
    PfRoom room = draw_panels(job);
    gboolean fits = pf_views_arrange(job->views, &room, job->plotter);
    job->title.scale = job->views->views->scale;
    return fits && pf_listing_is_done(&job->listing) ? job->title.scale : 0;
}

/* Every printer takes A4, so A3 is only for a part that A4 would shrink or leave hard to read. */
static void choose_paper(Job *job)
{
    double small = try_paper(job, &a4);
    gboolean cramped =
        small < 1 || small * pf_box_diagonal(job->title.order->solid->box) < LEAST_DIAGONAL;
    if (cramped && try_paper(job, &a3) <= small && small > 0)
        try_paper(job, &a4);
}

static void continue_table(Job *job)
{
    cairo_show_page(job->plotter->cairo);
    job->title.sheet++;
    PfBox frame = draw_frame(job), title = pf_title_draw(&job->title, frame, job->plotter);
    int n_columns = (frame.max.x - frame.min.x) / PF_PANEL_WIDTH;
    for (int i = 0; i < n_columns && !pf_listing_is_done(&job->listing); i++) {
        double left = frame.min.x + (title.min.x - frame.min.x) * i / (n_columns - 1);
        PfBox column = {{left, frame.min.y},
                        {left + PF_PANEL_WIDTH, i + 1 < n_columns ? frame.max.y : title.min.y}};
        pf_listing_draw(&job->listing, column, job->plotter);
    }
}

static cairo_status_t append(void *file, const unsigned char *data, unsigned length)
{
    g_string_append_len(file, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

/* The context's unit is the mm. */
static cairo_t *begin_file(const PfDrawingOrder *order, PfVec size, GString *file)
{
    double unit = order->svg ? 1 : POINTS_PER_MM;
    cairo_surface_t *surface =
        (order->svg ? cairo_svg_surface_create_for_stream : cairo_pdf_surface_create_for_stream)(
            append, file, size.x * unit, size.y * unit);
    if (order->svg)
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_MM);
    else
        /* With no date, one part always gives the same bytes. */
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(cairo, unit, unit);
    /* A viewer may show an SVG on a dark ground. */
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_rectangle(cairo, 0, 0, size.x, size.y);
    cairo_fill(cairo);
    cairo_set_tolerance(cairo, 0.01);
    return cairo;
}

/* Cairo numbers an SVG's surface by how many this process has made. */
static void drop_surface_id(GString *file)
{
    const char *id = strstr(file->str, " id=\"surface");
    if (id)
        g_string_erase(file, id - file->str, strcspn(id, ">"));
}

static GBytes *write_file(Job *job, GError **error)
{
    const PfDrawingOrder *order = job->title.order;
    g_autoptr(GString) file = g_string_new(NULL);
    cairo_t *cairo = job->plotter->cairo = begin_file(order, job->paper->size, file);
    draw_panels(job);
    gboolean drawn = pf_views_draw(job->views, job->plotter, order->cancellable, error);
    while (drawn && !order->svg && !pf_listing_is_done(&job->listing))
        continue_table(job);
    cairo_surface_finish(cairo_get_target(cairo));
    cairo_status_t status =
        cairo_status(cairo) ? cairo_status(cairo) : cairo_surface_status(cairo_get_target(cairo));
    cairo_destroy(cairo);
    if (drawn && status)
        drawn = pf_fail(error, PF_ERROR_FILE, "the drawing could not be made: %s",
                        cairo_status_to_string(status));
    if (order->svg)
        drop_surface_id(file);
    return drawn ? g_string_free_to_bytes(g_steal_pointer(&file)) : NULL;
}

GBytes *pf_drawing_make(const PfDrawingOrder *order, GError **error)
{
    g_autoptr(PfSubject) subject = pf_subject_new(order, error);
    if (!subject)
        return NULL;
    g_autoptr(PfViews) views = pf_views_new(subject);
    g_autoptr(PfPlotter) plotter = pf_plotter_new();
    Job job = {.views = views,
               .plotter = plotter,
               .title = {order, views->unshown, .scale = 1, .sheet = 1}};
    choose_paper(&job);
    return write_file(&job, error);
}
