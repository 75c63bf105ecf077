/* Lines, circles, ellipses and free curves. */
#include "engine/kernel/foreign.h"

/* An extreme is found to this many bits of its span, which gives twice as many of its value. */
#define EXTREME_BITS 24

void pf_track_hold(const PfTrack *track)
{
    pf_foreign_ref(track->foreign);
    if (track->knots)
        g_array_ref(track->knots);
}

void pf_track_release(const PfTrack *track)
{
    pf_foreign_unref(track->foreign);
    if (track->knots)
        g_array_unref(track->knots);
}

static PfVec free_point(const PfTrack *track, double t, PfVec *derivative)
{
    return track->knots ? pf_spline_point(track->knots, t, derivative)
                        : pf_foreign_curve(track->foreign, t, derivative);
}

PfTrack pf_track_line(PfVec from, PfVec to)
{
    return (PfTrack){PF_TRACK_LINE, from, pf_vec_unit(pf_vec_sub(to, from)),
                     .to = pf_distance(from, to)};
}

PfTrack pf_track_arc(PfVec centre, PfVec axis, PfVec from, PfVec to)
{
    PfVec x = pf_vec_sub(from, centre);
    PfTrack arc = {PF_TRACK_CIRCLE, centre, x, pf_vec_cross(axis, x), 0, PF_TURN};
    if (pf_distance(from, to) > PF_SAME_DISTANCE)
        arc.to = pf_track_parameter(&arc, to);
    return arc;
}

PfTrack pf_track_short_arc(PfVec centre, PfVec from, PfVec to)
{
    return pf_track_arc(centre,
                        pf_vec_unit(pf_vec_cross(pf_vec_sub(from, centre), pf_vec_sub(to, centre))),
                        from, to);
}

PfVec pf_track_point(const PfTrack *track, double t)
{
    switch (track->kind) {
    case PF_TRACK_LINE:
        return pf_vec_along(track->origin, track->x, t);
    case PF_TRACK_FREE:
        return free_point(track, t, NULL);
    default:
        return pf_vec_along(pf_vec_along(track->origin, track->x, cos(t)), track->y, sin(t));
    }
}

PfVec pf_track_derivative(const PfTrack *track, double t)
{
    PfVec derivative = track->x;
    if (track->kind == PF_TRACK_FREE)
        free_point(track, t, &derivative);
    else if (track->kind != PF_TRACK_LINE)
        derivative = pf_vec_along(pf_vec_scale(track->y, cos(t)), track->x, -sin(t));
    return derivative;
}

PfVec pf_track_middle(const PfTrack *track)
{
    return pf_track_point(track, (track->from + track->to) / 2);
}

PfVec pf_track_direction(const PfTrack *track, double t)
{
    return pf_vec_unit(pf_track_derivative(track, t));
}

PfVec pf_track_axis(const PfTrack *track)
{
    return pf_vec_unit(pf_vec_cross(track->x, track->y));
}

double pf_track_parameter(const PfTrack *track, PfVec point)
{
    PfVec offset = pf_vec_sub(point, track->origin);
    if (track->kind == PF_TRACK_LINE)
        return pf_vec_dot(offset, track->x);
    return pf_angle_near(atan2(pf_vec_dot(offset, track->y) / pf_vec_dot(track->y, track->y),
                               pf_vec_dot(offset, track->x) / pf_vec_dot(track->x, track->x)),
                         (track->from + track->to) / 2);
}

double pf_track_distance(const PfTrack *track, PfVec point)
{
    PfVec offset = pf_vec_sub(point, track->origin);
    if (track->kind == PF_TRACK_LINE)
        return pf_vec_length(pf_across(offset, track->x));
    PfVec axis = pf_track_axis(track);
    return pf_vec_length(pf_vec(pf_vec_length(pf_across(offset, axis)) - pf_track_speed(track),
                                pf_vec_dot(offset, axis), 0));
}

gboolean pf_track_spans(const PfTrack *track, PfVec point, double margin)
{
    double t = pf_track_parameter(track, point), slack = margin / pf_track_speed(track);
    return t >= track->from - slack && t <= track->to + slack;
}

