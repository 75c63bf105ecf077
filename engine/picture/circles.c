/* Recognises rings and grids among fitted circles. */
#include "engine/picture/circles.h"

static PfVec place_of(const PfPrisms *prisms, int stroke)
{
    return pf_vec(prisms->strokes[stroke].x, prisms->strokes[stroke].y, 0);
}

GArray *pf_circles_list(const PfPrisms *prisms, double tolerance)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(PfCircles));
    gboolean taken[PF_MAX_STROKES] = {0};
    for (int index = 0; index < prisms->n_prisms; index++) {
        int end = prisms->prisms[index].first + prisms->prisms[index].count;
        for (int first = prisms->prisms[index].first; first < end; first++) {
            PfCircles circles = {index};
            double radius = prisms->strokes[first].radius;
            for (int i = first; radius > 0 && !taken[first] && i < end; i++)
                if (!taken[i] && prisms->strokes[i].radius > 0 &&
                    fabs(prisms->strokes[i].radius - radius) < tolerance)
                    circles.strokes[circles.count++] = i;
            for (int i = 0; i < circles.count; i++)
                taken[circles.strokes[i]] = TRUE;
            if (circles.count > 1)
                g_array_append_val(list, circles);
        }
    }
    return list;
}

static PfVec centre_of(const PfPrisms *prisms, const PfCircles *circles, int about)
{
    const PfPrism *prism = &prisms->prisms[circles->prism];
    PfBox box = pf_prisms_stroke_bounds(prisms, prism->first, prism->first + prism->count);
    return about < 0 ? pf_vec_middle(box.min, box.max) : place_of(prisms, about);
}

static double degrees_of(PfVec way)
{
    return atan2(way.y, way.x) * 180 / G_PI;
}

PfVec pf_ring_nearest(const PfPrisms *prisms, const PfCircles *circles, const PfRing *ring,
                      PfVec point)
{
    PfVec centre = centre_of(prisms, circles, ring->about);
    double pitch = 360.0 / ring->count;
    double steps = round((degrees_of(pf_vec_sub(point, centre)) - ring->start) / pitch);
    return pf_vec_along(centre, pf_vec_polar(1, ring->start + steps * pitch), ring->radius);
}

/* Sets the radius and the start that suit the ring's centre and count. */
static gboolean fit_ring(const PfPrisms *prisms, const PfCircles *circles, double tolerance,
                         PfRing *ring)
{
    PfVec centre = centre_of(prisms, circles, ring->about), phase = {0};
    for (int i = 0; i < circles->count; i++) {
        PfVec out = pf_vec_sub(place_of(prisms, circles->strokes[i]), centre);
        ring->radius += pf_vec_length(out) / circles->count;
        phase = pf_vec_along(phase, pf_vec_polar(1, degrees_of(out) * ring->count), 1);
    }
    ring->start = degrees_of(phase) / ring->count;
    for (int i = 0; i < circles->count; i++) {
        PfVec place = place_of(prisms, circles->strokes[i]);
        if (pf_vec_length(pf_vec_sub(pf_ring_nearest(prisms, circles, ring, place), place)) >
            tolerance)
            return FALSE;
    }
    return ring->radius > prisms->strokes[circles->strokes[0]].radius;
}

gboolean pf_circles_find_ring(const PfPrisms *prisms, const PfCircles *circles, double tolerance,
                              PfRing *ring)
{
    int axis = prisms->prisms[circles->prism].axis;
    for (int count = circles->count; count < 2 * circles->count; count++) {
        for (const PfPrism *prism = prisms->prisms; prism < prisms->prisms + prisms->n_prisms;
             prism++)
            for (int i = prism->first; prism->axis == axis && i < prism->first + prism->count;
                 i++) {
                *ring = (PfRing){i, .count = count};
                if (prisms->strokes[i].radius > 0 && fit_ring(prisms, circles, tolerance, ring))
                    return TRUE;
            }
        *ring = (PfRing){-1, .count = count};
        if (fit_ring(prisms, circles, tolerance, ring))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_near_any(const GArray *places, PfVec point, double tolerance)
{
    for (guint i = 0; i < places->len; i++)
        if (pf_vec_length(pf_vec_sub(g_array_index(places, PfVec, i), point)) < 2 * tolerance)
            return TRUE;
    return FALSE;
}

GArray *pf_circles_list_gaps(const PfPrisms *prisms, const PfCircles *circles, double tolerance)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(PfVec));
    int count = circles->count;
    for (int i = 0; i < count; i++)
        g_array_append_vals(places, (PfVec[]){place_of(prisms, circles->strokes[i])}, 1);
    PfRing ring;
    gboolean round = pf_circles_find_ring(prisms, circles, tolerance, &ring);
    for (int i = 0; i < (round ? ring.count : count * count); i++) {
        PfVec place =
            round ? pf_vec_along(centre_of(prisms, circles, ring.about),
                                 pf_vec_polar(1, ring.start + 360.0 * i / ring.count), ring.radius)
                  : pf_vec(g_array_index(places, PfVec, i % count).x,
                           g_array_index(places, PfVec, i / count).y, 0);
        if (!is_near_any(places, place, tolerance))
            g_array_append_val(places, place);
    }
    g_array_remove_range(places, 0, count);
    /* Any circles stand on the grid of their own coordinates, if it may be half empty. */
    return g_array_set_size(places, round || 2 * (int)places->len <= count ? places->len : 0);
}
