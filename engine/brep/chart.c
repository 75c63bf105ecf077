/* A face laid out flat in its surface's u and v. */
#include "engine/brep/chart.h"

#include "engine/kernel/foreign.h"

/* A curve that is no line or arc is charted by this many chords. */
#define N_CHORDS 32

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

/* Follows @use from @ends[0], and sets @ends[1]. Returns the area that it sweeps about @hub. */
static double chart_use(const PfSurface *surface, const PfUse *use, PfVec hub, PfVec ends[2])
{
    /* Steps of under half a turn cannot be mistaken for steps the other way. */
    PfTrackKind kind = use->edge->track.kind;
    int n = kind == PF_TRACK_LINE ? 1 : kind == PF_TRACK_CIRCLE ? 3 : N_CHORDS;
    PfVec places[N_CHORDS + 1] = {ends[0]};
    double area = 0;
    for (int i = 1; i <= n; i++) {
        places[i] = pf_surface_place(
            surface, i < n ? use_point(use, (double)i / n) : pf_use_vertex(use, 1)->point,
            places[i - 1]);
        area += pf_vec_cross(pf_vec_sub(places[i - 1], hub), pf_vec_sub(places[i], hub)).z / 2;
    }
    ends[1] = places[n];
    /* pf_use_place() takes angles to be within half a turn of the straight way between the ends. */
    for (int i = 1; i < n; i++) {
        PfVec detour = pf_vec_sub(
            places[i], pf_vec_along(ends[0], pf_vec_sub(ends[1], ends[0]), (double)i / n));
        if (fmax(fabs(detour.x), surface->kind == PF_SURFACE_TORUS ? fabs(detour.y) : 0) >
            0.9 * G_PI)
            return NAN;
    }
    return area;
}

double pf_loop_chart(const PfSurface *surface, const PfLoop *loop, PfVec *places)
{
    double area = 0;
    places[0] = begin_use(surface, loop->uses, (PfVec){0});
    for (guint i = 0; i < loop->n_uses; i++) {
        PfVec *ends = &places[2 * i];
        area += chart_use(surface, &loop->uses[i], places[0], ends);
        PfVec next = begin_use(surface, &loop->uses[(i + 1) % loop->n_uses], ends[1]);
        area += pf_vec_cross(pf_vec_sub(ends[1], places[0]), pf_vec_sub(next, places[0])).z / 2;
        if (i + 1 < loop->n_uses)
            ends[2] = next;
        else if (pf_distance(next, places[0]) > 1)
            return NAN;
    }
    return surface->reversed ? -area : area;
}

double pf_loop_charted_area(const PfSurface *surface, const PfLoop *loop)
{
    if (surface->kind == PF_SURFACE_PLANE)
        return pf_vec_dot(loop->area, pf_surface_normal(surface, loop->box.min));
    g_autofree PfVec *places = g_new0(PfVec, 2 * loop->n_uses);
    return pf_loop_chart(surface, loop, places);
}

static PfBox add_to_range(PfBox range, const PfFace *face, const PfUse *use, const PfVec *ends)
{
    const PfTrack *track = &use->edge->track;
    for (int i = 1; i < N_CHORDS && !pf_track_is_simple(track); i++)
        range =
            pf_box_add(range, pf_use_place(face, use, ends, pf_track_split(track, i, N_CHORDS)));
    return pf_box_add(pf_box_add(range, ends[0]), ends[1]);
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
                                                pf_face_chart_middle(face)),
                               *places);
        for (guint j = 0; j < loop->n_uses; j++, places += 2) {
            places[0] = pf_vec_along(places[0], shift, 1);
            places[1] = pf_vec_along(places[1], shift, 1);
            cache->range = add_to_range(cache->range, face, &loop->uses[j], places);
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
