/* Volume, area and inertia. The divergence theorem turns them into integrals over faces, and
 * Green's theorem turns those into integrals along edges. */
#include "engine/brep/measure.h"

#include "engine/brep/chart.h"
#include "engine/kernel/foreign.h"

#define MANY_SPANS 8

typedef struct {
    int n;
    double nodes[10], weights[10]; /* on 0 to 1 */
} Rule;

/* Integrals over faces, of points measured from @apex. */
typedef struct {
    PfVec apex;
    double area;
    PfVec flux; /* of the normal */
    double volume;
    PfVec first, squares, products; /* the volume's moments: x; xx; and yz, zx, xy */
} Sums;

/* Gauss-Legendre quadrature. Three points are exact along a straight line, ten are good to twelve
 * digits over half a turn, and five nearly as good over the short spans of a spline. */
static const Rule *rule_for(gboolean straight, const GArray *breaks)
{
    static Rule rules[3];
    int n = straight ? 3 : breaks->len > MANY_SPANS ? 5 : 10;
    Rule *rule = &rules[n / 5];
    for (; rule->n < n; rule->n++) {
        double x = cos(G_PI * (rule->n + 0.75) / (n + 0.5)), slope = 1;
        for (int round = 0; round < 8; round++) {
            double value = x, before = 1;
            for (int k = 2; k <= n; k++) {
                double next = ((2 * k - 1) * x * value - (k - 1) * before) / k;
                before = value;
                value = next;
            }
            slope = n * (x * value - before) / (x * x - 1);
            x -= value / slope;
        }
        rule->nodes[rule->n] = (1 - x) / 2;
        rule->weights[rule->n] = 1 / ((1 - x * x) * slope * slope);
    }
    return rule;
}

/* Calls @visit at each node in each span of @breaks. */
typedef void Visit(double t, double weight, gpointer data);

static void integrate(const GArray *breaks, gboolean straight, Visit *visit, gpointer data)
{
    const Rule *rule = rule_for(straight, breaks);
    for (guint i = 1; i < breaks->len; i++) {
        double from = g_array_index(breaks, double, i - 1),
               span = g_array_index(breaks, double, i) - from;
        for (int j = 0; j < rule->n; j++)
            visit(from + span * rule->nodes[j], span * rule->weights[j], data);
    }
}

/* @patch is the normal times the area, which is negative where Green's theorem takes it away. */
static void add_patch(Sums *sums, PfVec point, PfVec patch, double area)
{
    PfVec p = pf_vec_sub(point, sums->apex);
    double height = pf_vec_dot(p, patch);
    sums->area += area;
    sums->flux = pf_vec_along(sums->flux, patch, 1);
    sums->volume += height / 3;
    sums->first = pf_vec_along(sums->first, p, height / 4);
    sums->squares =
        pf_vec_along(sums->squares, pf_vec(p.x * p.x, p.y * p.y, p.z * p.z), height / 5);
    sums->products =
        pf_vec_along(sums->products, pf_vec(p.y * p.z, p.z * p.x, p.x * p.y), height / 5);
}

/* One use of a face, being integrated. */
typedef struct {
    Sums *sums;
    const PfFace *face;
    const PfUse *use;
    const PfVec *ends;
    PfVec hub;        /* on a flat face a point of it, and on a curved one a place */
    PfVec normal;     /* of a flat face */
    double v, weight; /* of the row being integrated */
    GArray *row;
} Walk;

/* On a plane: the thin triangle from the hub to this bit of the edge. */
static void add_spoke(double t, double weight, gpointer data)
{
    Walk *walk = data;
    const PfTrack *track = &walk->use->edge->track;
    PfVec spoke = pf_vec_sub(pf_track_point(track, t), walk->hub);
    PfVec twice = pf_vec_scale(pf_vec_cross(spoke, pf_track_derivative(track, t)),
                               walk->use->reversed ? -weight : weight);
    const Rule *rule = rule_for(TRUE, NULL);
    for (int i = 0; i < rule->n; i++) {
        PfVec patch = pf_vec_scale(twice, rule->nodes[i] * rule->weights[i]);
        add_patch(walk->sums, pf_vec_along(walk->hub, spoke, rule->nodes[i]), patch,
                  pf_vec_dot(patch, walk->normal));
    }
}

static void add_cell(double u, double weight, gpointer data)
{
    Walk *walk = data;
    PfVec du, dv, point = pf_face_point(walk->face, pf_vec(u, walk->v, 0), &du, &dv);
    PfVec patch = pf_vec_cross(du, dv);
    gboolean reversed = walk->face->foreign ? pf_foreign_reversed(walk->face->foreign)
                                            : walk->face->surface.reversed;
    weight *= walk->weight;
    add_patch(walk->sums, point, pf_vec_scale(patch, weight),
              pf_vec_length(patch) * (reversed ? -weight : weight));
}

