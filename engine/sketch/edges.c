/* The four edges that shapes are measured from, and sizes that follow from them. */
#include "engine/sketch/shapes.h"

int pf_arguments_edge(PfArguments *arguments)
{
    return pf_arguments_choice(arguments, (const char *[]){"left", "right", "bottom", "top",
                                                           "left_right", "top_bottom", NULL});
}

PfVec pf_edge_outward(int edge)
{
    return pf_vec_scale(pf_vec_axis(edge / 2), edge % 2 ? 1 : -1);
}

gboolean pf_edges_check(PfBox edges, GError **error)
{
    return !pf_box_is_empty(edges) ||
           pf_fail(error, PF_ERROR_GEOMETRY, "there is no edge to measure from yet");
}

static gboolean stands_upright(PfArguments rest)
{
    gboolean upright = FALSE;
    while (rest.next < rest.end) {
        if (pf_arguments_label(&rest, "upright"))
            upright = !upright;
        else
            pf_arguments_take(&rest);
    }
    return upright;
}

gboolean pf_arguments_span(PfArguments *arguments, PfOutline *outline, int axis, double *size,
                           GError **error)
{
    if (pf_arguments_at(arguments, PF_SLOT_SIZE)) {
        *size = pf_arguments_value(arguments);
        return TRUE;
    }
    gboolean within = pf_arguments_choice(arguments, (const char *[]){"full", "within", NULL});
    double margin = within ? pf_arguments_value(arguments) : 0;
    if (!pf_edges_check(outline->edges, error))
        return FALSE;
    PfVec along = pf_vec_axis(axis != stands_upright(*arguments));
    double near = pf_box_near(outline->edges, along), far = pf_box_far(outline->edges, along);
    outline->position = pf_vec_along(outline->position, along, (near + far) / 2);
    *size = far - near - 2 * margin;
    return *size > PF_TOLERANCE ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the margin leaves nothing of the shape");
}
