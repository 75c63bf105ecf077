/* Points and rays against prisms. */
#include "engine/picture/fit/bulk.h"

#define JUST_PAST 1e-7
#define NEAR_AN_END 1e-4
#define LEAST_LENGTH 5e-4
#define LEAST_AREA 2e-5

/* No corner of a drawn loop lies this way from another. */
static const PfVec ODD_WAY = {1, 0.0137035999};

static double cross(PfVec a, PfVec b)
{
    return a.x * b.y - a.y * b.x;
}

/* @point is on the arc's circle. */
static gboolean is_on_arc(const PfStrokeCurve *arc, PfVec point)
{
    return arc->sweep * cross(pf_vec_sub(arc->to, arc->from), pf_vec_sub(point, arc->from)) <= 0;
}

static inline int find_hits(const PfStrokeCurve *curve, PfVec origin, PfVec direction, double at[2])
{
    if (curve->sweep == 0) {
        PfVec from = pf_vec_sub(curve->from, origin), to = pf_vec_sub(curve->to, origin);
        double before = cross(direction, from), after = cross(direction, to);
        if ((before > 0) == (after > 0))
            return 0;
        at[0] = cross(from, to) / (after - before);
        return 1;
    }
    PfVec centre = pf_vec_sub(curve->centre, origin);
    double square = direction.x * direction.x + direction.y * direction.y;
    double miss = cross(direction, centre),
           room = curve->radius * curve->radius * square - miss * miss;
    if (room <= 0)
        return 0;
    int n = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        at[n] = (centre.x * direction.x + centre.y * direction.y + sign * sqrt(room)) / square;
        n += is_on_arc(curve, pf_vec_along(origin, direction, at[n]));
    }
    return n;
}

int pf_stroke_curve_hits(const PfStrokeCurve *curve, PfVec origin, PfVec direction, double at[2])
{
    return find_hits(curve, origin, direction, at);
}

PfVec pf_stroke_curve_normal(const PfStrokeCurve *curve, PfVec point)
{
    return pf_vec_unit(curve->sweep != 0
                           ? pf_vec_sub(point, curve->centre)
                           : pf_vec(curve->to.y - curve->from.y, curve->from.x - curve->to.x, 0));
}

static gboolean is_near_an_end(const PfStrokeCurve *curve, PfVec point)
{
    return curve->sweep != 2 * G_PI &&
           MIN(pf_vec_length(pf_vec_sub(point, curve->from)),
               pf_vec_length(pf_vec_sub(point, curve->to))) < NEAR_AN_END;
}

int pf_stroke_curves_cross(const PfStrokeCurve *a, const PfStrokeCurve *b, PfVec points[2])
{
    if (a->sweep != 0 && b->sweep == 0)
        return pf_stroke_curves_cross(b, a, points);
    PfVec origin = a->from, direction = pf_vec_sub(a->to, a->from);
    if (a->sweep != 0) { /* Two circles meet on their radical axis. */
        PfVec apart = pf_vec_sub(b->centre, a->centre);
        double square = pf_vec_dot(apart, apart);
        if (square < NEAR_AN_END * NEAR_AN_END)
            return 0;
        origin = pf_vec_along(a->centre, apart,
                              0.5 + (a->radius * a->radius - b->radius * b->radius) / (2 * square));
        direction = pf_vec(-apart.y, apart.x, 0);
    }
    double at[2];
    int n = 0;
    for (int i = 0, n_hits = find_hits(b, origin, direction, at); i < n_hits; i++) {
        points[n] = pf_vec_along(origin, direction, at[i]);
        n += (a->sweep != 0 ? is_on_arc(a, points[n]) : at[i] > 0 && at[i] < 1) &&
             !is_near_an_end(a, points[n]) && !is_near_an_end(b, points[n]);
    }
    return n;
}

void pf_bulk_init(PfBulk *bulk, const PfPrisms *prisms)
{
    bulk->prisms = prisms;
    for (int i = 0; i < prisms->n_strokes; i++)
        bulk->curves[i] = pf_prisms_curve(prisms, i);
    for (int i = 0; i < prisms->n_prisms; i++) {
        const PfPrism *prism = &prisms->prisms[i];
        bulk->boxes[i] = pf_prisms_stroke_bounds(prisms, prism->first, prism->first + prism->count);
        bulk->boxes[i].min.z = prism->from;
        bulk->boxes[i].max.z = prism->to;
    }
}