/* On a curved face: the row of constant v from the hub's u to this bit of the edge. */
static void add_row(double t, double weight, gpointer data)
{
    Walk *walk = data;
    const PfUse *use = walk->use;
    const PfFace *face = walk->face;
    PfVec place = pf_use_place(face, use, walk->ends, t), rate;
    if (face->foreign) {
        pf_foreign_curve(use->trace, t, &rate);
    } else {
        PfVec du, dv;
        pf_face_point(face, place, &du, &dv);
        rate.y = pf_vec_dot(pf_track_derivative(&use->edge->track, t), dv) / pf_vec_dot(dv, dv);
    }
    if (fabs(rate.y) < PF_SAME_ANGLE || fabs(place.x - walk->hub.x) < PF_SAME_ANGLE)
        return;
    walk->v = place.y;
    walk->weight = weight * rate.y * (use->reversed != (place.x < walk->hub.x) ? -1 : 1);
    double from = fmin(place.x, walk->hub.x), to = fmax(place.x, walk->hub.x),
           middle = (from + to) / 2;
    g_array_append_val(g_array_set_size(walk->row, 0), from);
    if (face->surface.kind == PF_SURFACE_FREE)
        pf_foreign_knots(face->foreign, 0, from, to, walk->row);
    else if (to - from > G_PI + PF_CLEAR_ANGLE)
        g_array_append_val(walk->row, middle);
    g_array_append_val(walk->row, to);
    integrate(walk->row, FALSE, add_cell, walk);
}

static void list_breaks(const PfUse *use, GArray *breaks)
{
    const PfTrack *track = &use->edge->track;
    g_array_set_size(breaks, 0);
    pf_track_breaks(track, breaks);
    if (use->trace && track->kind != PF_TRACK_FREE) {
        pf_foreign_knots(use->trace, 0, track->from, track->to, breaks);
        g_array_sort(breaks, pf_compare_doubles);
    }
}

static void add_face(Sums *sums, PfFace *face)
{
    g_autoptr(GArray) breaks = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(double));
    gboolean flat = face->surface.kind == PF_SURFACE_PLANE, charted = !flat && !face->foreign;
    const PfUse *first = pf_face_loop(face, 0)->uses;
    Walk walk = {sums, face, .ends = charted ? pf_face_chart(face) : NULL, .row = row};
    walk.hub = flat ? pf_use_vertex(first, 0)->point
                    : pf_use_place(face, first, walk.ends, pf_use_parameter(first, 0));
    if (flat)
        walk.normal = pf_surface_normal(&face->surface, walk.hub);
    PF_FOR_EACH_USE (use, face) {
        walk.use = use;
        const PfTrack *track = &use->edge->track;
        gboolean level = charted && pf_track_is_simple(track) &&
                         fabs(walk.ends[1].y - walk.ends[0].y) < PF_SAME_DISTANCE;
        if (!level) {
            list_breaks(use, breaks);
            integrate(breaks, track->kind == PF_TRACK_LINE && face->surface.kind != PF_SURFACE_FREE,
                      flat ? add_spoke : add_row, &walk);
        }
        if (charted)
            walk.ends += 2;
    }
}

PfVec pf_loop_area(const PfLoop *loop)
{
    PfVec hub = pf_use_vertex(loop->uses, 0)->point;
    Sums sums = {hub};
    for (const PfUse *use = loop->uses; use < pf_loop_end(loop); use++) {
        const PfTrack *track = &use->edge->track;
        if (track->kind == PF_TRACK_FREE) {
            g_autoptr(GArray) breaks = g_array_new(FALSE, FALSE, sizeof(double));
            pf_track_breaks(track, breaks);
            if (!use->trace)
                integrate(breaks, FALSE, add_spoke, &(Walk){&sums, .use = use, .hub = hub});
            continue;
        }
        PfVec chord = pf_vec_sub(use->edge->ends[1]->point, use->edge->ends[0]->point);
        PfVec twice = pf_vec_along(pf_vec_cross(pf_vec_sub(track->origin, hub), chord),
                                   pf_vec_cross(track->x, track->y), track->to - track->from);
        sums.flux = pf_vec_along(sums.flux, twice, use->reversed ? -0.5 : 0.5);
    }
    return sums.flux;
}

typedef struct {
    const PfTrack *track;
    double length;
    PfVec moment;
} Wire;

static void add_stretch(double t, double weight, gpointer data)
{
    Wire *wire = data;
    double length = weight * pf_vec_length(pf_track_derivative(wire->track, t));
    wire->length += length;
    wire->moment = pf_vec_along(wire->moment, pf_track_point(wire->track, t), length);
}

