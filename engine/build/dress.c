/* Fillets, chamfers and shells. */
#include "engine/build/select.h"

static gboolean run_blend(PfRun *run, PfArguments *arguments, PfBlend kind, GError **error)
{
    double size = pf_arguments_value(arguments);
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(int));
    while (pf_arguments_at(arguments, PF_SLOT_EDGES))
        if (!pf_select_edges(run, pf_arguments_take(arguments), edges, error))
            return FALSE;
    PfDeed *deed = pf_deeds_add(run->stage->deeds,
                                kind == PF_BLEND_FILLET ? PF_DEED_FILLET : PF_DEED_CHAMFER, size);
    for (guint i = 0; i < run->stage->picked->len; i++)
        pf_deed_add_edge(deed, g_array_index(run->stage->picked, PfEdgeInfo, i));
    run->stage->solid = pf_shape_blend(kind, run->previous->solid, edges, size, error);
    return run->stage->solid != NULL;
}

gboolean pf_run_fillet(PfRun *run, PfArguments *arguments, GError **error)
{
    return run_blend(run, arguments, PF_BLEND_FILLET, error);
}

gboolean pf_run_chamfer(PfRun *run, PfArguments *arguments, GError **error)
{
    return run_blend(run, arguments, PF_BLEND_CHAMFER, error);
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
    PfDeed *deed = pf_deeds_add(run->stage->deeds, PF_DEED_SHELL, outward ? thickness : -thickness);
    g_autoptr(GArray) faces = pf_shape_faces(run->previous->solid, PF_WHOLE_PART, NULL);
    for (guint i = 0; i < open->len; i++)
        g_array_append_val(deed->places,
                           g_array_index(faces, PfFaceInfo, g_array_index(open, int, i)).box);
    /* The cavity is what later steps name. */
    PfShape *cavity = NULL;
    run->stage->feature.mode = PF_MODE_CUT;
    run->stage->solid =
        pf_shape_shell(run->previous->solid, open, deed->size, run->step->index, &cavity, error);
    return pf_shapes_add(run->stage->feature.tools, cavity);
}
