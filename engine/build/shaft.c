/* Grooves, keyways and flats: what is cut into the round side of a shaft or a bore. */
#include "engine/build/select.h"
#include "engine/plan/standards.h"
#include "engine/sketch/shapes.h"

/* One round side, and where along it the cuts go. */
typedef struct {
    PfRun *run;
    const PfSheet *sheet;
    const PfBarrel *barrel;
    PfVec along;        /* its axis, in the sheet's own x and y */
    PfBox edges;        /* of the side, as far as the part goes */
    GPtrArray *cutters; /* the tools, run on past the surface */
} Side;

/* A flat-bottomed cut. With no @length, it runs the whole side. */
typedef struct {
    double width, depth, length;
} Seat;

typedef gboolean CutFunc(const Side *side, PfArguments arguments, GError **error);

static gboolean find_side(PfRun *run, const PfSheet *sheet, Side *side, GError **error)
{
    const PfBarrel *barrel = &sheet->barrel;
    PfBox part;
    if (!barrel->radius || pf_box_is_empty(sheet->edges))
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "%s needs an untilted sketch on the round side of a step, such as "
                       "shaft.right or bore.right",
                       run->command->operation->name);
    if (!pf_sheet_part_bounds(run, sheet, &part, error))
        return FALSE;
    gboolean level = fabs(pf_vec_dot(barrel->axis, sheet->frame.x)) > 0.5;
    PfBox own = sheet->edges;
    PfBox edges = {{fmax(own.min.x, part.min.x), fmax(own.min.y, part.min.y)},
                   {fmin(own.max.x, part.max.x), fmin(own.max.y, part.max.y)}};
    *side = (Side){run, sheet, barrel, pf_vec_axis(!level), edges, side->cutters};
    return TRUE;
}

static gboolean cut_sides(PfRun *run, CutFunc *cut, const PfArguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) cutters = pf_shapes_new();
    for (guint i = 0; i < run->sheets->len; i++) {
        Side side = {.cutters = cutters};
        if (!find_side(run, pf_run_sheet(run, i), &side, error) || !cut(&side, *arguments, error))
            return FALSE;
    }
    return pf_run_apply(run, cutters->len ? cutters : run->stage->feature.tools, error);
}

/* Takes the placing clauses for @outline, whose x is the axis. Returns for each copy a frame on
 * the axis, with x along it and z toward the side. */
static GArray *place_along(const Side *side, const PfOutline *outline, PfArguments *clauses,
                           GError **error)
{
    const PfFrame *sheet = &side->sheet->frame;
    PfFrame turn = pf_frame_turn(2, 90 * side->along.y);
    g_autoptr(PfOutline) footprint = pf_outline_new();
    PfBox box = pf_outline_bounds(outline, &turn);
    pf_outline_ellipse(footprint, box.max.x - box.min.x, box.max.y - box.min.y);
    footprint->position = pf_vec_middle(side->edges.min, side->edges.max);
    PfGuide guide = pf_sheet_guide(side->run, side->sheet, side->edges);
    g_autoptr(GArray) copies = pf_outline_place(footprint, &guide, clauses, error);
    PfVec axis = pf_frame_direction(sheet, side->along);
    PfVec radial = pf_vec_scale(sheet->z, side->barrel->hollow ? -1 : 1);
    for (guint i = 0; copies && i < copies->len; i++) {
        PfFrame *copy = &g_array_index(copies, PfFrame, i);
        PfVec aside = pf_vec_cross(pf_vec_sub(copy->origin, footprint->position), side->along);
        if (fabs(aside.z) > PF_TOLERANCE) {
            g_set_error(error, PF_ERROR, PF_ERROR_GEOMETRY,
                        "it can be placed only along the axis, which runs from %s in this sketch",
                        side->along.y ? "bottom to top" : "left to right");
            return NULL;
        }
        PfVec place = pf_vec_sub(pf_frame_point(sheet, copy->origin), side->barrel->centre);
        *copy = (PfFrame){pf_vec_along(side->barrel->centre, axis, pf_vec_dot(place, axis)), axis,
                          pf_vec_cross(radial, axis), radial};
    }
    if (copies)
        g_array_append_val(side->run->stage->copies, copies->len);
    return g_steal_pointer(&copies);
}