double pf_track_length(const PfTrack *track, PfVec *centroid)
{
    g_autoptr(GArray) breaks = g_array_new(FALSE, FALSE, sizeof(double));
    pf_track_breaks(track, breaks);
    Wire wire = {track};
    integrate(breaks, track->kind == PF_TRACK_LINE, add_stretch, &wire);
    *centroid = pf_vec_scale(wire.moment, 1 / wire.length);
    return wire.length;
}

double pf_face_area(PfFace *face)
{
    Sums sums = {face->box.min};
    if (face->surface.kind != PF_SURFACE_PLANE || face->foreign)
        add_face(&sums, face);
    else
        for (guint i = 0; i < face->loops->len; i++)
            sums.area += pf_loop_charted_area(&face->surface, pf_face_loop(face, i));
    return sums.area;
}

double pf_face_cone(PfFace *face, PfVec apex)
{
    PfFaceCache *cache = &face->cache;
    PfVec corner = pf_use_vertex(pf_face_loop(face, 0)->uses, 0)->point;
    if (!cache->measured) {
        Sums sums = {corner};
        if (face->surface.kind != PF_SURFACE_PLANE || face->foreign)
            add_face(&sums, face);
        else
            for (guint i = 0; i < face->loops->len; i++)
                sums.flux = pf_vec_along(sums.flux, pf_face_loop(face, i)->area, 1);
        cache->measured = TRUE;
        cache->flux = sums.flux;
        cache->cone = sums.volume;
    }
    return cache->cone + pf_vec_dot(pf_vec_sub(corner, apex), cache->flux) / 3;
}

static Sums sums_of(const PfShape *shape)
{
    Sums sums = {pf_vec_middle(shape->box.min, shape->box.max)};
    for (guint i = 0; i < shape->faces->len; i++)
        add_face(&sums, pf_shape_face_at(shape, i));
    return sums;
}

static gboolean check_finite(double value, GError **error)
{
    return isfinite(value) || pf_fail(error, PF_ERROR_GEOMETRY, "the solid could not be measured");
}

gboolean pf_shape_volume(const PfShape *shape, double *volume, GError **error)
{
    PfVec apex = pf_vec_middle(shape->box.min, shape->box.max);
    *volume = 0;
    for (guint i = 0; i < shape->faces->len; i++)
        *volume += pf_face_cone(pf_shape_face_at(shape, i), apex);
    return check_finite(*volume, error);
}

gboolean pf_shape_area(const PfShape *shape, double *area, GError **error)
{
    *area = 0;
    for (guint i = 0; i < shape->faces->len; i++)
        *area += pf_face_area(pf_shape_face_at(shape, i));
    return check_finite(*area, error);
}

/* The eigenvalues, descending, of the symmetric matrix with diagonal @d and the rest @e. */
static PfVec eigenvalues(PfVec d, PfVec e)
{
    double mean = (d.x + d.y + d.z) / 3;
    d = pf_vec_sub(d, pf_vec(mean, mean, mean));
    double spread = sqrt((pf_vec_dot(d, d) + 2 * pf_vec_dot(e, e)) / 6);
    double determinant =
        d.x * d.y * d.z + 2 * e.x * e.y * e.z - d.x * e.x * e.x - d.y * e.y * e.y - d.z * e.z * e.z;
    double cosine = spread > 0 ? determinant / (2 * spread * spread * spread) : 0;
    double angle = acos(CLAMP(cosine, -1, 1)) / 3;
    return pf_vec(mean + 2 * spread * cos(angle), mean + 2 * spread * cos(angle - PF_TURN / 3),
                  mean + 2 * spread * cos(angle + PF_TURN / 3));
}

gboolean pf_shape_measure(const PfShape *shape, PfMeasures *measures, GError **error)
{
    Sums sums = sums_of(shape);
    PfVec c = pf_vec_scale(sums.first, 1 / sums.volume),
          size = pf_vec_sub(shape->box.max, shape->box.min);
    PfVec spread = eigenvalues(
        pf_vec_along(pf_vec(-c.x * c.x, -c.y * c.y, -c.z * c.z), sums.squares, 1 / sums.volume),
        pf_vec_along(pf_vec(-c.y * c.z, -c.z * c.x, -c.x * c.y), sums.products, 1 / sums.volume));
    *measures = (PfMeasures){
        sums.volume,
        sums.area,
        {sqrt(spread.y + spread.z), sqrt(spread.x + spread.z), sqrt(spread.x + spread.y)},
        {size.x, size.y, size.z}};
    return check_finite(sums.volume + sums.area, error);
}
