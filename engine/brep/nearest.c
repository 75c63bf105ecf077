/* How near a track comes to a point. */
#include "engine/brep/geometry.h"

#define NEWTON_STEPS 7

/* Slides @t along the curve toward the foot of @point. */
static double approach(const PfTrack *track, PfVec point, double t, double limit)
{
    for (int i = 0; i < NEWTON_STEPS; i++) {
        PfVec along = pf_track_derivative(track, t);
        double step = pf_vec_dot(pf_vec_sub(point, pf_track_point(track, t)), along) /
                      pf_vec_dot(along, along);
        t = fmax(track->from, fmin(track->to, t + CLAMP(step, -limit, limit)));
        limit *= 0.75;
    }
    return t;
}

static double find_nearest(const PfTrack *track, PfVec point)
{
    const int n = PF_N_STRETCHES;
    double gaps[PF_N_STRETCHES + 1], least = INFINITY, best = track->from;
    for (int i = 0; i <= n; i++)
        gaps[i] = pf_distance(point, pf_track_point(track, pf_track_split(track, i, n)));
    for (int i = 0; i <= n; i++) {
        if (gaps[i] > fmin(gaps[MAX(i - 1, 0)], gaps[MIN(i + 1, n)]))
            continue;
        double start = pf_track_split(track, i, n),
               t = approach(track, point, start, (track->to - track->from) / n / 2);
        double gap = pf_distance(point, pf_track_point(track, t));
        if (fmin(gap, gaps[i]) < least)
            best = gap < gaps[i] ? t : start;
        least = fmin(least, fmin(gap, gaps[i]));
    }
    return best;
}

double pf_track_gap(const PfTrack *track, PfVec point, double *t)
{
    double nearest = pf_track_is_simple(track)
                         ? fmax(track->from, fmin(track->to, pf_track_parameter(track, point)))
                         : find_nearest(track, point);
    if (t)
        *t = nearest;
    return pf_distance(point, pf_track_point(track, nearest));
}

PfBall pf_track_ball(const PfTrack *track, double from, double to)
{
    PfVec middle = pf_track_point(track, (from + to) / 2);
    return (PfBall){middle, PF_BALL_MARGIN * fmax(pf_distance(middle, pf_track_point(track, from)),
                                                  pf_distance(middle, pf_track_point(track, to)))};
}
