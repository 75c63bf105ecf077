/* Whether a point is in a face, and how near it is to the face's edges. */
#include "engine/brep/chart.h"
#include "engine/brep/tree.h"

/* A face gets a tree of its loops once this many of each make that worth while. */
#define MANY_LOOPS 32
#define MANY_SEARCHES 32
#define MAX_HALVINGS 24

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

/* One use of a face, seen from a point of the surface. */
typedef struct {
    const PfFace *face;
    PfVec point, place;
    const PfUse *use;
    const PfVec *ends; /* in the chart, unless the face is flat */
} View;

typedef struct {
    double t;
    PfVec point;
    PfVec seen; /* its place, from that of the view */
} Sample;

static Sample sample_at(const View *view, double t)
{
    const PfEdge *edge = view->use->edge;
    int end = t == edge->track.to;
    gboolean at_end = end || t == edge->track.from;
    PfVec point = at_end ? edge->ends[end]->point : pf_track_point(&edge->track, t);
    if (!view->ends)
        return (Sample){t, point,
                        flatten(&view->face->surface.frame, pf_vec_sub(point, view->point))};
    PfVec place = at_end ? view->ends[end != view->use->reversed]
                         : pf_use_place(view->face, view->use, view->ends, t);
    return (Sample){t, point, pf_vec_sub(place, view->place)};
}

/* A chord stands in for a stretch of any curve that the point is well away from. */
static gboolean stretch_crosses_ray(const View *view, Sample a, Sample b, int depth)
{
    if (depth == MAX_HALVINGS ||
        pf_distance(view->point, pf_vec_middle(a.point, b.point)) > pf_distance(a.point, b.point))
        return crosses_ray(a.seen, b.seen);
    Sample middle = sample_at(view, (a.t + b.t) / 2);
    return stretch_crosses_ray(view, a, middle, depth + 1) !=
           stretch_crosses_ray(view, middle, b, depth + 1);
}

static gboolean use_crosses_ray(const View *view)
{
    const PfTrack *track = &view->use->edge->track;
    if (!view->ends && (track->kind == PF_TRACK_CIRCLE || track->kind == PF_TRACK_ELLIPSE))
        return arc_crosses_ray(&view->face->surface.frame, view->use->edge, view->point);
    Sample last = sample_at(view, track->from);
    if (pf_track_is_simple(track))
        return crosses_ray(last.seen, sample_at(view, track->to).seen);
    gboolean odd = FALSE;
    for (int i = 1; i <= PF_N_STRETCHES; i++) {
        Sample next = sample_at(view, pf_track_split(track, i, PF_N_STRETCHES));
        odd ^= stretch_crosses_ray(view, last, next, 0);
        last = next;
    }
    return odd;
}

static gboolean loop_surrounds(View view, const PfLoop *loop, const PfVec *chart)
{
    gboolean odd = FALSE;
    for (guint i = 0; i < loop->n_uses; i++) {
        view.use = &loop->uses[i];
        view.ends = chart ? &chart[2 * i] : NULL;
        odd ^= use_crosses_ray(&view);
        if (chart)
            odd ^= crosses_ray(pf_vec_sub(view.ends[1], view.place),
                               pf_vec_sub(chart[2 * ((i + 1) % loop->n_uses)], view.place));
    }
    return odd;
}

gboolean pf_face_contains(PfFace *face, PfVec point)
{
    View view = {face, point};
    gboolean odd = FALSE;
    if (face->surface.kind != PF_SURFACE_PLANE) {
        const PfVec *chart = pf_face_chart(face);
        view.place = pf_surface_place(&face->surface, point, pf_face_chart_middle(face));
        for (guint i = 0; i < face->loops->len; chart += 2 * pf_face_loop(face, i++)->n_uses)
            odd ^= loop_surrounds(view, pf_face_loop(face, i), chart);
        return odd;
    }
    if (face->loops->len == 1)
        return loop_surrounds(view, pf_face_loop(face, 0), NULL);
    g_autoptr(GArray) found = pf_indices_new();
    pf_face_find_loops(face, &(PfBox){point, point}, found);
    for (guint i = 0; i < found->len; i++)
        odd ^= loop_surrounds(view, pf_face_loop(face, pf_index(found, i)), NULL);
    return odd;
}

GPtrArray *pf_face_find_edges(PfFace *face, const PfBox *box)
{
    GPtrArray *edges = g_ptr_array_new();
    g_autoptr(GArray) found = pf_indices_new();
    pf_face_find_loops(face, box, found);
    for (guint i = 0; i < found->len; i++) {
        const PfLoop *loop = pf_face_loop(face, pf_index(found, i));
        for (guint j = 0; j < loop->n_uses; j++)
            if (pf_boxes_touch(&loop->uses[j].edge->box, box))
                g_ptr_array_add(edges, loop->uses[j].edge);
    }
    return edges;
}

double pf_face_edge_distance(PfFace *face, PfVec point, double within)
{
    PfBox box = pf_box_around(point, within);
    g_autoptr(GPtrArray) edges = pf_face_find_edges(face, &box);
    double nearest = INFINITY;
    for (guint i = 0; i < edges->len; i++)
        nearest = fmin(nearest, pf_track_gap(&((PfEdge *)edges->pdata[i])->track, point, NULL));
    return nearest < within ? nearest : INFINITY;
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
            double u = pf_face_chart_middle(face).x;
            radial = pf_frame_direction(&surface->frame, pf_vec(cos(u), sin(u), 0));
        }
        PfVec point =
            pf_vec_along(pf_vec_along(surface->frame.origin, pf_vec_unit(radial), surface->radius),
                         direction, surface->minor);
        if (!pf_surface_at_pole(surface, point) && pf_face_contains(face, point))
            box = pf_box_add(box, point);
    }
    return box;
}
