/* Extrusion, and the ways of saying how far it goes. */
#include "engine/build/select.h"

/* Distances from the sheet, along the step's direction. */
typedef struct {
    double from, to;
} Span;

static PfShape *extrude(const PfSheet *sheet, Span span, GError **error)
{
    return pf_shape_extrude(sheet->region, pf_vec_scale(sheet->forward, span.from),
                            pf_vec_scale(sheet->forward, span.to), error);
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
    Span reach = {run->on_face ? -PF_OVERRUN - pf_sheet_lean(run, sheet, sheet->drawn) : 0,
                  span->to + PF_OVERRUN};
    if (!pf_shapes_add(probe, extrude(sheet, reach, error)))
        return FALSE;
    g_autoptr(PfShape) met = pf_shape_boolean(PF_BOOLEAN_INTERSECT, run->previous->solid, probe,
                                              run->cancellable, error);
    g_autoptr(GPtrArray) walls = met ? pf_shape_solids(met, error) : NULL;
    if (!walls)
        return FALSE;
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(Span));
    for (guint i = 0; i < walls->len; i++) {
        PfBox box;
        if (!pf_sheet_bounds(sheet, walls->pdata[i], &box, error))
            return FALSE;
        Span wall = {box.min.z, box.max.z};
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
        const PfSite *at = &g_array_index(sites, PfSite, i);
        PfFrame back = pf_frame_invert(&at->turn);
        PfVec forward = pf_frame_direction(&back, sheet->forward);
        double level = pf_vec_dot(sheet->frame.origin, sheet->forward);
        Span site = {pf_box_near(at->box, forward) - level, pf_box_far(at->box, forward) - level};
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
    if (!pf_sheet_part_bounds(run, sheet, &bounds, error))
        return FALSE;
    Span part = {bounds.min.z, bounds.max.z};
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
        pf_run_set_direction(run, pf_vec_scale(pf_run_sheet(run, 0)->forward, -1));
    }
    return span->to - span->from > PF_TOLERANCE ||
           pf_fail(error, PF_ERROR_GEOMETRY, "that leaves the extrusion no length");
}

/* A boss that leans must not come out of the far side of the wall that it stands on. */
static PfShape *stand_on_face(const PfRun *run, const PfSheet *sheet, Span span, GError **error)
{
    g_autoptr(PfShape) boss = extrude(sheet, span, error);
    PfBox box;
    if (!boss || !pf_shape_bounds_in(boss, &sheet->face, &box, error))
        return NULL;
    g_autoptr(PfOutline) cover = pf_outline_new();
    double width = 2 * pf_box_diagonal(box);
    pf_outline_ellipse(cover, width, width);
    PfVec middle = pf_vec_middle(box.min, box.max);
    PfFrame place = pf_frame_at((PfVec){middle.x, middle.y});
    g_autoptr(PfShape) disc = pf_shape_face(&sheet->face, &place, cover->curves, NULL, error);
    g_autoptr(GPtrArray) below = pf_shapes_new();
    if (!disc ||
        !pf_shapes_add(below,
                       pf_shape_extrude(disc, pf_vec_scale(sheet->face.z, box.min.z - PF_OVERRUN),
                                        (PfVec){0}, error)))
        return NULL;
    return pf_shape_boolean(PF_BOOLEAN_CUT, boss, below, run->cancellable, error);
}

static gboolean extrude_on(PfRun *run, const PfSheet *sheet, const PfArguments *arguments,
                           GPtrArray *cutters, GError **error)
{
    PfFeature *feature = &run->stage->feature;
    Span span = {0};
    if (!find_span(run, sheet, *arguments, &span, error))
        return FALSE;
    gboolean leans = feature->leans && span.from == 0;
    if (leans)
        span.from = -pf_sheet_lean(run, sheet, sheet->drawn);
    gboolean stands =
        leans && feature->mode == PF_MODE_JOIN && pf_vec_dot(sheet->forward, sheet->face.z) > 0;
    if (!pf_feature_add(
            feature, stands ? stand_on_face(run, sheet, span, error) : extrude(sheet, span, error),
            &sheet->turn))
        return FALSE;
    if (!cutters)
        return TRUE;
    PfBox part;
    if (!pf_sheet_part_bounds(run, sheet, &part, error))
        return FALSE;
    span.from -= span.from < part.min.z + PF_TOLERANCE ? PF_OVERRUN : 0;
    span.to += span.to > part.max.z - PF_TOLERANCE ? PF_OVERRUN : 0;
    return pf_shapes_add(cutters, extrude(sheet, span, error));
}

gboolean pf_run_extrude(PfRun *run, PfArguments *arguments, GError **error)
{
    PfFeature *feature = &run->stage->feature;
    g_autoptr(GPtrArray) cutters =
        feature->mode == PF_MODE_CUT && run->previous ? pf_shapes_new() : NULL;
    for (guint i = 0; i < run->sheets->len; i++)
        if (!extrude_on(run, pf_run_sheet(run, i), arguments, cutters, error))
            return FALSE;
    return pf_run_apply(run, cutters ? cutters : feature->tools, error);
}
