/* Follows the curve where two faces cross, from each point where an edge of one pierces the other.
 */
#include "engine/brep/chart.h"
#include "engine/brep/meet.h"
#include "engine/direct/section.h"

/* The spline stays this close to both surfaces, in mm. */
#define SPLINE_ERROR 3e-9
#define LEAST_SINE 0.02
#define MAX_STEPS 2000

typedef struct {
    PfFace *faces[2];
    const PfSurface *surfaces[2];
    GArray *cuts;  /* PfVec */
    GArray *knots; /* PfKnot, along one curve */
    GArray
        *balls; /* PfBall, in each of which the faces meet in one of the curves and nowhere else */
} March;

/* Fills in the knot at a point of both surfaces, and gives how far round it they meet only once:
 * as far as their normals are sure to differ. */
static gboolean describe(const March *march, PfKnot *knot, double *reach)
{
    const PfSurface *a = march->surfaces[0], *b = march->surfaces[1];
    PfVec point = knot->point, na = pf_surface_normal(a, point), nb = pf_surface_normal(b, point);
    double sine = pf_vec_length(pf_vec_cross(na, nb)), cosine = pf_vec_dot(na, nb);
    knot->direction = pf_vec_unit(pf_vec_cross(na, nb));
    double ka = pf_surface_curvature(a, point, knot->direction),
           kb = pf_surface_curvature(b, point, knot->direction);
    knot->bend = pf_vec_scale(
        pf_vec_along(pf_vec_scale(na, ka - cosine * kb), nb, kb - cosine * ka), 1 / (sine * sine));
    *reach = sine * fmin(pf_surface_least_radius(a, point), pf_surface_least_radius(b, point)) / 4;
    return sine > LEAST_SINE && *reach > PF_CLEAR_DISTANCE;
}

static PfVec interpolate(const PfKnot *a, const PfKnot *b, double part)
{
    return pf_span_point(a, b, a->t + part * (b->t - a->t), NULL);
}

static void measure_span(const PfKnot *from, PfKnot *to)
{
    double chord = pf_distance(from->point, to->point);
    double turn =
        chord * chord * (pf_vec_dot(from->bend, from->bend) + pf_vec_dot(to->bend, to->bend)) / 2;
    to->t = from->t + chord * (1 + turn / 24 + 3 * turn * turn / 640);
}

static gboolean span_fits(const March *march, const PfKnot *from, const PfKnot *to)
{
    for (int i = 0; i < 6; i++)
        if (!(fabs(pf_surface_distance(march->surfaces[i % 2],
                                       interpolate(from, to, 0.3 + 0.1 * (i - i % 2)))) <
              SPLINE_ERROR))
            return FALSE;
    return TRUE;
}

static const PfVec *find_cut_ahead(const March *march, const PfKnot *knot, double within)
{
    const PfVec *best = NULL;
    for (guint i = 0; i < march->cuts->len; i++) {
        const PfVec *cut = &g_array_index(march->cuts, PfVec, i);
        if (pf_distance(*cut, knot->point) < within &&
            pf_vec_dot(pf_vec_sub(*cut, knot->point), knot->direction) > PF_SAME_DISTANCE) {
            within = pf_distance(*cut, knot->point);
            best = cut;
        }
    }
    return best;
}

static gboolean is_in_both(const March *march, PfVec point)
{
    return pf_face_contains(march->faces[0], point) && pf_face_contains(march->faces[1], point);
}

/* Lists the knots from @start to the next cut, or none if that way leads out of a face. */
static gboolean follow(March *march, PfVec start)
{
    PfKnot knot = {start};
    PfBall ball = {start};
    if (!describe(march, &knot, &ball.radius))
        return FALSE;
    g_array_append_val(march->balls, ball);
    g_array_append_vals(g_array_set_size(march->knots, 0), &knot, 1);
    double step = ball.radius;
    for (int i = 0; i < MAX_STEPS; i++) {
        const PfVec *cut = find_cut_ahead(march, &knot, 1.25 * step);
        PfKnot next = {cut ? *cut
                           : pf_vec_along(pf_vec_along(knot.point, knot.direction, step), knot.bend,
                                          step * step / 2)};
        gboolean found = (cut || pf_surfaces_settle(march->surfaces, 2, &next.point)) &&
                         describe(march, &next, &ball.radius);
        measure_span(&knot, &next);
        if (!found || !span_fits(march, &knot, &next)) {
            step *= 0.6;
            continue;
        }
        if (march->knots->len == 1 && !is_in_both(march, interpolate(&knot, &next, 0.5)))
            return TRUE;
        ball.centre = next.point;
        g_array_append_val(march->balls, ball);
        g_array_append_val(march->knots, next);
        if (cut)
            return TRUE;
        knot = next;
        step = fmin(1.15 * step, ball.radius);
    }
    return FALSE;
}

