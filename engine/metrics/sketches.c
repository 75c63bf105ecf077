/* Pairs the loops of two plans, and then the curves of each pair. */
#include "engine/metrics/sketches.h"

#include "engine/metrics/assign.h"

/* Pairing may take cubic time, so the curves of a plan with more are not counted. */
#define MAX_CURVES 2000

typedef struct {
    const PfSurveyCurve *curves;
    GArray *boxes;  /* PfBox, of each loop */
    GArray *starts; /* guint: each loop's first curve, and then the number of curves */
} Loops;

static void loops_clear(Loops *loops)
{
    g_array_unref(loops->boxes);
    g_array_unref(loops->starts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loops, loops_clear)

static Loops list_loops(const GArray *array, PfScoreSide side, PfScoreCount *counts)
{
    const PfSurveyCurve *curves = (const PfSurveyCurve *)array->data;
    Loops loops = {curves, g_array_new(FALSE, FALSE, sizeof(PfBox)),
                   g_array_new(FALSE, FALSE, sizeof(guint))};
    for (guint i = 0; i < array->len; i++) {
        if (!i || curves[i].loop != curves[i - 1].loop) {
            g_array_append_val(loops.starts, i);
            g_array_append_vals(loops.boxes, &curves[i].box, 1);
        }
        PfBox *box = &g_array_index(loops.boxes, PfBox, loops.boxes->len - 1);
        *box = pf_box_union(*box, curves[i].box);
        if (curves[i].kind != PF_CENSUS_CURVE)
            counts[PF_SCORE_SKETCH_LINE + curves[i].kind].total[side]++;
    }
    g_array_append_vals(loops.starts, &array->len, 1);
    return loops;
}

/* Returns the boxes of a loop's curves, and points @first at those. */
static GArray *curve_boxes(const Loops *loops, guint loop, const PfSurveyCurve **first)
{
    const guint *start = &g_array_index(loops->starts, guint, loop);
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(PfBox));
    for (guint i = start[0]; i < start[1]; i++)
        g_array_append_vals(boxes, &loops->curves[i].box, 1);
    *first = loops->curves + start[0];
    return boxes;
}

static void add_matched(PfScoreCount *count, guint number)
{
    count->matched[PF_SCORE_PART] += number;
    count->matched[PF_SCORE_TRUTH] += number;
}

static void count_curves(const PfSurvey *part, const PfSurvey *truth, PfScoreCount *counts)
{
    g_auto(Loops) ours = list_loops(part->curves, PF_SCORE_PART, counts);
    g_auto(Loops) theirs = list_loops(truth->curves, PF_SCORE_TRUTH, counts);
    g_autofree int *loops = pf_assign_boxes(ours.boxes, theirs.boxes);
    for (guint i = 0; i < ours.boxes->len; i++) {
        if (loops[i] < 0)
            continue;
        const PfSurveyCurve *a, *b;
        g_autoptr(GArray) a_boxes = curve_boxes(&ours, i, &a);
        g_autoptr(GArray) b_boxes = curve_boxes(&theirs, loops[i], &b);
        g_autofree int *curves = pf_assign_boxes(a_boxes, b_boxes);
        for (guint j = 0; j < a_boxes->len; j++)
            if (curves[j] >= 0 && a[j].kind == b[curves[j]].kind && a[j].kind != PF_CENSUS_CURVE)
                add_matched(&counts[PF_SCORE_SKETCH_LINE + a[j].kind], 1);
    }
}

void pf_sketches_count(const PfSurvey *part, const PfSurvey *truth, PfScoreCount *counts)
{
    if (part->n_extrusions < 0 || truth->n_extrusions < 0)
        return;
    counts[PF_SCORE_EXTRUSION] = (PfScoreCount){{part->n_extrusions, truth->n_extrusions}};
    add_matched(&counts[PF_SCORE_EXTRUSION], MIN(part->n_extrusions, truth->n_extrusions));
    if (MAX(part->curves->len, truth->curves->len) <= MAX_CURVES)
        count_curves(part, truth, counts);
}
