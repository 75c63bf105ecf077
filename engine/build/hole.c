/* Drilled holes: plain, counterbored or countersunk, and flat-bottomed or pointed. */
#include "engine/build/turned.h"

#define DRILL_POINT 118 /* degrees */

typedef struct {
    double radius, depth;
    gboolean one_wall;
    double point;       /* how far the drill's tip is past @depth */
    double mouth, seat; /* the radius and the depth of the recess */
    gboolean countersunk;
    double overrun;     /* how far it may start before the sketch, since nothing is there */
    GPtrArray *cutters; /* the holes with that */
} Hole;

static gboolean take_recess(PfArguments *arguments, Hole *hole, GError **error)
{
    int form = pf_arguments_choice(arguments, (const char *[]){"counterbore", "countersink", NULL});
    hole->mouth = hole->radius;
    if (form < 0)
        return TRUE;
    hole->countersunk = form;
    hole->mouth = pf_arguments_value(arguments) / 2;
    hole->seat = pf_arguments_value(arguments);
    if (hole->mouth <= hole->radius)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the recess must be wider than the hole");
    return !form || pf_cone_height(hole->mouth - hole->radius, hole->seat, &hole->seat, error);
}

/* A hole that goes through is left with no depth. */
static gboolean take_hole(PfArguments *arguments, Hole *hole, GError **error)
{
    *hole = (Hole){pf_arguments_value(arguments) / 2};
    int through = pf_arguments_choice(arguments, (const char *[]){"through", "through_wall", NULL});
    hole->one_wall = through == 1;
    hole->depth = through < 0 ? pf_arguments_value(arguments) : 0;
    if (pf_arguments_label(arguments, "pointed")) {
        double angle =
            pf_arguments_at(arguments, PF_SLOT_ANGLE) ? pf_arguments_value(arguments) : DRILL_POINT;
        if (!pf_cone_height(hole->radius, angle, &hole->point, error))
            return FALSE;
    }
    return take_recess(arguments, hole, error);
}

/* It starts @behind the sketch, to meet a face that the sketch leans on. */
static PfOutline *draw_profile(const Hole *hole, double behind)
{
    PfOutline *profile = pf_outline_new();
    pf_outline_start(profile, (PfVec){0, -behind});
    pf_outline_line(profile, (PfVec){hole->mouth, -behind});
    if (hole->seat) {
        pf_outline_line(profile, (PfVec){hole->mouth, hole->countersunk ? 0 : hole->seat});
        pf_outline_line(profile, (PfVec){hole->radius, hole->seat});
    }
    pf_outline_line(profile, (PfVec){hole->radius, hole->depth});
    pf_outline_line(profile, (PfVec){0, hole->depth + hole->point});
    pf_outline_close(profile);
    return profile;
}

static gboolean stop_after_wall(const PfRun *run, const PfSheet *sheet, const PfFrame *place,
                                PfBox area, Hole *hole, GError **error)
{
    g_autoptr(PfOutline) circle = pf_outline_new();
    pf_outline_ellipse(circle, 2 * hole->radius, 2 * hole->radius);
    g_autoptr(PfShape) disc = pf_shape_face(&sheet->frame, place, circle->curves, NULL, error);
    return disc && pf_sheet_stop_after_wall(run, sheet, disc, area, &hole->depth, error);
}

static gboolean drill(PfRun *run, const PfSheet *sheet, const PfFrame *place, Hole hole,
                      GError **error)
{
    PfVec reach = {hole.mouth, hole.mouth};
    PfBox area = {pf_vec_sub(place->origin, reach), pf_vec_along(place->origin, reach, 1)};
    if (hole.one_wall && !stop_after_wall(run, sheet, place, area, &hole, error))
        return FALSE;
    if (hole.seat >= hole.depth)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the recess must not be as deep as the hole");
    double behind = pf_sheet_lean(run, sheet, area);
    g_autoptr(PfOutline) profile = draw_profile(&hole, behind);
    g_autoptr(PfOutline) longer = draw_profile(&hole, behind + hole.overrun);
    return pf_turned_add(run, sheet, profile, place->origin, error) &&
           pf_shapes_add(hole.cutters, pf_turned_make(sheet, longer, place->origin, error));
}

static gboolean drill_on(PfRun *run, const PfSheet *sheet, Hole hole, PfArguments clauses,
                         GError **error)
{
    PfBox part;
    if (!pf_sheet_part_bounds(run, sheet, &part, error))
        return FALSE;
    hole.overrun = part.min.z > -PF_TOLERANCE ? PF_OVERRUN : 0;
    if (!hole.depth)
        hole.depth = pf_box_diagonal(part) + fmax(part.min.z, 0);
    g_autoptr(GArray) copies = pf_turned_place(run, sheet, hole.mouth, clauses, error);
    for (guint i = 0; copies && i < copies->len; i++)
        if (!drill(run, sheet, &g_array_index(copies, PfFrame, i), hole, error))
            return FALSE;
    return copies != NULL;
}

gboolean pf_run_hole(PfRun *run, PfArguments *arguments, GError **error)
{
    Hole hole;
    if (!take_hole(arguments, &hole, error))
        return FALSE;
    run->stage->feature.open_ended = !hole.depth;
    g_autoptr(GPtrArray) cutters = hole.cutters = pf_shapes_new();
    for (guint i = 0; i < run->sheets->len; i++)
        if (!drill_on(run, pf_run_sheet(run, i), hole, *arguments, error))
            return FALSE;
    return pf_run_apply(run, cutters, error);
}