gboolean pf_bulk_prism_contains(const PfBulk *bulk, int index, PfVec point)
{
    const PfPrism *prism = &bulk->prisms->prisms[index];
    const PfBox *box = &bulk->boxes[index];
    PfVec p = pf_prism_local(prism->axis, point);
    if (p.z < box->min.z || p.z > box->max.z || p.x < box->min.x || p.x > box->max.x ||
        p.y < box->min.y || p.y > box->max.y)
        return FALSE;
    int crossings = 0;
    double at[2];
    for (int i = prism->first; i < prism->first + prism->count; i++)
        for (int k = find_hits(&bulk->curves[i], p, ODD_WAY, at); k--;)
            crossings += at[k] > 0;
    return crossings % 2;
}

gboolean pf_bulk_contains(const PfBulk *bulk, PfVec point)
{
    for (int i = bulk->prisms->n_prisms; i--;)
        if (pf_bulk_prism_contains(bulk, i, point))
            return !bulk->prisms->prisms[i].cuts;
    return FALSE;
}

typedef struct {
    PfVec point, direction;
    double nearest; /* of the entries found */
} Ray;

static gboolean enters_sooner(const PfBulk *bulk, Ray *ray, double at)
{
    if (!(at > 0 && at < ray->nearest) ||
        !pf_bulk_contains(bulk, pf_vec_along(ray->point, ray->direction, at + JUST_PAST)))
        return FALSE;
    ray->nearest = at;
    return TRUE;
}

/* Sets @normal, either way, if the ray enters the solid through @prism sooner than it was known to.
 */
static void cast_at_prism(const PfBulk *bulk, const PfPrism *prism, Ray *ray, PfVec *normal)
{
    PfVec p = pf_prism_local(prism->axis, ray->point),
          d = pf_prism_local(prism->axis, ray->direction);
    double a = (prism->from - p.z) / d.z, b = (prism->to - p.z) / d.z, at[2];
    double low = MAX(MIN(a, b), 0), high = MAX(a, b);
    if (!(high > low))
        return;
    if (enters_sooner(bulk, ray, prism->cuts ? high : low))
        *normal = pf_vec_axis(prism->axis);
    for (int s = prism->first; s < prism->first + prism->count; s++)
        for (int k = find_hits(&bulk->curves[s], p, d, at); k--;)
            if (at[k] > low && at[k] < high && enters_sooner(bulk, ray, at[k])) {
                PfVec n = pf_stroke_curve_normal(&bulk->curves[s],
                                                 pf_vec(p.x + at[k] * d.x, p.y + at[k] * d.y, 0));
                *normal = pf_prism_point(prism->axis, n.x, n.y, 0);
            }
}

gboolean pf_bulk_cast(const PfBulk *bulk, PfVec point, PfVec direction, PfVec *normal)
{
    Ray ray = {point, direction, INFINITY};
    PfVec found = direction;
    if (pf_bulk_contains(bulk, point))
        ray.nearest = 0;
    for (int i = 0; i < bulk->prisms->n_prisms && (normal || isinf(ray.nearest)); i++)
        cast_at_prism(bulk, &bulk->prisms->prisms[i], &ray, &found);
    if (normal)
        *normal = pf_vec_scale(found, pf_vec_dot(found, direction) > 0 ? -1 : 1);
    return isfinite(ray.nearest);
}

static gboolean loops_are_sound(const PfBulk *bulk, int first, int end)
{
    const PfPrisms *prisms = bulk->prisms;
    PfVec points[2];
    for (int i = first; i < end; i++) {
        if (prisms->strokes[i].first && fabs(pf_prisms_loop_area(prisms, i)) < LEAST_AREA)
            return FALSE;
        double chord = pf_vec_length(pf_vec_sub(bulk->curves[i].to, bulk->curves[i].from));
        if (chord + prisms->strokes[i].radius < LEAST_LENGTH)
            return FALSE;
        for (int k = first; k < i; k++) {
            /* An arc that is nearly tangent to its neighbour crosses it again, harmlessly. */
            gboolean neighbours =
                pf_prisms_before(prisms, i) == k || pf_prisms_after(prisms, i) == k;
            if (!neighbours && pf_stroke_curves_cross(&bulk->curves[i], &bulk->curves[k], points))
                return FALSE;
            if (!(prisms->strokes[i].radius > 0) &&
                pf_vec_length(pf_vec_sub(bulk->curves[i].to, bulk->curves[k].to)) < LEAST_LENGTH)
                return FALSE;
        }
    }
    return TRUE;
}

gboolean pf_bulk_is_sound(const PfBulk *bulk)
{
    const PfPrisms *prisms = bulk->prisms;
    for (const PfPrism *p = prisms->prisms; p < prisms->prisms + prisms->n_prisms; p++)
        if (!(p->to - p->from > LEAST_LENGTH) || !p->count ||
            !loops_are_sound(bulk, p->first, p->first + p->count))
            return FALSE;
    return prisms->n_prisms && !prisms->prisms[0].cuts;
}
