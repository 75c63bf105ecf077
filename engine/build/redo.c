/* Doing earlier steps again somewhere else: their solids, and their fillets and chamfers. */
#include "engine/build/redo.h"

/* Copies of a free-form edge are worked out afresh, and agree to about this many mm. */
#define EDGE_AGREEMENT 1e-4
#define MOST_MOTIONS 20000

static gboolean redo_steps(PfRun *run, const GPtrArray *steps, const GArray *motions,
                           GError **error);

GPtrArray *pf_arguments_steps(PfArguments *arguments)
{
    GPtrArray *steps = g_ptr_array_new();
    do
        g_ptr_array_add(steps, (gpointer)&pf_arguments_take(arguments)->reference);
    while (pf_arguments_label(arguments, "and"));
    return steps;
}

static const PfFrame *motion_at(const GArray *motions, guint i)
{
    return &g_array_index(motions, PfFrame, i);
}

static PfArguments last_arguments(const PfStep *step)
{
    return pf_command_arguments(step->commands->pdata[step->commands->len - 1]);
}

/* Takes @solid, which may be NULL, as the part so far. */
static gboolean advance(PfRun *run, PfShape *solid)
{
    pf_shape_unref(run->stage->solid);
    run->stage->solid = solid;
    return solid != NULL;
}

/* Whether all the copies go the same way, along an axis. */
static gboolean stay_square(PfVec direction, const GArray *motions)
{
    PfVec first = pf_frame_direction(motion_at(motions, 0), direction);
    for (guint i = 1; i < motions->len; i++)
        if (!pf_vec_same(pf_frame_direction(motion_at(motions, i), direction), first))
            return FALSE;
    return pf_vec_on_axis(first);
}

/* Makes @copies, which are of the tools of @original, what the stage's faces are named on. */
static void adopt(PfFeature *feature, const PfFeature *original, const GPtrArray *copies,
                  const GArray *motions)
{
    gboolean turned = original->turns->len || !stay_square(original->direction, motions);
    feature->direction = turned ? original->direction
                                : pf_frame_direction(motion_at(motions, 0), original->direction);
    feature->tilted = original->tilted;
    feature->leans = original->leans;
    feature->open_ended = original->open_ended;
    for (guint i = 0; i < motions->len; i++) {
        guint n_tools = copies->len / motions->len;
        for (guint j = 0; j < n_tools; j++) {
            PfFrame turn = pf_feature_turn(original, j);
            turn = turned ? pf_frame_compose(motion_at(motions, i), &turn) : turn;
            turn.origin = (PfVec){0};
            pf_feature_add(feature, pf_shape_ref(copies->pdata[i * n_tools + j]), &turn);
        }
    }
}

static void adopt_ends(PfRun *run, int step, const GArray *motions)
{
    const GArray *ends = ((PfStage *)run->stages->pdata[step])->feature.ends;
    PfFrame since = pf_stages_motion(run->stages, step);
    for (guint i = 0; i < motions->len; i++) {
        for (guint j = 0; j < ends->len; j++) {
            PfSite end = pf_site_move(pf_site_move(g_array_index(ends, PfSite, j), &since),
                                      motion_at(motions, i));
            g_array_append_val(run->stage->feature.ends, end);
        }
    }
}

static GPtrArray *copy_tools(const PfRun *run, int step, const GArray *motions, GError **error)
{
    g_autoptr(GPtrArray) tools = pf_select_tools(run, step, error);
    g_autoptr(GPtrArray) copies = pf_shapes_new();
    for (guint i = 0; tools && i < motions->len * tools->len; i++) {
        g_autoptr(PfShape) copy = pf_shape_transform(tools->pdata[i % tools->len],
                                                     motion_at(motions, i / tools->len), error);
        if (!copy || !pf_shapes_add(copies, pf_shape_made_by(copy, run->step->index, error)))
            return NULL;
    }
    return tools ? g_steal_pointer(&copies) : NULL;
}

static gboolean redo_solids(PfRun *run, const PfReference *step, const GArray *motions,
                            GError **error)
{
    /* The whole part is named like its first step. */
    const PfStage *repeated = run->stages->pdata[MAX(step->step, 0)];
    PfMode mode = repeated->feature.mode == PF_MODE_NEW ? PF_MODE_JOIN : repeated->feature.mode;
    g_autoptr(GPtrArray) copies = copy_tools(run, step->step, motions, error);
    if (!copies)
        return FALSE;
    for (guint i = 0; i < motions->len; i++)
        g_array_append_vals(run->stage->copies, repeated->copies->data, repeated->copies->len);
    if (!run->stage->feature.tools->len) {
        run->stage->feature.mode = mode;
        adopt(&run->stage->feature, &repeated->feature, copies, motions);
        adopt_ends(run, MAX(step->step, 0), motions);
    }
    pf_deeds_add_boolean(run->stage->deeds, (PfBoolean)mode, copies);
    return advance(
        run, pf_shape_boolean((PfBoolean)mode, run->stage->solid, copies, run->cancellable, error));
}

static gboolean agree(PfVec a, PfVec b)
{
    return pf_vec_length(pf_vec_sub(a, b)) < EDGE_AGREEMENT;
}

