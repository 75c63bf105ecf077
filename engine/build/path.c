/* Free outlines of lines and arcs. */
#include "engine/build/run.h"

static PfVec take_point(PfArguments *arguments)
{
    double x = pf_arguments_value(arguments);
    return (PfVec){x, pf_arguments_value(arguments)};
}

gboolean pf_run_start(PfRun *run, PfArguments *arguments, GError **error)
{
    run->path = pf_outline_new();
    run->path_minus = run->command->minus;
    pf_outline_start(run->path, take_point(arguments));
    return TRUE;
}

gboolean pf_run_line(PfRun *run, PfArguments *arguments, GError **error)
{
    int quarter =
        pf_arguments_choice(arguments, (const char *[]){"right", "up", "left", "down", NULL});
    PfVec to = quarter < 0 ? take_point(arguments)
                           : pf_vec_along(run->path->pen, pf_vec_polar(1, 90 * quarter),
                                          pf_arguments_value(arguments));
    pf_outline_line(run->path, to);
    return TRUE;
}

gboolean pf_run_arc(PfRun *run, PfArguments *arguments, GError **error)
{
    PfVec from = run->path->pen, to = take_point(arguments), chord = pf_vec_sub(to, from);
    double radius = pf_arguments_value(arguments), half = pf_vec_length(chord) / 2;
    if (half < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the arc ends where it starts");
    if (half > radius + PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "the arc's ends are further apart than its diameter");
    double bulge =
        radius - half < PF_TOLERANCE ? half : radius - sqrt(radius * radius - half * half);
    PfVec right = pf_vec_unit((PfVec){chord.y, -chord.x});
    pf_outline_arc(run->path,
                   pf_vec_along(pf_vec_middle(from, to), right,
                                pf_arguments_label(arguments, "clockwise") ? -bulge : bulge),
                   to);
    return TRUE;
}

gboolean pf_run_close(PfRun *run, PfArguments *arguments, GError **error)
{
    g_autoptr(PfOutline) path = g_steal_pointer(&run->path);
    pf_outline_close(path);
    if (path->curves->len < 2)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the outline does not enclose an area");
    path->position = pf_outline_centre(path);
    return pf_run_draw(run, path, run->path_minus, arguments, error);
}
