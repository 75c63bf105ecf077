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

gboolean pf_sheet_stop_after_wall(const PfRun *run, const PfSheet *sheet, const PfShape *region,
                                  PfBox area, double *depth, GError **error)
{
    g_autoptr(GPtrArray) probe = pf_shapes_new();
    double behind = run->on_face ? PF_OVERRUN + pf_sheet_lean(run, sheet, area) : 0;
    if (!pf_shapes_add(probe,
                       pf_shape_extrude(region, pf_vec_scale(sheet->forward, -behind),
                                        pf_vec_scale(sheet->forward, *depth + PF_OVERRUN), error)))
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
        /* A hole as wide as the bore that it meets leaves two walls that touch at its middle. */
        if (i && wall.from > end - PF_TOLERANCE) {
            *depth = (end + wall.from) / 2;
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
    return form != THROUGH_WALL ||
           pf_sheet_stop_after_wall(run, sheet, sheet->region, sheet->drawn, &span->to, error);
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
    return boss ? pf_shape_trim(boss, &sheet->face, run->cancellable, error) : NULL;
}

/* The sketch has its drawn size at @span's start, which may be further forward than its end. */
static PfShape *extrude_one_taper(const PfSheet *sheet, Span span, double angle, GError **error)
{
    g_autoptr(PfShape) prism = extrude(sheet, span, error);
    return prism
               ? pf_shape_taper(prism, pf_vec_along(sheet->frame.origin, sheet->forward, span.from),
                                pf_vec_scale(sheet->forward, span.to > span.from ? 1 : -1), angle,
                                error)
               : NULL;
}

/* It narrows away from the sketch, and so both ways if it is on both sides. */
static PfShape *extrude_tapered(const PfRun *run, const PfSheet *sheet, Span span, double angle,
                                GError **error)
{
    if (span.from > -PF_TOLERANCE)
        return extrude_one_taper(sheet, span, angle, error);
    g_autoptr(PfShape) behind =
        extrude_one_taper(sheet, (Span){fmin(span.to, 0), span.from}, angle, error);
    if (!behind || span.to < PF_TOLERANCE)
        return g_steal_pointer(&behind);
    g_autoptr(GPtrArray) ahead = pf_shapes_new();
    return pf_shapes_add(ahead, extrude_one_taper(sheet, (Span){0, span.to}, angle, error))
               ? pf_shape_boolean(PF_BOOLEAN_JOIN, behind, ahead, run->cancellable, error)
               : NULL;
}

/* The angle is the last argument but for the mode. */
static double find_taper(const PfArguments *arguments)
{
    const PfArgument *angle = arguments->end - 2;
    return angle->slot == PF_SLOT_ANGLE ? angle->value : 0;
}

static gboolean extrude_on(PfRun *run, const PfSheet *sheet, const PfArguments *arguments,
                           GPtrArray *cutters, GError **error)
{
    PfFeature *feature = &run->stage->feature;
    Span span = {0};
    if (!find_span(run, sheet, *arguments, &span, error))
        return FALSE;
    double taper = find_taper(arguments);
    if (fabs(taper) >= 90 || (taper && feature->leans))
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "a taper is less than 90 deg, on a sketch that does not lean on its face");
    if (taper)
        return pf_feature_add(feature, extrude_tapered(run, sheet, span, taper, error),
                              &sheet->turn);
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
        feature->mode == PF_MODE_CUT && run->previous && !find_taper(arguments) ? pf_shapes_new()
                                                                                : NULL;
    for (guint i = 0; i < run->sheets->len; i++)
        if (!extrude_on(run, pf_run_sheet(run, i), arguments, cutters, error))
            return FALSE;
    return pf_run_apply(run, cutters ? cutters : feature->tools, error);
}
