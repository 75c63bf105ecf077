/* Lays a dimension out as on a drawing: away from the part, with extension lines and arrows. */
#include "ui/dimension-figure.h"

#define STAND_OFF 30.0 /* logical pixels */
#define ARROW 9.0
#define CENTRED 0.01 /* view units */
#define CIRCLE_STROKES 64

static PfVec flatten(PfScene *scene, PfVec point)
{
    PfVec at = pf_scene_to_screen(scene, point);
    return pf_vec(at.x, at.y, 0);
}

static PfVec unit_or_right(PfVec v)
{
    return pf_vec_length(v) > PF_TOLERANCE ? pf_vec_unit(v) : pf_vec_axis(0);
}

static PfVec middle_of_part(PfScene *scene)
{
    graphene_point3d_t middle;
    graphene_box_get_center(&pf_selection_preview(pf_scene_selection(scene))->bounds, &middle);
    return pf_vec(middle.x, middle.y, middle.z);
}

/* Of the axes across the dimension, the one that best leads out of the part on the screen. */
static PfVec choose_side(PfScene *scene, const PfDimensionPlace *place)
{
    double step = pf_scene_camera(scene)->reach / pf_scene_pixels_per_unit(scene), most = -INFINITY;
    PfVec from = pf_vec_middle(place->ends[0], place->ends[1]), at = flatten(scene, from),
          best = {0};
    PfVec run = unit_or_right(pf_vec_sub(flatten(scene, pf_vec_along(from, place->way, step)), at));
    PfVec across = {run.y, -run.x}, apart = pf_vec_sub(place->ends[1], place->ends[0]);
    double out =
        copysign(1, pf_vec_dot(across, pf_vec_sub(at, flatten(scene, middle_of_part(scene)))));
    for (int i = 0; i < 6; i++) {
        PfVec axis = pf_vec_scale(pf_vec_axis(i / 2), i % 2 ? 1 : -1);
        PfVec side = pf_vec_along(axis, place->way, -pf_vec_dot(axis, place->way));
        double gain =
            out *
            pf_vec_dot(across, pf_vec_sub(flatten(scene, pf_vec_along(from, side, step)), at));
        /* Extension lines stay straight along the way that the two ends already lie apart. */
        gain *= fabs(pf_vec_dot(side, apart)) > PF_TOLERANCE ? 3 : 1;
        best = gain > most ? pf_vec_unit(side) : best;
        most = fmax(most, gain);
    }
    return best;
}

/* The way from @centre to the silhouette of a circle round @axis, on the side away from the part's
 * middle. Seen along the axis, it is @otherwise. */
static PfVec across_sight(PfScene *scene, PfVec axis, PfVec centre, PfVec otherwise)
{
    PfCameraAxes view = pf_camera_axes(pf_scene_camera(scene));
    PfVec way =
        pf_vec_cross(axis, pf_vec(view.toward_eye[0], view.toward_eye[1], view.toward_eye[2]));
    way = pf_vec_length(way) > 0.1 ? pf_vec_unit(way) : otherwise;
    double out = pf_vec_dot(way, pf_vec_sub(centre, middle_of_part(scene)));
    return pf_vec_scale(way, out < -CENTRED * pf_scene_camera(scene)->reach ? -1 : 1);
}

static void lay_out_linear(PfScene *scene, PfDimensionFigure *figure)
{
    PfDimensionPlace *place = &figure->place;
    PfVec side = choose_side(scene, place);
    if (place->girths[0] && place->girths[1])
        side = across_sight(scene, place->way, place->ends[0], side);
    for (int end = 0; end < 2; end++) {
        place->ends[end] = pf_vec_along(place->ends[end], side, place->girths[end]);
        figure->feet[end] = flatten(scene, place->ends[end]);
    }
    PfVec apart = pf_vec_sub(place->ends[1], place->ends[0]);
    double stand_off = STAND_OFF * pf_scene_camera(scene)->reach / pf_scene_pixels_per_unit(scene);
    PfVec start = pf_vec_along(place->ends[0], side, fmax(pf_vec_dot(apart, side), 0) + stand_off);
    figure->ends[0] = flatten(scene, start);
    figure->ends[1] =
        flatten(scene, pf_vec_along(start, place->way, pf_vec_dot(apart, place->way)));
    figure->root = figure->anchor = pf_vec_middle(figure->ends[0], figure->ends[1]);
    PfVec run = unit_or_right(pf_vec_sub(figure->ends[1], figure->ends[0])),
          across = {run.y, -run.x};
    figure->outward = pf_vec_scale(
        across, copysign(1, pf_vec_dot(across, pf_vec_sub(figure->ends[0], figure->feet[0]))));
}

static void turn_diameter(PfScene *scene, PfDimensionPlace *place)
{
    PfVec centre = pf_vec_middle(place->ends[0], place->ends[1]);
    double radius = pf_vec_length(pf_vec_sub(place->ends[1], centre));
    place->way = across_sight(scene, place->axis, centre, place->way);
    place->ends[0] = pf_vec_along(centre, place->way, -radius);
    place->ends[1] = pf_vec_along(centre, place->way, radius);
}

