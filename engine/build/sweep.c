/* Sweeps along lines and arcs, made of extrusions and revolutions so that every face is exact. */
#include "engine/build/select.h"

#define DEGREES (180 / G_PI)

/* The sketch on its way along the path. */
typedef struct {
    PfRun *run;
    const PfSheet *sheet;
    PfFrame motion; /* from where it was drawn */
    PfVec at, heading;
    PfFrame mitre; /* the plane that the next piece starts on; its z is zero if that is square */
    GPtrArray *pieces;
} Pen;

static void move(Pen *pen, PfFrame motion)
{
    pen->motion = pf_frame_compose(&motion, &pen->motion);
    pen->at = pf_frame_point(&motion, pen->at);
    pen->heading = pf_frame_direction(&motion, pen->heading);
}

static PfShape *carried_region(const Pen *pen, GError **error)
{
    return pf_shape_transform(pen->sheet->region, &pen->motion, error);
}

static double angle_between(PfVec a, PfVec b)
{
    return atan2(pf_vec_length(pf_vec_cross(a, b)), pf_vec_dot(a, b)) * DEGREES;
}

/* How far past a mitre the sketch must run on to reach it everywhere. */
static double mitre_reach(const Pen *pen, const PfFrame *mitre)
{
    double facing = fabs(pf_vec_dot(mitre->z, pen->heading));
    return facing ? pf_box_diagonal(pen->sheet->drawn) / facing : 0;
}

/* @end is like the pen's mitre, but faces back. */
static gboolean go_straight(Pen *pen, double length, PfFrame end, GError **error)
{
    const PfFrame mitres[] = {pen->mitre, end};
    g_autoptr(PfShape) region = carried_region(pen, error);
    PfVec from = pf_vec_scale(pen->heading, -mitre_reach(pen, &mitres[0]));
    PfVec to = pf_vec_scale(pen->heading, length + mitre_reach(pen, &mitres[1]));
    PfShape *piece = region ? pf_shape_extrude(region, from, to, error) : NULL;
    for (gsize i = 0; piece && i < G_N_ELEMENTS(mitres); i++) {
        if (mitre_reach(pen, &mitres[i])) {
            g_autoptr(PfShape) whole = piece;
            piece = pf_shape_trim(whole, &mitres[i], pen->run->cancellable, error);
        }
    }
    move(pen, pf_frame_at(pf_vec_scale(pen->heading, length)));
    pen->mitre = (PfFrame){end.origin, end.y, end.x, pf_vec_scale(end.z, -1)};
    return pf_shapes_add(pen->pieces, piece);
}

static gboolean bend(Pen *pen, PfVec toward, double radius, double angle, GError **error)
{
    PfVec axis = pf_vec_cross(pen->heading, toward);
    if (pf_vec_length(axis) < PF_TOLERANCE || angle <= 0 || angle >= 360)
        return pf_fail(
            error, PF_ERROR_GEOMETRY,
            "a bend turns by less than 360 deg, to one side of the way that it is going");
    axis = pf_vec_unit(axis);
    PfFrame section = {pen->at, pf_vec_cross(axis, pen->heading), axis, pen->heading};
    PfVec centre = pf_vec_along(pen->at, section.x, radius);
    g_autoptr(PfShape) region = carried_region(pen, error);
    PfBox box;
    if (!region || !pf_shape_bounds_in(region, &section, &box, error))
        return FALSE;
    if (box.max.x > radius + PF_TOLERANCE)
        return pf_fail(
            error, PF_ERROR_GEOMETRY,
            "the bend is too tight for the sketch; its radius is to the sketch's middle");
    move(pen, pf_frame_rotate(centre, axis, angle));
    return pf_shapes_add(pen->pieces, pf_shape_revolve(region, centre, axis, angle, error));
}

/* Returns zero unless a direction is next. */
static PfVec take_way(PfArguments *arguments)
{
    int way = pf_arguments_choice(
        arguments, (const char *[]){"left", "right", "front", "back", "down", "up", NULL});
    return way < 0 ? (PfVec){0} : pf_vec_scale(pf_vec_axis(way / 2), way % 2 ? 1 : -1);
}

static gboolean follow_bends(Pen *pen, PfArguments *arguments, GError **error)
{
    gboolean ok = TRUE;
    while (ok && pf_arguments_mode(arguments) < 0) {
        if (pf_arguments_choice(arguments, (const char *[]){"bend", "straight", NULL})) {
            ok = go_straight(pen, pf_arguments_value(arguments), (PfFrame){0}, error);
            continue;
        }
        PfVec toward = take_way(arguments);
        double radius = pf_arguments_value(arguments);
        ok = bend(pen, toward, radius,
                  pf_arguments_at(arguments, PF_SLOT_ANGLE) ? pf_arguments_value(arguments) : 90,
                  error);
    }
    return ok;
}

/* Returns each leg as the step from one corner to the next. */
static GArray *take_legs(PfVec at, PfArguments *arguments)
{
    GArray *legs = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (;;) {
        PfVec leg = take_way(arguments);
        if (pf_vec_length(leg))
            leg = pf_vec_scale(leg, pf_arguments_value(arguments));
        else if (pf_arguments_label(arguments, "to"))
            leg = pf_vec_sub(pf_arguments_point(arguments, 3), at);
        else
            return legs;
        at = pf_vec_along(at, leg, 1);
        if (pf_vec_length(leg) > PF_TOLERANCE)
            g_array_append_val(legs, leg);
    }
}

