/* A solid's flat faces, with the curves that bound them. */
#include "engine/kernel/flats.h"

#include "engine/brep/measure.h"

static void add_edge(GArray *curves, const PfTrack *track, double deflection, double radians)
{
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(double));
    if (pf_track_is_simple(track))
        g_array_append_vals(stops, (double[]){track->from, track->to}, 2);
    else
        pf_track_divide(track, deflection, radians, stops);
    for (guint i = 1; i < stops->len; i++) {
        double from = g_array_index(stops, double, i - 1), to = g_array_index(stops, double, i);
        PfCurve curve = {track->kind == PF_TRACK_CIRCLE ? PF_CURVE_ARC : PF_CURVE_LINE,
                         pf_track_point(track, from), pf_track_point(track, (from + to) / 2),
                         pf_track_point(track, to)};
        g_array_append_val(curves, curve);
    }
}

static void flat_clear(gpointer flat)
{
    g_array_unref(((PfFlat *)flat)->curves);
}

GArray *pf_shape_flats(const PfShape *shape, double deflection, double radians, GError **error)
{
    GArray *flats = g_array_new(FALSE, FALSE, sizeof(PfFlat));
    g_array_set_clear_func(flats, flat_clear);
    for (guint i = 0; i < shape->faces->len; i++) {
        PfFace *face = pf_shape_face_at(shape, i);
        if (face->surface.kind != PF_SURFACE_PLANE)
            continue;
        PfVec origin = face->surface.frame.origin,
              normal = pf_surface_normal(&face->surface, origin);
        PfFlat flat = {i, normal, pf_vec_dot(origin, normal), pf_face_area(face),
                       g_array_new(FALSE, FALSE, sizeof(PfCurve))};
        PF_FOR_EACH_USE (use, face)
            add_edge(flat.curves, &use->edge->track, deflection, radians);
        g_array_append_val(flats, flat);
    }
    return flats;
}
