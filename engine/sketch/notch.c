/* Cuts that open onto an edge: square, round-bottomed or vee. */
#include "engine/sketch/shapes.h"

typedef struct {
    double half, depth;
    double floor; /* half of its width */
    gboolean round;
} Cut;

/* Takes a vee's included angle, and gives how much it narrows on each side per unit of depth. */
static gboolean take_slope(PfArguments *arguments, double *slope, GError **error)
{
    double angle = pf_arguments_value(arguments);
    *slope = tan(angle * G_PI / 360);
    return (angle > 0 && angle < 180) ||
           pf_fail(error, PF_ERROR_GEOMETRY, "a vee's angle must be between 0 and 180 deg");
}

/* Of a vee's width and depth, one may be NAN, to follow from its angle. */
static gboolean take_vee(PfArguments *arguments, Cut *cut, GError **error)
{
    double slope;
    cut->floor = 0;
    if (!pf_arguments_at(arguments, PF_SLOT_ANGLE))
        return TRUE;
    if (!take_slope(arguments, &slope, error))
        return FALSE;
    cut->half = isnan(cut->half) ? cut->depth * slope : cut->half;
    cut->depth = isnan(cut->depth) ? cut->half / slope : cut->depth;
    cut->floor = cut->half - cut->depth * slope;
    return cut->floor > -PF_TOLERANCE ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the vee's sides meet before that depth");
}

static void draw_cut(PfOutline *outline, Cut cut)
{
    double side = cut.round ? fmax(cut.depth - cut.half, 0) : cut.depth;
    pf_outline_start(outline, (PfVec){-cut.half});
    pf_outline_line(outline, (PfVec){-cut.floor, -side});
    if (cut.round)
        pf_outline_arc(outline, (PfVec){0, -cut.depth}, (PfVec){cut.floor, -side});
    else
        pf_outline_line(outline, (PfVec){cut.floor, -side});
    pf_outline_line(outline, (PfVec){cut.half});
    pf_outline_close(outline);
}

gboolean pf_outline_cut(PfOutline *outline, PfArguments *arguments, double reach, double factor,
                        GError **error)
{
    Cut cut = {NAN, NAN};
    if (!pf_arguments_label(arguments, "deep"))
        cut.half = cut.floor = pf_arguments_value(arguments) / 2;
    if (pf_arguments_choice(arguments, (const char *[]){"to", "root", NULL}) >= 0)
        cut.depth = reach - factor * pf_arguments_value(arguments);
    else if (pf_arguments_at(arguments, PF_SLOT_SIZE))
        cut.depth = pf_arguments_value(arguments);
    cut.round = pf_arguments_label(arguments, "round");
    if (cut.round && isnan(cut.depth))
        cut.depth = cut.half;
    if (pf_arguments_label(arguments, "centre"))
        cut.depth += cut.half;
    if (pf_arguments_label(arguments, "vee") && !take_vee(arguments, &cut, error))
        return FALSE;
    if (cut.depth < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "that leaves the cut no depth");
    draw_cut(outline, cut);
    return TRUE;
}

gboolean pf_draw_notch(PfOutline *outline, PfArguments *arguments, GError **error)
{
    PfVec outward = pf_edge_outward(pf_arguments_edge(arguments));
    if (!pf_edges_check(outline->edges, error))
        return FALSE;
    double reach = pf_box_far(outline->edges, outward);
    if (!pf_outline_cut(outline, arguments, reach, 1, error))
        return FALSE;
    PfFrame turn = {{0}, {outward.y, -outward.x}, outward, {0, 0, 1}};
    pf_outline_transform(outline, &turn);
    PfVec middle = pf_vec_middle(outline->edges.min, outline->edges.max);
    outline->position =
        pf_vec_along(pf_vec_scale(outward, reach), turn.x, pf_vec_dot(middle, turn.x));
    return TRUE;
}
