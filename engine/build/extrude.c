/* Extrusion, and the ways of saying how far it goes. */
#include "engine/build/select.h"

/* How far a cut runs on past the part, in mm, so that its ends never graze a round side. */
#define OVERRUN 1.0

/* Distances from the sheet, along the step's direction. */
typedef struct {
    double from, to;
} Span;

static Span span_of(PfBox box, const PfSheet *sheet, PfVec forward)
{
    double level = pf_vec_dot(sheet->frame.origin, forward);
    return (Span){pf_box_near(box, forward) - level, pf_box_far(box, forward) - level};
}

static PfShape *extrude(const PfRun *run, const PfSheet *sheet, Span span, GError **error)
{
    return pf_shape_extrude(sheet->region, pf_vec_scale(run->forward, span.from),
                            pf_vec_scale(run->forward, span.to), error);
}

static int compare_starts(gconstpointer a, gconstpointer b)
{
    double difference = ((const Span *)a)->from - ((const Span *)b)->from;
    return (difference > 0) - (difference < 0);
}

/* Shortens @span to end in the first gap that the sketch meets behind material. */
static gboolean stop_after_wall(const PfRun *run, const PfSheet *sheet, Span *span, GError **error)
{
    g_autoptr(GPtrArray) probe = pf_shapes_new();
    Span reach = {run->on_face ? -OVERRUN : 0, span->to + OVERRUN};
    if (!pf_shapes_add(probe, extrude(run, sheet, reach, error)))
        return FALSE;
    g_autoptr(PfShape) met = pf_shape_boolean(PF_BOOLEAN_INTERSECT, run->previous->solid, probe,
                                              run->cancellable, error);
    g_autoptr(GPtrArray) walls = met ? pf_shape_solids(met, error) : NULL;
    if (!walls)
        return FALSE;
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(Span));
    for (guint i = 0; i < walls->len; i++) {
        PfBox box;
        if (!pf_shape_bounds(walls->pdata[i], &box, error))
            return FALSE;
        Span wall = span_of(box, sheet, run->forward);
        if (wall.to > PF_TOLERANCE)
            g_array_append_val(spans, wall);
    }
    g_array_sort(spans, compare_starts);
    double end = -INFINITY;
    for (guint i = 0; i < spans->len; i++) {
        Span wall = g_array_index(spans, Span, i);
        if (i && wall.from > end + PF_TOLERANCE) {
            span->to = (end + wall.from) / 2;
            break;
        }
        end = fmax(end, wall.to);
    }
    return TRUE;
}

static gboolean reach_face(const PfRun *run, const PfSheet *sheet, const PfArgument *face,
                           Span *span, GError **error)
{
    g_autoptr(GArray) sites = pf_select_sites(run, face, error);
    if (!sites)
        return FALSE;
    for (guint i = 0; i < sites->len; i++) {
        Span site = span_of(g_array_index(sites, PfSite, i).box, sheet, run->forward);
        if (site.to - site.from > PF_TOLERANCE || (i && fabs(site.to - span->to) > PF_TOLERANCE))
            return pf_fail(error, PF_ERROR_GEOMETRY, "%s is not one plane, parallel to the sketch",
                           face->word);
        span->to = site.to;
    }
    return TRUE;
}

/* The forms that are measured on the part so far. */
static gboolean span_by_part(PfRun *run, const PfSheet *sheet, int form, PfArguments *arguments,
                             Span *span, GError **error)
{
    enum {
        THROUGH,
        THROUGH_WALL,
        OVERALL,
        LEAVING
    };
    PfBox bounds;
    if (!pf_run_part_bounds(run, &bounds, error))
        return FALSE;
    Span part = span_of(bounds, sheet, run->forward);
    span->from = form == THROUGH && !run->on_face ? part.from : 0;
    span->to = form == OVERALL   ? part.from + pf_arguments_value(arguments)
               : form == LEAVING ? part.to - pf_arguments_value(arguments)
                                 : part.to;
    if (span->to - span->from < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "that leaves the extrusion no length");
    run->stage->feature.open_ended = form <= THROUGH_WALL;
    return form != THROUGH_WALL || stop_after_wall(run, sheet, span, error);
}

static gboolean find_span(PfRun *run, const PfSheet *sheet, PfArguments arguments, Span *span,
                          GError **error)
{
    int form = pf_arguments_choice(
        &arguments, (const char *[]){"through", "through_wall", "overall", "leaving", NULL});
    if (form >= 0)
        return span_by_part(run, sheet, form, &arguments, span, error);
    if (pf_arguments_label(&arguments, "to")) {
        if (!reach_face(run, sheet, pf_arguments_take(&arguments), span, error))
            return FALSE;
    } else if (pf_arguments_label(&arguments, "symmetric")) {
        span->to = pf_arguments_value(&arguments) / 2;
        span->from = -span->to;
    } else if (pf_arguments_label(&arguments, "both")) {
        span->to = pf_arguments_value(&arguments);
        span->from = -pf_arguments_value(&arguments);
    } else {
        if (pf_arguments_label(&arguments, "from"))
            span->from = pf_arguments_value(&arguments);
        pf_arguments_label(&arguments, "to");
        span->to = pf_arguments_value(&arguments);
    }
    if (span->to < span->from) {
        *span = (Span){span->to, span->from};
        run->stage->feature.direction = pf_vec_scale(run->forward, -1);
    }
    return span->to - span->from > PF_TOLERANCE ||
           pf_fail(error, PF_ERROR_GEOMETRY, "that leaves the extrusion no length");
}

gboolean pf_run_extrude(PfRun *run, PfArguments *arguments, GError **error)
{
    PfFeature *feature = &run->stage->feature;
    gboolean cuts = feature->mode == PF_MODE_CUT && run->previous;
    PfBox bounds;
    if (cuts && !pf_run_part_bounds(run, &bounds, error))
        return FALSE;
    g_autoptr(GPtrArray) cutters = pf_shapes_new();
    for (guint i = 0; i < run->sheets->len; i++) {
        const PfSheet *sheet = pf_run_sheet(run, i);
        Span span = {0};
        if (!find_span(run, sheet, *arguments, &span, error) ||
            !pf_shapes_add(feature->tools, extrude(run, sheet, span, error)))
            return FALSE;
        if (!cuts)
            continue;
        Span part = span_of(bounds, sheet, run->forward);
        span.from -= span.from < part.from + PF_TOLERANCE ? OVERRUN : 0;
        span.to += span.to > part.to - PF_TOLERANCE ? OVERRUN : 0;
        if (!pf_shapes_add(cutters, extrude(run, sheet, span, error)))
            return FALSE;
    }
    return pf_run_apply(run, cuts ? cutters : feature->tools, error);
}