/* Near the eye, and for a distance also near the part's outline, so that its line falls outside. */
static double rate_place(PfScene *scene, const PfDimensionPlace *place, PfDimensionKind kind)
{
    PfVec middle = pf_vec_middle(place->ends[0], place->ends[1]);
    PfVec run =
        unit_or_right(pf_vec_sub(flatten(scene, place->ends[1]), flatten(scene, place->ends[0])));
    double aside = fabs(
        pf_vec_cross(run, pf_vec_sub(flatten(scene, middle), flatten(scene, middle_of_part(scene))))
            .z);
    return pf_scene_to_screen(scene, middle).z + (kind == PF_DIMENSION_LINEAR ? 2 * aside : 0);
}

PfDimensionFigure pf_dimension_figure(PfScene *scene, const PfDimension *dimension)
{
    PfDimensionFigure figure = {dimension->kind};
    double best = -INFINITY;
    for (const PfDimensionPlace *place = dimension->places;
         place < dimension->places + dimension->n_places; place++) {
        double merit = rate_place(scene, place, dimension->kind);
        figure.place = merit > best ? *place : figure.place;
        best = fmax(best, merit);
    }
    if (figure.kind == PF_DIMENSION_DIAMETER)
        turn_diameter(scene, &figure.place);
    for (int end = 0; end < 2; end++)
        figure.feet[end] = figure.ends[end] = flatten(scene, figure.place.ends[end]);
    if (figure.kind == PF_DIMENSION_LINEAR) {
        lay_out_linear(scene, &figure);
        return figure;
    }
    PfVec from =
        figure.kind == PF_DIMENSION_NOTE ? flatten(scene, middle_of_part(scene)) : figure.ends[0];
    figure.root = figure.ends[1];
    figure.outward = unit_or_right(pf_vec_sub(figure.root, from));
    figure.anchor = pf_vec_along(figure.root, figure.outward, STAND_OFF);
    return figure;
}

static void trace(cairo_t *cairo, PfVec from, PfVec to)
{
    cairo_move_to(cairo, from.x, from.y);
    cairo_line_to(cairo, to.x, to.y);
}

static void trace_arrow(cairo_t *cairo, PfVec tip, PfVec way)
{
    PfVec back = pf_vec_along(tip, way, -ARROW), across = {way.y, -way.x};
    trace(cairo, pf_vec_along(back, across, ARROW / 3), tip);
    trace(cairo, pf_vec_along(back, across, -ARROW / 3), tip);
    trace(cairo, pf_vec_along(back, way, -ARROW / 2), tip);
}

static void trace_circle(cairo_t *cairo, PfScene *scene, const PfDimensionPlace *place)
{
    PfVec centre = pf_vec_middle(place->ends[0], place->ends[1]);
    for (int i = 0; i < CIRCLE_STROKES; i += 2) {
        PfFrame from = pf_frame_rotate(centre, place->axis, 360.0 * i / CIRCLE_STROKES),
                to = pf_frame_rotate(centre, place->axis, 360.0 * (i + 1) / CIRCLE_STROKES);
        trace(cairo, flatten(scene, pf_frame_point(&from, place->ends[0])),
              flatten(scene, pf_frame_point(&to, place->ends[0])));
    }
}

void pf_dimension_figure_draw(const PfDimensionFigure *figure, PfScene *scene, cairo_t *cairo)
{
    PfVec run = pf_vec_sub(figure->ends[1], figure->ends[0]);
    /* Where there is no room between the ends, the arrows point in from outside. */
    PfVec way = figure->kind == PF_DIMENSION_NOTE ? figure->outward : unit_or_right(run);
    way = pf_vec_scale(way, pf_vec_length(run) < 3 * ARROW ? -1 : 1);
    for (int end = 0; end < 2; end++)
        trace(cairo, figure->feet[end], figure->ends[end]);
    trace(cairo, figure->ends[0], figure->ends[1]);
    trace(cairo, figure->root, figure->anchor);
    trace_arrow(cairo, figure->ends[1], way);
    if (figure->kind == PF_DIMENSION_LINEAR || figure->kind == PF_DIMENSION_DIAMETER)
        trace_arrow(cairo, figure->ends[0], pf_vec_scale(way, -1));
    if (figure->kind == PF_DIMENSION_DIAMETER)
        trace_circle(cairo, scene, &figure->place);

    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_source_rgba(cairo, 1, 1, 1, 0.75);
    cairo_set_line_width(cairo, 3.5);
    cairo_stroke_preserve(cairo);
    cairo_set_source_rgb(cairo, 0.78, 0.27, 0.0);
    cairo_set_line_width(cairo, 1.6);
    cairo_stroke(cairo);
}
