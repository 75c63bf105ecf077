/* Measures how near each triangle comes to the pin's axis. */
#include "engine/drawing/probe.h"

#include "engine/brep/tree.h"

/* The wall of a hole has chords that cut inside it by this many deflections at most. */
#define CHORD_SLACK 2
/* Of the radius: how far off its wall the points of an approximated edge may be. */
#define EDGE_SLACK 1e-4
#define MAX_CORNERS 6

struct PfProbe {
    const PfSubject *subject;
    PfTree *tree;
    GArray *found;
};

typedef struct {
    PfVec corners[MAX_CORNERS];
    int n;
} Polygon;

PfProbe *pf_probe_new(const PfSubject *subject)
{
    guint n = subject->mesh->n_triangles;
    PfBox *boxes = g_new(PfBox, n + 1);
    for (guint i = 0; i < n; i++) {
        boxes[i] = pf_box_empty();
        for (int j = 0; j < 3; j++)
            boxes[i] = pf_box_add(boxes[i], pf_subject_corner(subject, i, j));
    }
    PfProbe *probe = g_new(PfProbe, 1);
    *probe = (PfProbe){subject, pf_tree_new(boxes, n), pf_indices_new()};
    return probe;
}

void pf_probe_free(PfProbe *probe)
{
    pf_tree_free(probe->tree);
    g_array_unref(probe->found);
    g_free(probe);
}

/* Keeps what is above @level, or below it if @sign is -1. */
static Polygon clip(const Polygon *polygon, double level, int sign)
{
    Polygon kept = {.n = 0};
    for (int i = 0; i < polygon->n; i++) {
        PfVec a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->n];
        double p = sign * (a.z - level), q = sign * (b.z - level);
        if (p >= 0 && kept.n < MAX_CORNERS)
            kept.corners[kept.n++] = a;
        if ((p >= 0) != (q >= 0) && kept.n < MAX_CORNERS)
            kept.corners[kept.n++] = pf_vec_between(a, b, p / (p - q));
    }
    return kept;
}

static gboolean comes_within(const Polygon *polygon, double radius)
{
    double area = 0, swept = 0;
    for (int i = 0; i < polygon->n; i++) {
        PfVec a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->n];
        a.z = b.z = 0;
        PfVec side = pf_vec_sub(b, a);
        double square = pf_vec_dot(side, side), t = square ? -pf_vec_dot(a, side) / square : 0;
        if (pf_vec_length(pf_vec_along(a, side, CLAMP(t, 0, 1))) < radius)
            return TRUE;
        area += pf_vec_cross(a, b).z;
        swept += fabs(pf_vec_cross(a, b).z);
    }
    /* With no side near, it can only surround the axis, and then all its sides turn one way. */
    return fabs(area) > radius * radius && fabs(area) >= swept;
}

static PfBox bound_pin(const PfFrame *axis, double radius, double from, double to)
{
    PfVec z = axis->z, reach = {hypot(z.y, z.z), hypot(z.x, z.z), hypot(z.x, z.y)};
    PfBox box = pf_box_add(pf_box_around(pf_vec_along(axis->origin, z, from), 0),
                           pf_vec_along(axis->origin, z, to));
    return (PfBox){pf_vec_along(box.min, reach, -radius), pf_vec_along(box.max, reach, radius)};
}

gboolean pf_probe_fits(PfProbe *probe, const PfFrame *axis, double radius, double from, double to)
{
    const PfSubject *subject = probe->subject;
    double level = pf_vec_dot(axis->origin, axis->z), noise = subject->noise + PF_TOLERANCE;
    from = fmax(from + noise, pf_box_near(subject->solid->box, axis->z) - level - noise);
    to = fmin(to - noise, pf_box_far(subject->solid->box, axis->z) - level + noise);
    if (from >= to)
        return TRUE;
    /* Corners lie on the true faces, so they show a step that is finer than the chords. */
    double exact = radius * (1 - EDGE_SLACK) - noise;
    double sag = fmin(subject->deflection, radius * (1 - cos(PF_SUBJECT_RADIANS / 2)));
    PfFrame back = pf_frame_invert(axis);
    PfBox box = bound_pin(axis, radius, from, to);
    pf_tree_find(probe->tree, &box, probe->found);
    for (guint i = 0; i < probe->found->len; i++) {
        Polygon polygon = {.n = 3};
        for (int j = 0; j < 3; j++) {
            PfVec p =
                pf_frame_point(&back, pf_subject_corner(subject, pf_index(probe->found, i), j));
            if (p.z >= from && p.z <= to && p.x * p.x + p.y * p.y < exact * exact)
                return FALSE;
            polygon.corners[j] = p;
        }
        polygon = clip(&polygon, from, 1);
        polygon = clip(&polygon, to, -1);
        if (comes_within(&polygon, exact - CHORD_SLACK * sag))
            return FALSE;
    }
    return TRUE;
}
