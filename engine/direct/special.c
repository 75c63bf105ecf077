/* Faces that touch as they meet, so that their curves cannot be followed, but are known. */
#include "engine/brep/chart.h"
#include "engine/brep/make.h"
#include "engine/brep/meet.h"
#include "engine/direct/section.h"

/* Cylinders of one size whose axes cross meet in two ellipses, as the pipes of a tee do. */
static gboolean add_mitres(const PfSurface *a, const PfSurface *b, GArray *curves)
{
    PfTrack first = {PF_TRACK_LINE, a->frame.origin, a->frame.z},
            second = {PF_TRACK_LINE, b->frame.origin, b->frame.z};
    PfVec centre;
    if (a->kind != PF_SURFACE_CYLINDER || b->kind != PF_SURFACE_CYLINDER ||
        fabs(a->radius - b->radius) > PF_SAME_DISTANCE ||
        !pf_tracks_meet_near(&first, &second, first.origin, &centre))
        return FALSE;
    PfVec touch = pf_vec_along(centre, pf_vec_unit(pf_vec_cross(first.x, second.x)), a->radius);
    for (int sign = -1; sign <= 1; sign += 2) {
        PfTrack ellipse = pf_track_slant(a, pf_vec_unit(pf_vec_along(first.x, second.x, sign)),
                                         touch, first.x, touch);
        g_array_append_val(curves, ellipse);
    }
    return TRUE;
}

/* Whether @face is wholly on the side of @plane's XY that its z points away from. */
static gboolean is_behind(PfFace *face, const PfFrame *plane)
{
    g_autoptr(PfShape) alone = pf_shape_new(FALSE);
    pf_shape_add(alone, face);
    PfFrame back = pf_frame_invert(plane);
    g_autoptr(PfShape) moved = pf_shape_move(alone, &back);
    return moved->box.max.z < PF_SAME_DISTANCE;
}

/* Where a turned face stops, the other may go on from it, as a pipe does from a bend. If the plane
 * through the axis there has one on each side, they can meet only along edges in that plane. */
static gboolean add_butt(PfFace *turned, PfFace *other, int end, GArray *curves)
{
    const PfFrame *frame = &turned->surface.frame;
    pf_face_chart(turned);
    PfBox range = turned->cache.range;
    double u = end ? range.max.x : range.min.x;
    PfFrame plane = pf_frame_about(
        frame->origin,
        pf_vec_scale(pf_frame_direction(frame, pf_vec(-sin(u), cos(u), 0)), end ? -1 : 1));
    if (range.max.x - range.min.x > G_PI + PF_SAME_ANGLE || !is_behind(other, &plane))
        return FALSE;
    PF_FOR_EACH_USE (use, turned) {
        PfTrack track = use->edge->track;
        double away = 0;
        for (int i = 0; i < 3; i++) {
            PfVec point = pf_track_point(&track, pf_track_split(&track, i, 3));
            away += fabs(pf_vec_dot(pf_vec_sub(point, plane.origin), plane.z)) +
                    fabs(pf_surface_distance(&other->surface, point));
        }
        track.to = track.from + PF_TURN;
        if (away < PF_SAME_DISTANCE && pf_track_is_simple(&track))
            g_array_append_val(curves, track);
    }
    return TRUE;
}

gboolean pf_faces_touch_along(PfFace *a, PfFace *b, GArray *curves)
{
    for (int i = 0; i < 4; i++) {
        PfFace *turned = i / 2 ? b : a;
        if (turned->surface.kind != PF_SURFACE_PLANE &&
            add_butt(turned, i / 2 ? a : b, i % 2, curves))
            return TRUE;
    }
    return add_mitres(&a->surface, &b->surface, curves);
}