static gboolean same_edge(const PfEdgeInfo *a, const PfEdgeInfo *b)
{
    const PfVec *p = a->points, *q = b->points;
    if (a->round != b->round || a->straight != b->straight)
        return FALSE;
    /* A circle may start anywhere. */
    if (a->round && agree(p[0], p[2]))
        return agree(q[0], q[2]) && agree(pf_edge_centre(a), pf_edge_centre(b)) &&
               fabs(pf_vec_length(pf_vec_sub(p[0], p[1])) - pf_vec_length(pf_vec_sub(q[0], q[1]))) <
                   EDGE_AGREEMENT;
    return ((agree(p[0], q[0]) && agree(p[2], q[2])) || (agree(p[0], q[2]) && agree(p[2], q[0]))) &&
           (!a->round || agree(p[1], q[1]));
}

static gboolean add_same_edge(const GArray *edges, PfEdgeInfo wanted, GArray *indices)
{
    gboolean found = FALSE;
    for (guint i = 0; i < edges->len; i++) {
        const PfEdgeInfo *edge = &g_array_index(edges, PfEdgeInfo, i);
        if (!edge->smooth && same_edge(&wanted, edge)) {
            pf_indices_add(indices, edge->index);
            found = TRUE;
        }
    }
    return found;
}

static gboolean redo_blend(PfRun *run, const PfStep *step, const GArray *motions, GError **error)
{
    const GArray *picked = ((PfStage *)run->stages->pdata[step->index])->picked;
    PfFrame since = pf_stages_motion(run->stages, step->index);
    g_autoptr(GArray) edges = pf_shape_edges(run->stage->solid, PF_WHOLE_PART, error);
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(int));
    if (!edges)
        return FALSE;
    double size = last_arguments(step).next->value * pf_vec_length(since.x);
    gboolean rounds = pf_step_operation(step)->run == pf_run_fillet;
    PfDeed *deed = pf_deeds_add(run->stage->deeds, rounds ? PF_DEED_FILLET : PF_DEED_CHAMFER, size);
    for (guint i = 0; i < motions->len * picked->len; i++) {
        PfFrame motion = pf_frame_compose(motion_at(motions, i / picked->len), &since);
        PfEdgeInfo copy = pf_edge_move(g_array_index(picked, PfEdgeInfo, i % picked->len), &motion);
        pf_deed_add_edge(deed, copy);
        if (!add_same_edge(edges, copy, indices))
            return pf_fail(error, PF_ERROR_GEOMETRY,
                           "a copy lacks one of the sharp edges that step %s treats", step->name);
    }
    return advance(run, pf_shape_blend(rounds ? PF_BLEND_FILLET : PF_BLEND_CHAMFER,
                                       run->stage->solid, indices, size, error));
}

/* A step that did several others again is redone by doing each of those. */
static gboolean redo_repeats(PfRun *run, const PfStep *step, const GArray *motions, GError **error)
{
    const GArray *repeats = ((PfStage *)run->stages->pdata[step->index])->repeats;
    if ((double)motions->len * repeats->len > MOST_MOTIONS)
        return pf_fail(error, PF_ERROR_GEOMETRY, "repeats of repeats may make at most %d copies",
                       MOST_MOTIONS);
    PfFrame since = pf_stages_motion(run->stages, step->index);
    g_autoptr(GArray) both = g_array_new(FALSE, FALSE, sizeof(PfFrame));
    for (guint i = 0; i < motions->len * repeats->len; i++) {
        /* The same motion, of the part as it has been moved since. */
        PfFrame inner = *motion_at(repeats, i % repeats->len);
        inner.origin = pf_vec_sub(pf_frame_point(&since, inner.origin),
                                  pf_frame_direction(&inner, since.origin));
        PfFrame motion = pf_frame_compose(motion_at(motions, i / repeats->len), &inner);
        g_array_append_val(both, motion);
    }
    PfArguments arguments = last_arguments(step);
    g_autoptr(GPtrArray) steps = pf_arguments_steps(&arguments);
    return redo_steps(run, steps, both, error);
}

static gboolean redo_steps(PfRun *run, const GPtrArray *steps, const GArray *motions,
                           GError **error)
{
    for (guint i = 0; i < steps->len; i++) {
        const PfReference *step = steps->pdata[i];
        const PfStage *stage = step->source ? run->stages->pdata[step->step] : NULL;
        if (!stage && steps->len > 1)
            return pf_fail(error, PF_ERROR_GEOMETRY, "“part” holds every step, so it stands alone");
        if (stage && stage->picked->len    ? !redo_blend(run, step->source, motions, error)
            : stage && stage->repeats->len ? !redo_repeats(run, step->source, motions, error)
                                           : !redo_solids(run, step, motions, error))
            return FALSE;
    }
    return TRUE;
}

gboolean pf_run_redo(PfRun *run, const GPtrArray *steps, const GArray *motions, GError **error)
{
    PfStage *stage = run->stage;
    stage->solid = pf_shape_ref(run->previous->solid);
    if (!redo_steps(run, steps, motions, error))
        return FALSE;
    const PfReference *first = steps->pdata[0];
    const PfStage *only = steps->len == 1 ? run->stages->pdata[MAX(first->step, 0)] : NULL;
    if (!only || only->picked->len || only->repeats->len)
        g_array_append_vals(stage->repeats, motions->data, motions->len);
    return TRUE;
}