/* Turns the sketch where it is, to face @way. */
static void face_way(Pen *pen, PfVec way)
{
    PfVec axis = pf_vec_cross(pen->heading, way);
    if (pf_vec_length(axis) > PF_TOLERANCE)
        move(pen, pf_frame_rotate(pen->at, pf_vec_unit(axis), angle_between(pen->heading, way)));
    pen->heading = way;
}

/* Goes to the corner that is @length ahead, and round it to face @onward. Gives how much of the
 * next leg that took. */
static gboolean turn_corner(Pen *pen, double length, PfVec onward, double radius, double *taken,
                            GError **error)
{
    PfVec axis = pf_vec_cross(pen->heading, onward);
    gboolean turns = pf_vec_length(axis) > PF_TOLERANCE;
    double angle = angle_between(pen->heading, onward);
    *taken = radius * tan(angle / DEGREES / 2);
    if ((!turns && angle > 90) || length - *taken < -PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "the path doubles back, or a leg is too short for its bends");
    PfFrame mitre = {pf_vec_along(pen->at, pen->heading, length)};
    if (turns && !radius) {
        mitre.z = pf_vec_scale(pf_vec_unit(pf_vec_along(pen->heading, onward, 1)), -1);
        mitre.x = pf_vec_unit(axis);
        mitre.y = pf_vec_cross(mitre.z, mitre.x);
    }
    if (length - *taken > PF_TOLERANCE && !go_straight(pen, length - *taken, mitre, error))
        return FALSE;
    if (turns && radius)
        return bend(pen, onward, radius, angle, error);
    face_way(pen, onward);
    return TRUE;
}

static gboolean follow_legs(Pen *pen, const GArray *legs, double radius, GError **error)
{
    const PfVec *leg = (const PfVec *)legs->data;
    double taken = 0;
    for (guint i = 0; i < legs->len; i++)
        if (!turn_corner(pen, pf_vec_length(leg[i]) - taken,
                         pf_vec_unit(leg[MIN(i + 1, legs->len - 1)]), radius, &taken, error))
            return FALSE;
    return TRUE;
}

/* An end that is square to the axes has the usual x and y; any other keeps the sketch's. */
static gboolean record_end(const Pen *pen, gboolean last, GError **error)
{
    PfFeature *feature = &pen->run->stage->feature;
    PfSite site = {pen->heading, .turn = PF_NO_TURN, .turned = !pf_vec_on_axis(pen->heading),
                   .hollow = last && feature->mode == PF_MODE_CUT};
    if (site.turned) {
        PfVec x = pf_frame_direction(&pen->motion, pen->sheet->frame.x);
        site.turn = (PfFrame){{0}, x, pf_vec_cross(pen->heading, x), pen->heading};
        site.outward = pf_vec_axis(2);
    }
    site.outward = (PfVec){round(site.outward.x), round(site.outward.y), round(site.outward.z)};
    site.outward = pf_vec_scale(site.outward, last && !site.hollow ? 1 : -1);
    g_autoptr(PfShape) region = carried_region(pen, error);
    if (!region || !pf_shape_bounds_in(region, &site.turn, &site.box, error))
        return FALSE;
    g_array_append_val(feature->ends, site);
    return TRUE;
}

static gboolean sweep_on(PfRun *run, const PfSheet *sheet, PfArguments arguments, GError **error)
{
    g_autoptr(GPtrArray) pieces = pf_shapes_new();
    PfVec middle = pf_frame_point(&sheet->frame, pf_vec_middle(sheet->drawn.min, sheet->drawn.max));
    Pen pen = {run,
               sheet,
               PF_NO_TURN,
               pf_stage_true_centre(run->stage, middle, sheet->frame.z),
               sheet->forward,
               .pieces = pieces};
    gboolean by_legs = !g_str_equal(arguments.next->word, "straight") &&
                       !g_str_equal(arguments.next->word, "bend");
    g_autoptr(GArray) legs = take_legs(pen.at, &arguments);
    if (by_legs && !legs->len)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the path has no length");
    if (by_legs)
        face_way(&pen, pf_vec_unit(g_array_index(legs, PfVec, 0)));
    double radius = pf_arguments_label(&arguments, "rounded") ? pf_arguments_value(&arguments) : 0;
    if (!record_end(&pen, FALSE, error) ||
        !(by_legs ? follow_legs(&pen, legs, radius, error)
                  : follow_bends(&pen, &arguments, error)) ||
        !record_end(&pen, TRUE, error))
        return FALSE;
    g_autoptr(PfShape) first = g_ptr_array_steal_index(pieces, 0);
    return pf_feature_add(
        &run->stage->feature,
        pieces->len ? pf_shape_boolean(PF_BOOLEAN_JOIN, first, pieces, run->cancellable, error)
                    : pf_shape_ref(first),
        &sheet->turn);
}

gboolean pf_run_sweep(PfRun *run, PfArguments *arguments, GError **error)
{
    for (guint i = 0; i < run->sheets->len; i++)
        if (!sweep_on(run, pf_run_sheet(run, i), *arguments, error))
            return FALSE;
    return pf_run_apply(run, run->stage->feature.tools, error);
}
