/* A face laid out flat in its surface's u and v. */
#include "engine/brep/chart.h"

#include "engine/brep/tree.h"
#include "engine/kernel/foreign.h"

/* A face gets a tree of its loops once this many of each make that worth while. */
#define MANY_LOOPS 32
#define MANY_SEARCHES 32
/* A polyline stands in for a curve to this part of its size. */
#define POLYLINE_SLACK 1e-3

static PfVec use_point(const PfUse *use, double fraction)
{
    double from = pf_use_parameter(use, 0);
    return pf_track_point(&use->edge->track, from + fraction * (pf_use_parameter(use, 1) - from));
}

/* Where @use begins, after a use that stopped at @here. Across a pole the loop keeps the face on
 * its left, which says which way u goes. */
static PfVec begin_use(const PfSurface *surface, const PfUse *use, PfVec here)
{
    PfVec point = pf_use_vertex(use, 0)->point, start = pf_surface_place(surface, point, here);
    if (!pf_surface_at_pole(surface, point))
        return start;
    PfVec onward = pf_surface_place(surface, use_point(use, 0.25), start);
    double way = (onward.y > start.y) != surface->reversed ? 1 : -1;
    start.x = pf_angle_near(onward.x, here.x + way * (G_PI + PF_CLEAR_ANGLE));
    return start;
}

double pf_loop_chart(const PfSurface *surface, const PfLoop *loop, PfVec *places)
{
    PfVec here = {0};
    for (guint i = 0; i < loop->n_uses; i++) {
        const PfUse *use = &loop->uses[i];
        places[2 * i] = here = begin_use(surface, use, here);
        /* Steps of under half a turn cannot be mistaken for steps the other way. */
        int steps = use->edge->track.kind == PF_TRACK_LINE ? 1 : 3;
        for (int step = 1; step < steps; step++)
            here = pf_surface_place(surface, use_point(use, (double)step / steps), here);
        places[2 * i + 1] = here = pf_surface_place(surface, pf_use_vertex(use, 1)->point, here);
    }
    if (pf_distance(begin_use(surface, loop->uses, here), places[0]) > 1)
        return NAN;
    double area = 0;
    for (guint i = 1; i + 1 < 2 * loop->n_uses; i++)
        area +=
            pf_vec_cross(pf_vec_sub(places[i], places[0]), pf_vec_sub(places[i + 1], places[0])).z /
            2;
    return surface->reversed ? -area : area;
}

double pf_loop_charted_area(const PfSurface *surface, const PfLoop *loop)
{
    if (surface->kind == PF_SURFACE_PLANE)
        return pf_vec_dot(loop->area, pf_surface_normal(surface, loop->box.min));
    g_autofree PfVec *places = g_new0(PfVec, 2 * loop->n_uses);
    return pf_loop_chart(surface, loop, places);
}

static PfVec middle_of_range(const PfFace *face)
{
    return pf_vec_middle(face->cache.range.min, face->cache.range.max);
}

const PfVec *pf_face_chart(PfFace *face)
{
    PfFaceCache *cache = &face->cache;
    if (cache->places)
        return cache->places;
    guint n = 1;
    for (guint i = 0; i < face->loops->len; i++)
        n += 2 * pf_face_loop(face, i)->n_uses;
    PfVec *places = cache->places = g_new0(PfVec, n);
    cache->range = pf_box_empty();
    for (guint i = 0; i < face->loops->len; i++) {
        const PfLoop *loop = pf_face_loop(face, i);
        pf_loop_chart(&face->surface, loop, places);
        PfVec shift = {0};
        if (i)
            shift = pf_vec_sub(pf_surface_place(&face->surface, pf_use_vertex(loop->uses, 0)->point,
                                                middle_of_range(face)),
                               *places);
        for (guint j = 0; j < 2 * loop->n_uses; j++, places++) {
            *places = pf_vec_along(*places, shift, 1);
            cache->range = pf_box_add(cache->range, *places);
        }
    }
    return cache->places;
}

PfVec pf_use_place(const PfFace *face, const PfUse *use, const PfVec *ends, double t)
{
    if (face->foreign)
        return pf_foreign_curve(use->trace, t, NULL);
    double from = pf_use_parameter(use, 0),
           fraction = (t - from) / (pf_use_parameter(use, 1) - from);
    PfVec place = pf_vec_along(ends[0], pf_vec_sub(ends[1], ends[0]), fraction);
    return pf_track_is_simple(&use->edge->track)
               ? place
               : pf_surface_place(&face->surface, pf_track_point(&use->edge->track, t), place);
}