/* A line or an arc must be made as one, which OpenCASCADE can do. */
static gboolean is_simple(const GArray *list)
{
    const PfKnot *knots = (const PfKnot *)list->data;
    for (guint i = 1; i < list->len; i++)
        if (pf_distance(pf_vec_cross(knots[i].direction, knots[i].bend),
                        pf_vec_cross(knots->direction, knots->bend)) > PF_SAME_ANGLE)
            return FALSE;
    return TRUE;
}

/* Steps are short so as to miss no other curve. The spline needs fewer of them. */
static GArray *thin_out(const March *march)
{
    const PfKnot *knots = (const PfKnot *)march->knots->data, *last = knots + march->knots->len - 1;
    GArray *kept = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(PfKnot)), knots, 1);
    for (const PfKnot *from = knots, *to = from + 1; to <= last; from = to++) {
        while (to < last && span_fits(march, from, to + 1))
            to++;
        g_array_append_vals(kept, to, 1);
    }
    return kept;
}

static gboolean add_track(const March *march, GArray *tracks)
{
    const PfKnot *first = (const PfKnot *)march->knots->data, *last = first + march->knots->len - 1;
    int flat = march->surfaces[1]->kind == PF_SURFACE_PLANE;
    const PfSurface *plane = march->surfaces[flat], *other = march->surfaces[!flat];
    PfTrack track = {PF_TRACK_FREE, .to = last->t};
    if (plane->kind == PF_SURFACE_PLANE && other->kind == PF_SURFACE_CYLINDER)
        track = pf_track_slant(other, plane->frame.z, first->point, first->direction, last->point);
    else if (!is_simple(march->knots))
        track.knots = thin_out(march);
    g_array_append_val(tracks, track);
    return track.kind != PF_TRACK_FREE || track.knots;
}

static gboolean list_cuts(March *march)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (int side = 0; side < 2; side++) {
        g_autoptr(GPtrArray) edges =
            pf_face_find_edges(march->faces[side], &march->faces[!side]->box);
        for (guint i = 0; i < edges->len; i++)
            if (!pf_edge_pierce(edges->pdata[i], march->surfaces[!side], march->faces[!side],
                                points))
                return FALSE;
    }
    gboolean unsure = FALSE;
    for (guint i = 0; i < points->len; i++) {
        gboolean known = FALSE;
        for (guint j = 0; j < march->cuts->len; j++)
            known |= pf_is_nothing(
                pf_distance(g_array_index(points, PfVec, i), g_array_index(march->cuts, PfVec, j)),
                &unsure);
        if (!known)
            g_array_append_val(march->cuts, g_array_index(points, PfVec, i));
    }
    return !unsure;
}

gboolean pf_faces_march(PfFace *a, PfFace *b, GArray *tracks)
{
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(PfVec));
    g_autoptr(GArray) knots = g_array_new(FALSE, FALSE, sizeof(PfKnot));
    g_autoptr(GArray) balls = g_array_new(FALSE, FALSE, sizeof(PfBall));
    March march = {{a, b}, {&a->surface, &b->surface}, cuts, knots, balls};
    if (!list_cuts(&march))
        return FALSE;
    for (guint i = 0; i < cuts->len; i++)
        if (!follow(&march, g_array_index(cuts, PfVec, i)) ||
            (knots->len > 1 && !add_track(&march, tracks)))
            return FALSE;
    /* A closed curve that meets no edge would have been missed. */
    return pf_faces_are_apart(a, b, balls);
}
