/* Where an edge passes through a face's surface. */
#include "engine/direct/section.h"

/* An edge that meets the surface at less than this sine is taken to graze it. */
#define LEAST_SINE 1e-3
#define MAX_STRETCHES 4000
#define MAX_DEPTH 24
#define HALVINGS 52

typedef struct {
    const PfTrack *track;
    const PfSurface *surface;
    PfFace *face;
    GArray *points;
    int n_stretches;
    gboolean unsure;
} Pierce;

static double height_at(const Pierce *pierce, double t)
{
    return pf_surface_distance(pierce->surface, pf_track_point(pierce->track, t));
}

/* Whether the stretch is short and steep enough to cross at most once. */
static gboolean only_climbs(const Pierce *pierce, double from, double to, PfBall ball)
{
    const PfSurface *surface = pierce->surface;
    double least = INFINITY, most = -INFINITY;
    for (int i = 0; i < 3; i++) {
        double t = from + (to - from) * i / 2;
        double sine = pf_vec_dot(pf_track_direction(pierce->track, t),
                                 pf_surface_normal(surface, pf_track_point(pierce->track, t)));
        least = fmin(least, sine);
        most = fmax(most, sine);
    }
    return fmax(least, -most) > most - least + LEAST_SINE &&
           ball.radius < pf_surface_least_radius(surface, ball.centre) / 4;
}

static void add_root(Pierce *pierce, double from, double to)
{
    double first = height_at(pierce, from), last = height_at(pierce, to);
    if (from == pierce->track->from && pf_is_nothing(first, &pierce->unsure))
        to = from;
    else if (to == pierce->track->to && pf_is_nothing(last, &pierce->unsure))
        from = to;
    else if (first * last > 0)
        return;
    for (int i = 0; i < HALVINGS && from < to; i++) {
        double middle = (from + to) / 2;
        *(height_at(pierce, middle) * first > 0 ? &from : &to) = middle;
    }
    PfVec point = pf_track_point(pierce->track, to);
    g_array_append_val(pierce->points, point);
}

static void search(Pierce *pierce, double from, double to, int depth)
{
    PfBall ball = pf_track_ball(pierce->track, from, to);
    if (pierce->unsure || (pierce->face ? pf_face_clears(pierce->face, ball)
                                        : pf_surface_clears(pierce->surface, ball)))
        return;
    if (only_climbs(pierce, from, to, ball)) {
        add_root(pierce, from, to);
        return;
    }
    pierce->unsure = depth == MAX_DEPTH || ++pierce->n_stretches > MAX_STRETCHES;
    search(pierce, from, (from + to) / 2, depth + 1);
    search(pierce, (from + to) / 2, to, depth + 1);
}

gboolean pf_edge_pierce(const PfEdge *edge, const PfSurface *surface, PfFace *face, GArray *points)
{
    const PfTrack *track = &edge->track;
    Pierce pierce = {track, surface, face, points};
    guint n_before = points->len;
    int n = track->kind == PF_TRACK_LINE ? 1 : PF_N_STRETCHES;
    for (int i = 0; i < n; i++)
        search(&pierce, pf_track_split(track, i, n), pf_track_split(track, i + 1, n), 0);
    return !pierce.unsure && (points->len == n_before || !edge->tolerance);
}