PfVec pf_face_point(const PfFace *face, PfVec place, PfVec *du, PfVec *dv)
{
    return face->foreign ? pf_foreign_surface(face->foreign, place, du, dv)
                         : pf_surface_point(&face->surface, place, du, dv);
}

PfVec pf_use_normal(const PfFace *face, const PfUse *use, double t)
{
    if (!face->foreign)
        return pf_surface_normal(&face->surface, pf_track_point(&use->edge->track, t));
    PfVec du, dv;
    pf_face_point(face, pf_foreign_curve(use->trace, t, NULL), &du, &dv);
    return pf_vec_scale(pf_vec_unit(pf_vec_cross(du, dv)),
                        pf_foreign_reversed(face->foreign) ? -1 : 1);
}

double pf_edge_slack(const PfEdge *edge)
{
    return POLYLINE_SLACK * pf_box_diagonal(edge->box);
}

void pf_edge_polyline(const PfEdge *edge, GArray *points)
{
    g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(double));
    pf_track_divide(&edge->track, pf_edge_slack(edge) / 2, G_PI, parameters);
    for (guint i = 0; i < parameters->len; i++) {
        PfVec point = !i ? edge->ends[0]->point
                      : i + 1 == parameters->len
                          ? edge->ends[1]->point
                          : pf_track_point(&edge->track, g_array_index(parameters, double, i));
        g_array_append_val(points, point);
    }
}

void pf_face_find_loops(PfFace *face, const PfBox *box, GArray *found)
{
    guint n = face->loops->len;
    if (!face->cache.loops && n > MANY_LOOPS && ++face->cache.n_searches > MANY_SEARCHES) {
        PfBox *boxes = g_new(PfBox, n);
        for (guint i = 0; i < n; i++)
            boxes[i] = pf_face_loop(face, i)->box;
        face->cache.loops = pf_tree_new(boxes, n);
    }
    if (face->cache.loops) {
        pf_tree_find(face->cache.loops, box, found);
        return;
    }
    g_array_set_size(found, 0);
    for (guint i = 0; i < n; i++)
        if (pf_boxes_touch(&pf_face_loop(face, i)->box, box))
            g_array_append_val(found, i);
}

/* Whether a segment crosses the ray from the origin along x. */
static gboolean crosses_ray(PfVec a, PfVec b)
{
    return (a.y > 0) != (b.y > 0) && a.x - a.y * (b.x - a.x) / (b.y - a.y) > 0;
}

static PfVec flatten(const PfFrame *plane, PfVec v)
{
    return pf_vec(pf_vec_dot(v, plane->x), pf_vec_dot(v, plane->y), 0);
}

/* The same for an arc, which is taken in stretches that only rise or only fall. */
static gboolean arc_crosses_ray(const PfFrame *plane, const PfEdge *edge, PfVec point)
{
    const PfTrack *track = &edge->track;
    PfTrack flat = {track->kind, flatten(plane, pf_vec_sub(track->origin, point)),
                    flatten(plane, track->x), flatten(plane, track->y)};
    double top = atan2(flat.y.y, flat.x.y), reach = hypot(flat.x.y, flat.y.y);
    double swing = acos(CLAMP(-flat.origin.y / reach, -1, 1));
    gboolean odd = FALSE, above = flatten(plane, pf_vec_sub(edge->ends[0]->point, point)).y > 0;
    for (int half = floor((track->from - top) / G_PI);; half++) {
        gboolean rising = half & 1, last = top + (half + 1) * G_PI >= track->to;
        double end = last ? flatten(plane, pf_vec_sub(edge->ends[1]->point, point)).y
                          : flat.origin.y + (rising ? reach : -reach);
        if ((end > 0) != above)
            odd ^= pf_track_point(&flat, rising ? top - swing : top + swing).x > 0;
        above = end > 0;
        if (last)
            return odd;
    }
}

static gboolean edge_crosses_ray(const PfFrame *plane, const PfEdge *edge, PfVec point)
{
    if (edge->track.kind == PF_TRACK_LINE)
        return crosses_ray(flatten(plane, pf_vec_sub(edge->ends[0]->point, point)),
                           flatten(plane, pf_vec_sub(edge->ends[1]->point, point)));
    if (edge->track.kind != PF_TRACK_FREE)
        return arc_crosses_ray(plane, edge, point);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfVec));
    pf_edge_polyline(edge, points);
    const PfVec *p = (const PfVec *)points->data;
    gboolean odd = FALSE;
    for (guint i = 1; i < points->len; i++)
        odd ^= crosses_ray(flatten(plane, pf_vec_sub(p[i - 1], point)),
                           flatten(plane, pf_vec_sub(p[i], point)));
    return odd;
}

