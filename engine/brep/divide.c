/* Dividing a track into spans to integrate, or into chords to draw. */
#include "engine/kernel/foreign.h"

/* A free curve is halved at most this many times, in case it has a cusp. */
#define MAX_HALVINGS 12
/* Even a coarse mesh turns no more than this between chords, in radians. */
#define WIDEST_CHORD (G_PI / 3)

static void append_even(const PfTrack *track, double longest, GArray *parameters)
{
    double span = track->to - track->from;
    guint n = MAX(1, ceil(span / longest - PF_CLEAR_ANGLE)), first = parameters->len;
    g_array_set_size(parameters, first + n + 1);
    for (guint i = 0; i <= n; i++)
        g_array_index(parameters, double, first + i) =
            i < n ? track->from + span * i / n : track->to;
}

void pf_track_breaks(const PfTrack *track, GArray *parameters)
{
    if (track->kind != PF_TRACK_FREE) {
        append_even(track, track->kind == PF_TRACK_LINE ? INFINITY : G_PI / 2, parameters);
        return;
    }
    g_array_append_val(parameters, track->from);
    if (track->foreign)
        pf_foreign_knots(track->foreign, 0, track->from, track->to, parameters);
    for (guint i = 0; track->knots && i < track->knots->len; i++) {
        double t = g_array_index(track->knots, PfKnot, i).t;
        if (t > track->from && t < track->to)
            g_array_append_val(parameters, t);
    }
    g_array_append_val(parameters, track->to);
}

static gboolean chord_fits(const PfTrack *track, double from, double to, double deflection,
                           double radians)
{
    PfTrack chord = pf_track_line(pf_track_point(track, from), pf_track_point(track, to));
    if (!(chord.to > 0))
        return FALSE;
    for (int i = 1; i < 4; i++) {
        double t = from + (to - from) * i / 4;
        /* A quarter of the way along, an arc is at a quarter of its whole turn to its chord. */
        if (pf_track_distance(&chord, pf_track_point(track, t)) > deflection ||
            pf_vec_dot(pf_track_direction(track, t), chord.x) < cos(radians / 4))
            return FALSE;
    }
    return TRUE;
}

static void halve(const PfTrack *track, double from, double to, int depth, double deflection,
                  double radians, GArray *parameters)
{
    if (depth == MAX_HALVINGS || chord_fits(track, from, to, deflection, radians)) {
        g_array_append_val(parameters, to);
        return;
    }
    halve(track, from, (from + to) / 2, depth + 1, deflection, radians, parameters);
    halve(track, (from + to) / 2, to, depth + 1, deflection, radians, parameters);
}

void pf_track_divide(const PfTrack *track, double deflection, double radians, GArray *parameters)
{
    radians = fmin(radians, WIDEST_CHORD);
    if (track->kind == PF_TRACK_LINE) {
        append_even(track, INFINITY, parameters);
    } else if (track->kind == PF_TRACK_CIRCLE || track->kind == PF_TRACK_POINT) {
        append_even(track, fmin(radians, sqrt(8 * deflection / pf_track_speed(track))), parameters);
    } else {
        g_array_append_val(parameters, track->from);
        halve(track, track->from, track->to, 0, deflection, radians, parameters);
    }
}
