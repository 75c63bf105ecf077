/* Judges a draft by probing it with points just inside each layer. */
#include "engine/picture/invent/draft.h"

#define NUDGE (PF_INVENT_GAP / 4)
#define PROBES 8 /* on an arc; a line has half as many */

void pf_draft_add(PfDraft *draft, int axis, double from, double to, gboolean cuts)
{
    draft->layers[draft->n_layers++] =
        (PfLayer){axis, fmin(from, to), fmax(from, to), cuts, g_array_copy(draft->pen.segments)};
    g_array_set_size(draft->pen.segments, 0);
}

void pf_draft_keep(PfDraft *draft, int n_layers)
{
    while (draft->n_layers > n_layers)
        g_array_unref(draft->layers[--draft->n_layers].loops);
    g_array_set_size(draft->pen.segments, 0);
}

PfBox pf_layer_bounds(const PfLayer *layer)
{
    PfBox flat = pf_segments_bounds(layer->loops);
    return (PfBox){pf_prism_point(layer->axis, flat.min.x, flat.min.y, layer->from),
                   pf_prism_point(layer->axis, flat.max.x, flat.max.y, layer->to)};
}

PfBox pf_draft_bounds(const PfDraft *draft)
{
    PfBox box = pf_box_empty();
    for (int i = 0; i < draft->n_layers; i++)
        if (!draft->layers[i].cuts)
            box = pf_box_union(box, pf_layer_bounds(&draft->layers[i]));
    return box;
}

static gboolean first_contain(const PfDraft *draft, int n_layers, PfVec point)
{
    double at[] = {point.x, point.y, point.z};
    for (int i = n_layers - 1; i >= 0; i--) {
        const PfLayer *layer = &draft->layers[i];
        if (at[layer->axis] > layer->from && at[layer->axis] < layer->to &&
            pf_segments_enclose(layer->loops, (PfVec){at[pf_prism_x_axis(layer->axis)],
                                                      at[pf_prism_y_axis(layer->axis)]}))
            return !layer->cuts;
    }
    return FALSE;
}

gboolean pf_draft_contains(const PfDraft *draft, PfVec point)
{
    return first_contain(draft, draft->n_layers, point);
}

/* Returns PfVecs just inside the rim of @loops. */
static GArray *probe_rim(const GArray *loops)
{
    GArray *probes = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (guint i = 0; i < loops->len; i++) {
        const PfSegment *segment = pf_segment_at(loops, i);
        double left =
            pf_segments_enclose(loops, pf_invent_beside(segment, 0.49, NUDGE)) ? NUDGE : -NUDGE;
        int n = segment->sweep ? PROBES : PROBES / 2;
        double margin = fmin(0.1, 2 * NUDGE / pf_segment_length(segment));
        for (int j = 0; j <= n; j++) {
            PfVec probe = pf_invent_beside(segment, margin + (1 - 2 * margin) * j / n, left);
            g_array_append_val(probes, probe);
        }
    }
    return probes;
}

/* Adds to @inside the probes at @level that the first @n_layers contain, and returns their share.
 */
static double survey(const PfDraft *draft, int n_layers, const GArray *probes, int axis,
                     double level, PfBox *inside)
{
    double share = 0;
    for (guint i = 0; i < probes->len; i++) {
        PfVec flat = g_array_index(probes, PfVec, i),
              point = pf_prism_point(axis, flat.x, flat.y, level);
        if (first_contain(draft, n_layers, point)) {
            *inside = pf_box_add(*inside, point);
            share += 1.0 / probes->len;
        }
    }
    return share;
}

double pf_draft_cover(const PfDraft *draft, int axis, double level)
{
    g_autoptr(GArray) probes = probe_rim(draft->pen.segments);
    PfBox unused = pf_box_empty();
    return survey(draft, draft->n_layers, probes, axis, level, &unused);
}

/* The same for the whole of @layer. */
static double survey_layer(const PfDraft *draft, int n_layers, const PfLayer *layer, PfBox *inside)
{
    g_autoptr(GArray) probes = probe_rim(layer->loops);
    double share = 0, run = layer->to - layer->from - 2 * NUDGE;
    for (int i = 0; i < 5; i++)
        share += survey(draft, n_layers, probes, layer->axis, layer->from + NUDGE + run * i / 4,
                        inside) /
                 5;
    return share;
}

static gboolean is_within(PfBox inner, PfBox outer, double slack)
{
    PfBox both = pf_box_union(inner, outer);
    return pf_vec_length(pf_vec_sub(both.min, outer.min)) <= slack &&
           pf_vec_length(pf_vec_sub(both.max, outer.max)) <= slack;
}

/* Whether @layer could as well be an extrusion along @axis. */
static gboolean runs_along(const PfLayer *layer, int axis)
{
    if (layer->axis == axis)
        return TRUE;
    PfBox box = pf_segments_bounds(layer->loops);
    PfVec way = pf_vec_axis(axis != pf_prism_x_axis(layer->axis));
    double whole = pf_vec_dot(pf_vec_sub(box.max, box.min), way);
    for (guint i = 0; i < layer->loops->len; i++) {
        const PfSegment *side = pf_segment_at(layer->loops, i);
        PfVec run = pf_vec_sub(side->to, side->from);
        double along = fabs(pf_vec_dot(run, way));
        if (side->sweep || (along > PF_TOLERANCE && (along < whole - PF_TOLERANCE ||
                                                     pf_vec_length(run) > whole + PF_TOLERANCE)))
            return FALSE;
    }
    return TRUE;
}

static gboolean could_merge(const PfLayer *last, const PfLayer *earlier, gboolean is_base)
{
    PfBox a = pf_layer_bounds(last), b = pf_layer_bounds(earlier);
    for (int axis = 0; axis < 3; axis++) {
        double low = pf_vec_dot(pf_vec_sub(b.min, a.min), pf_vec_axis(axis));
        double high = pf_vec_dot(pf_vec_sub(a.max, b.max), pf_vec_axis(axis));
        gboolean same = fabs(low) < PF_TOLERANCE && fabs(high) < PF_TOLERANCE;
        gboolean through = is_base && last->cuts && low > -PF_TOLERANCE && high > -PF_TOLERANCE;
        if (is_base ? (same || through) && runs_along(last, axis) && runs_along(earlier, axis)
                    : same && last->cuts == earlier->cuts && last->axis == axis &&
                          earlier->axis == axis)
            return TRUE;
    }
    return FALSE;
}

gboolean pf_draft_is_sound(const PfDraft *draft)
{
    int n = draft->n_layers - 1;
    const PfLayer *last = &draft->layers[n];
    if (last->to - last->from < 2 * PF_INVENT_GAP)
        return FALSE;
    for (int i = 0; i < n; i++)
        if (could_merge(last, &draft->layers[i], i == 0))
            return FALSE;
    PfBox left = pf_box_empty(), bounds = pf_draft_bounds(draft);
    double filled = survey_layer(draft, n, last, &left);
    if (!last->cuts)
        return filled < 0.7;
    if (filled < 0.1 || !is_within(pf_layer_bounds(last), bounds, PF_TOLERANCE))
        return FALSE;
    left = pf_box_empty();
    for (int i = 0; i < n; i++)
        if (!draft->layers[i].cuts && !survey_layer(draft, n + 1, &draft->layers[i], &left))
            return FALSE;
    return is_within(bounds, left, 4 * NUDGE);
}
