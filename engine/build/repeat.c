/* Doing an earlier step again somewhere else, and moving the whole part. */
#include "engine/build/run.h"

#define MAX_REPEATS 1000

/* Whether all the copies go the same way, along an axis. */
static gboolean stay_square(PfVec direction, const PfFrame *motions, int n_motions)
{
    PfVec first = pf_frame_direction(&motions[0], direction);
    for (int i = 1; i < n_motions; i++)
        if (!pf_vec_same(pf_frame_direction(&motions[i], direction), first))
            return FALSE;
    return pf_vec_on_axis(first);
}

static gboolean redo(PfRun *run, int step, const PfFrame *motions, int n_motions, GError **error)
{
    const PfStage *repeated = run->stages->pdata[step];
    const PfFeature *original = &repeated->feature;
    for (int i = 0; i < n_motions; i++)
        g_array_append_vals(run->stage->copies, repeated->copies->data, repeated->copies->len);
    PfFeature *feature = &run->stage->feature;
    feature->mode = original->mode == PF_MODE_NEW ? PF_MODE_JOIN : original->mode;
    gboolean turned = original->turns->len || !stay_square(original->direction, motions, n_motions);
    feature->direction =
        turned ? original->direction : pf_frame_direction(&motions[0], original->direction);
    feature->tilted = original->tilted;
    feature->leans = original->leans;
    feature->open_ended = original->open_ended;
    g_autoptr(GPtrArray) tools = pf_stages_tools(run->stages, step, error);
    if (!tools)
        return FALSE;
    for (int i = 0; i < n_motions; i++) {
        for (guint j = 0; j < tools->len; j++) {
            PfFrame turn = pf_feature_turn(original, j);
            turn = turned ? pf_frame_compose(&motions[i], &turn) : turn;
            turn.origin = (PfVec){0};
            if (!pf_feature_add(feature, pf_shape_transform(tools->pdata[j], &motions[i], error),
                                &turn))
                return FALSE;
        }
    }
    return pf_run_apply(run, feature->tools, error);
}

gboolean pf_run_mirror(PfRun *run, PfArguments *arguments, GError **error)
{
    int step = pf_arguments_take(arguments)->reference.step;
    PfFrame reflection = pf_frame_mirror(pf_arguments_plane(arguments));
    return redo(run, step, &reflection, 1, error);
}

gboolean pf_run_repeat(PfRun *run, PfArguments *arguments, GError **error)
{
    int step = pf_arguments_take(arguments)->reference.step, count = pf_arguments_value(arguments);
    if (count < 2 || count > MAX_REPEATS)
        return pf_fail(error, PF_ERROR_GEOMETRY, "a step is repeated to make from 2 to %d",
                       MAX_REPEATS);
    gboolean along = pf_arguments_choice(arguments, (const char *[]){"around", "along", NULL});
    int axis = pf_arguments_axis(arguments);
    double pitch = along ? pf_arguments_value(arguments) : 0;
    g_autofree PfFrame *motions = g_new(PfFrame, count);
    for (int i = 1; i < count; i++)
        motions[i - 1] = along ? pf_frame_at(pf_vec_scale(pf_vec_axis(axis), i * pitch))
                               : pf_frame_turn(axis, 360.0 * i / count);
    return redo(run, step, motions, count - 1, error);
}

static gboolean move_part(PfRun *run, PfFrame motion, GError **error)
{
    PfStage *stage = run->stage;
    for (guint i = 0; i < stage->centres->len; i++) {
        PfCentre *known = &g_array_index(stage->centres, PfCentre, i);
        known->middle = pf_frame_point(&motion, known->middle);
        known->centre = pf_frame_point(&motion, known->centre);
    }
    stage->moved = TRUE;
    stage->motion = motion;
    stage->solid = pf_shape_transform(run->previous->solid, &motion, error);
    return stage->solid != NULL;
}

gboolean pf_run_move(PfRun *run, PfArguments *arguments, GError **error)
{
    return move_part(run, pf_frame_at(pf_arguments_point(arguments, 3)), error);
}

gboolean pf_run_scale(PfRun *run, PfArguments *arguments, GError **error)
{
    double factor = pf_arguments_value(arguments);
    return move_part(run, (PfFrame){{0}, {factor}, {0, factor}, {0, 0, factor}}, error);
}