PfTrack pf_track_through(const PfTrack *track, PfVec point)
{
    PfTrack moved = *track;
    PfVec offset = pf_vec_sub(point, track->origin);
    if (track->kind == PF_TRACK_LINE) {
        moved.origin = pf_vec_along(track->origin, pf_across(offset, track->x), 1);
        return moved;
    }
    PfVec radial = pf_across(offset, pf_track_axis(track));
    double factor = pf_vec_length(radial) / pf_track_speed(track);
    moved.origin = pf_vec_sub(point, radial);
    moved.x = pf_vec_scale(track->x, factor);
    moved.y = pf_vec_scale(track->y, factor);
    return moved;
}

gboolean pf_track_trim(PfTrack *track, PfVec from, PfVec to)
{
    double start = pf_track_parameter(track, from), stop = pf_track_parameter(track, to);
    track->from = track->kind == PF_TRACK_LINE ? start : pf_angle_near(start, track->from);
    track->to = track->kind == PF_TRACK_LINE ? stop : pf_angle_near(stop, track->to);
    return (track->to - track->from) * pf_track_speed(track) > PF_CLEAR_DISTANCE &&
           pf_track_distance(track, from) + pf_track_distance(track, to) < PF_SAME_DISTANCE;
}

PfTrack pf_track_transform(const PfTrack *track, const PfFrame *frame)
{
    PfTrack moved = {track->kind,
                     pf_frame_point(frame, track->origin),
                     pf_frame_direction(frame, track->x),
                     pf_frame_direction(frame, track->y),
                     track->from,
                     track->to};
    moved.foreign = pf_foreign_move(track->foreign, frame);
    moved.knots = track->knots ? pf_spline_move(track->knots, frame) : NULL;
    if (track->kind == PF_TRACK_LINE) {
        double scale = pf_track_speed(&moved);
        moved.x = pf_vec_scale(moved.x, 1 / scale);
        moved.from *= scale;
        moved.to *= scale;
    }
    return moved;
}

/* The point between two parameters where a free curve turns back along @axis. */
static PfVec find_extreme(const PfTrack *track, PfVec axis, double from, double to)
{
    gboolean rising = pf_vec_dot(pf_track_derivative(track, from), axis) > 0;
    for (int i = 0; i < EXTREME_BITS; i++) {
        double middle = (from + to) / 2;
        *((pf_vec_dot(pf_track_derivative(track, middle), axis) > 0) == rising ? &from : &to) =
            middle;
    }
    return pf_track_point(track, from);
}

static PfBox free_bounds(const PfTrack *track)
{
    g_autoptr(GArray) breaks = g_array_new(FALSE, FALSE, sizeof(double));
    pf_track_breaks(track, breaks);
    PfBox box = pf_box_empty();
    PfVec last = {0}, along;
    for (guint i = 0; i < breaks->len; i++) {
        double t = g_array_index(breaks, double, i);
        box = pf_box_add(box, free_point(track, t, &along));
        for (int j = 0; j < 3; j++)
            if (pf_vec_dot(last, pf_vec_axis(j)) * pf_vec_dot(along, pf_vec_axis(j)) <
                -PF_SAME_ANGLE * PF_SAME_ANGLE)
                box = pf_box_add(box, find_extreme(track, pf_vec_axis(j),
                                                   g_array_index(breaks, double, i - 1), t));
        last = along;
    }
    return box;
}

PfBox pf_track_bounds(const PfTrack *track)
{
    if (track->kind == PF_TRACK_FREE)
        return free_bounds(track);
    PfVec start = pf_track_point(track, track->from);
    PfBox box = pf_box_add((PfBox){start, start}, pf_track_point(track, track->to));
    gboolean whole = track->to - track->from > PF_TURN - PF_SAME_ANGLE;
    for (int axis = 0; axis < 3 && track->kind != PF_TRACK_LINE; axis++) {
        PfVec along = pf_vec_axis(axis);
        double x = pf_vec_dot(track->x, along), y = pf_vec_dot(track->y, along);
        double reach = sqrt(x * x + y * y);
        for (int sign = -1; sign <= 1 && reach > 0; sign += 2) {
            PfVec extreme = pf_vec_along(pf_vec_along(track->origin, track->x, sign * x / reach),
                                         track->y, sign * y / reach);
            if (whole || pf_track_spans(track, extreme, 0))
                box = pf_box_add(box, extreme);
        }
    }
    return box;
}
