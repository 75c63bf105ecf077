/* Whether a point is in a solid, by counting the faces that a ray from it crosses. */
#include "engine/brep/chart.h"
#include "engine/brep/tree.h"
#include "engine/direct/fragments.h"

/* A march along the ray never steps less than this part of a face's size. */
#define LEAST_STEP 1e-4
#define HALVINGS 60

/* Narrows @ray to where it is in @box, with room to spare. */
static gboolean clip_to_box(PfTrack *ray, const PfBox *box)
{
    for (int i = 0; i < 3; i++) {
        PfVec axis = pf_vec_axis(i);
        double rate = pf_vec_dot(ray->x, axis), start = pf_vec_dot(ray->origin, axis);
        ray->from =
            fmax(ray->from, (pf_vec_dot(box->min, axis) - PF_CLEAR_DISTANCE - start) / rate);
        ray->to = fmin(ray->to, (pf_vec_dot(box->max, axis) + PF_CLEAR_DISTANCE - start) / rate);
    }
    return ray->from < ray->to;
}

static double height_at(const PfSurface *surface, const PfTrack *ray, double t)
{
    return pf_surface_distance(surface, pf_track_point(ray, t));
}

static PfVec find_crossing(const PfSurface *surface, const PfTrack *ray, double from, double to)
{
    gboolean above = height_at(surface, ray, from) > 0;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (from + to) / 2;
        *((height_at(surface, ray, middle) > 0) == above ? &from : &to) = middle;
    }
    return pf_track_point(ray, from);
}

/* Returns the number of crossings, or -1 if one is too close to call. */
static int count_crossings(PfFace *face, PfTrack ray)
{
    const PfSurface *surface = &face->surface;
    if (!clip_to_box(&ray, &face->box))
        return 0;
    if (surface->kind == PF_SURFACE_FREE)
        return -1;
    double least =
        surface->kind == PF_SURFACE_PLANE ? INFINITY : LEAST_STEP * pf_box_diagonal(face->box);
    double t = ray.from, height = height_at(surface, &ray, t);
    if (t == 0 && fabs(height) < PF_CLEAR_DISTANCE &&
        (face->foreign || isfinite(pf_face_edge_distance(face, ray.origin, PF_CLEAR_DISTANCE)) ||
         pf_face_contains(face, ray.origin)))
        return -1;
    int n = 0;
    while (t < ray.to) {
        double next = fmin(t + fmax(fabs(height), least), ray.to),
               next_height = height_at(surface, &ray, next);
        if ((height > 0) != (next_height > 0)) {
            PfVec point = find_crossing(surface, &ray, t, next);
            if (face->foreign || isfinite(pf_face_edge_distance(face, point, PF_CLEAR_DISTANCE)))
                return -1;
            n += pf_face_contains(face, point);
        }
        t = next;
        height = next_height;
    }
    return n;
}

PfPlace pf_solid_place(const PfShape *solid, const PfTree *tree, PfVec point)
{
    /* Out by the shortest way, askew so as to run along nothing that a designer would draw. */
    PfVec axis = pf_vec_axis(pf_vec_greatest(pf_vec_sub(solid->box.min, solid->box.max)));
    PfTrack ray = {PF_TRACK_LINE, point,
                   pf_vec_unit(pf_vec_along(pf_vec(0.1372, 0.0893, 0.1118), axis, 1)),
                   .to = INFINITY};
    if (!pf_box_holds(&solid->box, point) || !clip_to_box(&ray, &solid->box))
        return PF_PLACE_OUTSIDE;
    PfBox reach = pf_track_bounds(&ray);
    g_autoptr(GArray) found = pf_indices_new();
    pf_tree_find(tree, &reach, found);
    int total = 0;
    for (guint i = 0; i < found->len; i++) {
        int n = count_crossings(pf_shape_face_at(solid, pf_index(found, i)), ray);
        if (n < 0)
            return PF_PLACE_UNKNOWN;
        total += n;
    }
    return total % 2 ? PF_PLACE_INSIDE : PF_PLACE_OUTSIDE;
}
