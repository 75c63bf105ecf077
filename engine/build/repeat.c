/* Where earlier steps are done again, and moving the whole part. */
#include "engine/build/redo.h"

#define MAX_REPEATS 1000

static GArray *motions_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PfFrame));
}

gboolean pf_run_mirror(PfRun *run, PfArguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) steps = pf_arguments_steps(arguments);
    int axis = pf_arguments_plane(arguments);
    PfVec normal = pf_vec_axis(axis);
    double level = pf_arguments_label(arguments, "at") ? pf_arguments_value(arguments) : 0;
    if (axis < 0 && !pf_select_plane(run, pf_arguments_take(arguments), &normal, &level, error))
        return FALSE;
    if (pf_arguments_label(arguments, "middle")) {
        /* Of the first step: what is to be mirrored may itself stick out on one side. */
        PfBox box;
        if (!pf_select_bounds(run, 0, &PF_NO_TURN, &box, error))
            return FALSE;
        level = pf_vec_dot(pf_vec_middle(box.min, box.max), normal);
    }
    PfFrame reflection = pf_frame_reflect(normal, level);
    g_autoptr(GArray) motions = g_array_append_val(motions_new(), reflection);
    return pf_run_redo(run, steps, motions, error);
}

/* The line through the middle of a step, along the way that it went. */
static gboolean find_axis(const PfRun *run, const PfReference *step, PfVec *point, PfVec *axis,
                          GError **error)
{
    const PfFeature *feature = pf_select_feature(run, step);
    PfFrame turn = feature ? pf_feature_turn(feature, 0) : PF_NO_TURN;
    PfBox box;
    if (!pf_select_bounds(run, step->step, &turn, &box, error))
        return FALSE;
    PfVec square = pf_select_axis(run, step);
    *axis = pf_frame_direction(&turn, (PfVec){fabs(square.x), fabs(square.y), fabs(square.z)});
    *point = pf_stage_true_centre(run->stage,
                                  pf_frame_point(&turn, pf_vec_middle(box.min, box.max)), *axis);
    return TRUE;
}

static gboolean list_turns(const PfRun *run, PfArguments *arguments, int count, GArray *motions,
                           GError **error)
{
    PfVec point = {0}, axis;
    if (pf_arguments_at(arguments, PF_SLOT_LABEL))
        axis = pf_vec_axis(pf_arguments_axis(arguments));
    else if (!find_axis(run, &pf_arguments_take(arguments)->reference, &point, &axis, error))
        return FALSE;
    if (pf_arguments_label(arguments, "at"))
        point = pf_arguments_point(arguments, 3);
    double circuit;
    if (!pf_arguments_circuit(arguments, count, &circuit, error))
        return FALSE;
    for (int i = 1; i < count; i++) {
        PfFrame turn = pf_frame_rotate(point, axis, circuit * i / count);
        g_array_append_val(motions, turn);
    }
    return TRUE;
}

static PfVec take_stride(PfArguments *arguments, int count)
{
    pf_arguments_label(arguments, "along");
    PfVec direction = pf_vec_axis(pf_arguments_axis(arguments));
    return pf_vec_scale(direction, pf_arguments_pitch(arguments, count));
}

static gboolean check_count(double count, GError **error)
{
    return (count >= 2 && count <= MAX_REPEATS) ||
           pf_fail(error, PF_ERROR_GEOMETRY, "a step is repeated to make from 2 to %d",
                   MAX_REPEATS);
}

static gboolean list_shifts(PfArguments *arguments, int count, GArray *motions, GError **error)
{
    PfVec stride = take_stride(arguments, count);
    gboolean grid = pf_arguments_at(arguments, PF_SLOT_COUNT);
    int rows = grid ? (int)pf_arguments_value(arguments) : 1;
    PfVec across = grid ? take_stride(arguments, rows) : (PfVec){0};
    if (!check_count((double)count * rows, error))
        return FALSE;
    for (int i = 1; i < count * rows; i++) {
        int row = i / count;
        PfFrame shift = pf_frame_at(pf_vec_along(pf_vec_scale(stride, i % count), across, row));
        g_array_append_val(motions, shift);
    }
    return TRUE;
}

gboolean pf_run_repeat(PfRun *run, PfArguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) steps = pf_arguments_steps(arguments);
    int count = pf_arguments_value(arguments);
    g_autoptr(GArray) motions = motions_new();
    gboolean listed =
        pf_arguments_label(arguments, "around")
            ? check_count(count, error) && list_turns(run, arguments, count, motions, error)
            : list_shifts(arguments, count, motions, error);
    return listed && pf_run_redo(run, steps, motions, error);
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