gboolean pf_loop_surrounds(const PfFrame *plane, const PfLoop *loop, PfVec point)
{
    gboolean odd = FALSE;
    for (guint i = 0; i < loop->n_uses; i++)
        odd ^= edge_crosses_ray(plane, loop->uses[i].edge, point);
    return odd;
}

static gboolean chart_contains(PfFace *face, PfVec point)
{
    const int curved_steps = 64;
    const PfVec *ends = pf_face_chart(face);
    PfVec place = pf_surface_place(&face->surface, point, middle_of_range(face));
    gboolean odd = FALSE;
    for (guint i = 0; i < face->loops->len; i++) {
        const PfLoop *loop = pf_face_loop(face, i);
        PfVec last = pf_vec_sub(ends[2 * loop->n_uses - 1], place);
        for (const PfUse *use = loop->uses; use < loop->uses + loop->n_uses; use++, ends += 2) {
            int steps = pf_track_is_simple(&use->edge->track) ? 1 : curved_steps;
            double from = pf_use_parameter(use, 0), span = pf_use_parameter(use, 1) - from;
            for (int step = 0; step <= steps; step++) {
                PfVec next = pf_vec_sub(
                    step % steps ? pf_use_place(face, use, ends, from + span * step / steps)
                                 : ends[step > 0],
                    place);
                odd ^= crosses_ray(last, next);
                last = next;
            }
        }
    }
    return odd;
}

gboolean pf_face_contains(PfFace *face, PfVec point)
{
    if (face->surface.kind != PF_SURFACE_PLANE)
        return chart_contains(face, point);
    if (face->loops->len == 1)
        return pf_loop_surrounds(&face->surface.frame, pf_face_loop(face, 0), point);
    g_autoptr(GArray) found = pf_indices_new();
    pf_face_find_loops(face, &(PfBox){point, point}, found);
    gboolean odd = FALSE;
    for (guint i = 0; i < found->len; i++)
        odd ^=
            pf_loop_surrounds(&face->surface.frame, pf_face_loop(face, pf_index(found, i)), point);
    return odd;
}

static double loop_distance(const PfLoop *loop, PfVec point)
{
    double nearest = INFINITY;
    for (guint i = 0; i < loop->n_uses; i++) {
        const PfEdge *edge = loop->uses[i].edge;
        if (!pf_box_holds(&edge->box, point) || !pf_track_is_simple(&edge->track))
            continue;
        double distance = pf_track_distance(&edge->track, point);
        if (distance < PF_CLEAR_DISTANCE && pf_track_spans(&edge->track, point, PF_SAME_DISTANCE))
            nearest = fmin(nearest, distance);
    }
    return nearest;
}

double pf_face_edge_distance(PfFace *face, PfVec point)
{
    if (face->loops->len == 1)
        return loop_distance(pf_face_loop(face, 0), point);
    g_autoptr(GArray) found = pf_indices_new();
    pf_face_find_loops(face, &(PfBox){point, point}, found);
    double nearest = INFINITY;
    for (guint i = 0; i < found->len; i++)
        nearest = fmin(nearest, loop_distance(pf_face_loop(face, pf_index(found, i)), point));
    return nearest;
}

PfBox pf_face_bulge(PfFace *face)
{
    const PfSurface *surface = &face->surface;
    PfBox box = pf_box_empty();
    for (int side = 0; side < 6; side++) {
        PfVec direction = pf_vec_scale(pf_vec_axis(side / 2), side % 2 ? 1 : -1);
        PfVec radial = pf_across(direction, surface->frame.z);
        /* Along the axis a whole circle is furthest, so any point of it in the face will do. */
        if (pf_vec_length(radial) < PF_CLEAR_ANGLE) {
            pf_face_chart(face);
            double u = middle_of_range(face).x;
            radial = pf_frame_direction(&surface->frame, pf_vec(cos(u), sin(u), 0));
        }
        PfVec point =
            pf_vec_along(pf_vec_along(surface->frame.origin, pf_vec_unit(radial), surface->radius),
                         direction, surface->minor);
        if (!pf_surface_at_pole(surface, point) && chart_contains(face, point))
            box = pf_box_add(box, point);
    }
    return box;
}