static gboolean cut_groove(const Side *side, PfArguments arguments, GError **error)
{
    double radius = side->barrel->radius, sign = side->barrel->hollow ? -1 : 1;
    g_autoptr(PfOutline) profile = pf_outline_new();
    if (!pf_outline_cut(profile, &arguments, sign * radius, sign / 2, error))
        return FALSE;
    if (radius + sign * pf_outline_bounds(profile, &PF_NO_TURN).min.y < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the groove would cut the shaft in two");
    g_autoptr(GArray) places = place_along(side, profile, &arguments, error);
    for (guint i = 0; places && i < places->len; i++) {
        const PfFrame *at = &g_array_index(places, PfFrame, i);
        PfVec up = pf_vec_scale(at->z, sign);
        PfFrame plane = {pf_vec_along(at->origin, at->z, radius), at->x, up,
                         pf_vec_cross(at->x, up)};
        g_autoptr(PfShape) face = pf_shape_face(&plane, &PF_NO_TURN, profile->curves, NULL, error);
        if (!face || !pf_feature_add(&side->run->stage->feature,
                                     pf_shape_revolve(face, at->origin, at->x, 360, error),
                                     &side->sheet->turn))
            return FALSE;
    }
    return places != NULL;
}

gboolean pf_run_groove(PfRun *run, PfArguments *arguments, GError **error)
{
    if (pf_run_sheet(run, 0)->barrel.radius)
        pf_run_set_direction(run, pf_run_sheet(run, 0)->barrel.axis);
    return cut_sides(run, cut_groove, arguments, error);
}

/* Takes the length, if there is one, and draws the seat along x. */
static gboolean draw_seat(const Side *side, PfArguments *arguments, Seat *seat, PfOutline *outline,
                          GError **error)
{
    double radius = side->barrel->radius;
    seat->length = pf_arguments_at(arguments, PF_SLOT_SIZE)
                       ? pf_arguments_value(arguments)
                       : pf_vec_dot(pf_vec_sub(side->edges.max, side->edges.min), side->along);
    if (seat->depth < PF_TOLERANCE ||
        (!side->barrel->hollow && seat->depth > 2 * radius - PF_TOLERANCE))
        return pf_fail(error, PF_ERROR_GEOMETRY, "the cut must go into the side, and not through");
    if (pf_arguments_label(arguments, "round"))
        return pf_outline_slot(outline, seat->length - seat->width, seat->width, error);
    pf_outline_rectangle(outline, (PfVec){seat->length / 2, seat->width / 2});
    return TRUE;
}

/* @toward is 1 for the side that the sketch is on, and -1 for the other. */
static gboolean add_seat(const Side *side, const PfOutline *outline, const PfFrame *at,
                         double depth, int toward, GError **error)
{
    double radius = side->barrel->radius;
    gboolean hollow = side->barrel->hollow;
    PfVec out = pf_vec_scale(at->z, toward);
    PfVec floor = pf_vec_scale(out, hollow ? radius + depth : radius - depth);
    PfVec mouth = pf_vec_scale(out, hollow ? 0 : radius);
    g_autoptr(PfShape) face = pf_shape_face(at, &PF_NO_TURN, outline->curves, NULL, error);
    PfFrame half_turn = pf_frame_rotate((PfVec){0}, at->x, toward < 0 ? 180 : 0);
    PfFrame turn = pf_frame_compose(&half_turn, &side->sheet->turn);
    return face &&
           pf_feature_add(&side->run->stage->feature, pf_shape_extrude(face, mouth, floor, error),
                          &turn) &&
           pf_shapes_add(side->cutters,
                         pf_shape_extrude(face, pf_vec_along(mouth, out, hollow ? 0 : PF_OVERRUN),
                                          floor, error));
}

static gboolean cut_seats(const Side *side, PfArguments *arguments, Seat seat, gboolean both,
                          GError **error)
{
    g_autoptr(PfOutline) outline = pf_outline_new();
    if (!draw_seat(side, arguments, &seat, outline, error))
        return FALSE;
    g_autoptr(GArray) places = place_along(side, outline, arguments, error);
    for (guint i = 0; places && i < places->len; i++) {
        const PfFrame *at = &g_array_index(places, PfFrame, i);
        if (!add_seat(side, outline, at, seat.depth, 1, error) ||
            (both && !add_seat(side, outline, at, seat.depth, -1, error)))
            return FALSE;
    }
    return places != NULL;
}

static gboolean cut_keyway(const Side *side, PfArguments arguments, GError **error)
{
    double radius = side->barrel->radius;
    Seat seat = {0};
    if (pf_arguments_label(&arguments, "standard")) {
        const PfKey *key = pf_key_find(2 * radius);
        if (!key)
            return pf_fail(error, PF_ERROR_GEOMETRY,
                           "standard keys are for Ø6 to Ø130 mm; give the width and the depth");
        seat = (Seat){key->width, side->barrel->hollow ? key->bore_depth : key->shaft_depth};
    } else {
        seat.width = pf_arguments_value(&arguments);
        gboolean outward = side->barrel->hollow && pf_arguments_at(&arguments, PF_SLOT_LABEL);
        seat.depth = pf_arguments_flat_depth(&arguments, radius) * (outward ? -1 : 1);
    }
    if (seat.width >= 2 * radius)
        return pf_fail(error, PF_ERROR_GEOMETRY, "a keyway must be narrower than the diameter");
    return cut_seats(side, &arguments, seat, FALSE, error);
}

static gboolean cut_flats(const Side *side, PfArguments arguments, GError **error)
{
    double radius = side->barrel->radius;
    gboolean both = side->run->command->operation->run == pf_run_flats;
    if (side->barrel->hollow)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "a bore gets its flat when it is cut, as in “circle bore flat across size”");
    Seat seat = {2 * radius, both ? radius - pf_arguments_value(&arguments) / 2
                                  : pf_arguments_flat_depth(&arguments, radius)};
    return cut_seats(side, &arguments, seat, both, error);
}

gboolean pf_run_keyway(PfRun *run, PfArguments *arguments, GError **error)
{
    return cut_sides(run, cut_keyway, arguments, error);
}

gboolean pf_run_flat(PfRun *run, PfArguments *arguments, GError **error)
{
    return cut_sides(run, cut_flats, arguments, error);
}

gboolean pf_run_flats(PfRun *run, PfArguments *arguments, GError **error)
{
    return cut_sides(run, cut_flats, arguments, error);
}
