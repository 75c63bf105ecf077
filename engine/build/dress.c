/* Fillets, chamfers and shells. */
#include "engine/build/select.h"

typedef PfShape *Blend(const PfShape *solid, const GArray *edges, double size, GError **error);

static gboolean run_blend(PfRun *run, PfArguments *arguments, Blend *blend, GError **error)
{
    double size = pf_arguments_value(arguments);
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(int));
    while (pf_arguments_at(arguments, PF_SLOT_EDGES))
        if (!pf_select_edges(run, pf_arguments_take(arguments), edges, error))
            return FALSE;
    run->stage->solid = blend(run->previous->solid, edges, size, error);
    return run->stage->solid != NULL;
}

gboolean pf_run_fillet(PfRun *run, PfArguments *arguments, GError **error)
{
    return run_blend(run, arguments, pf_shape_fillet, error);
}

gboolean pf_run_chamfer(PfRun *run, PfArguments *arguments, GError **error)
{
    return run_blend(run, arguments, pf_shape_chamfer, error);
}

/* The cavity is what later steps name. It also shows up a wall too thick to leave one, for which
 * the kernel can return a valid solid that means nothing. */
static gboolean record_cavity(PfRun *run, gboolean outward, GError **error)
{
    PfStage *stage = run->stage;
    g_autoptr(GPtrArray) walls = pf_shapes_new();
    g_ptr_array_add(walls, pf_shape_ref(stage->solid));
    PfShape *cavity = outward ? pf_shape_ref(run->previous->solid)
                              : pf_shape_boolean(PF_BOOLEAN_CUT, run->previous->solid, walls,
                                                 run->cancellable, error);
    double hollow, left;
    if (!pf_shapes_add(stage->feature.tools, cavity) || !pf_shape_volume(cavity, &hollow, error) ||
        !pf_shape_volume(stage->solid, &left, error))
        return FALSE;
    stage->feature.mode = PF_MODE_CUT;
    return outward || (hollow > 0 && fabs((hollow + left) / run->previous->volume - 1) < 1e-4) ||
           pf_fail(error, PF_ERROR_GEOMETRY,
                   "the wall does not fit in the part; try a thinner one");
}

gboolean pf_run_shell(PfRun *run, PfArguments *arguments, GError **error)
{
    double thickness = pf_arguments_value(arguments);
    gboolean outward = pf_arguments_label(arguments, "outward");
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
    run->stage->feature.direction = pf_vec(0, 0, -1);
    pf_arguments_label(arguments, "open");
    while (pf_arguments_at(arguments, PF_SLOT_FACE)) {
        const PfArgument *face = pf_arguments_take(arguments);
        if (!open->len)
            run->stage->feature.direction = pf_vec_scale(
                pf_select_direction(run, &face->reference, face->reference.picks[0]), -1);
        if (!pf_select_faces(run, face, open, error))
            return FALSE;
    }
    run->stage->solid = pf_shape_shell(run->previous->solid, open, outward ? thickness : -thickness,
                                       run->step->index, error);
    return run->stage->solid && record_cavity(run, outward, error);
}
