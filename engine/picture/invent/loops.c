/* Drawing and checking the loops of an invented part. */
#include "engine/picture/invent/loops.h"

static double weight_of(const void *rows, gsize stride, int i)
{
    return *(const double *)((const char *)rows + i * stride);
}

int pf_invent_weighed(GRand *rand, const void *rows, gsize stride, int n)
{
    double total = 0;
    for (int i = 0; i < n; i++)
        total += weight_of(rows, stride, i);
    double luck = g_rand_double(rand) * total;
    int i = 0;
    while (i < n - 1 && (luck -= weight_of(rows, stride, i)) >= 0)
        i++;
    return i;
}

double pf_invent_share(const PfDoodler *pen, double whole, double low, double high)
{
    double value = whole * low * pow(high / low, g_rand_double(pen->rand));
    double chosen = pf_doodle_value(pen, 0.85 * value, 1.15 * value);
    return chosen >= whole * low && chosen <= whole * high ? chosen : value;
}

void pf_trail_to(PfTrail *trail, double x, double y)
{
    gboolean there = trail->n && pf_vec_same(trail->corners[trail->n - 1].at, (PfVec){x, y});
    if (!there && trail->n < PF_DOODLE_CORNERS)
        trail->corners[trail->n++] = (PfDoodleCorner){{x, y}};
}

void pf_trail_arc(PfTrail *trail, double x, double y, double sweep)
{
    trail->corners[trail->n - 1].sweep = sweep;
    pf_trail_to(trail, x, y);
}

void pf_trail_mirror(PfTrail *trail, double middle)
{
    const PfTrail half = *trail;
    for (int i = half.n - 1; i >= 0; i--)
        pf_trail_arc(trail, 2 * middle - half.corners[i].at.x, half.corners[i].at.y,
                     half.corners[i].sweep);
}

PfTrail pf_trail_box(PfBox box)
{
    return (PfTrail){{{box.min}, {{box.max.x, box.min.y}}, {box.max}, {{box.min.x, box.max.y}}}, 4};
}

void pf_trail_draw(const PfTrail *trail, PfDoodler *pen)
{
    gboolean closed = pf_vec_same(trail->corners[0].at, trail->corners[trail->n - 1].at);
    pf_doodle_outline(pen, trail->corners, trail->n - closed);
}

void pf_invent_rectangle(PfDoodler *pen, PfBox box, double radius)
{
    PfTrail trail = pf_trail_box(box);
    for (int i = 0; i < trail.n; i++)
        trail.corners[i].radius = radius * (1 - 1e-9);
    pf_trail_draw(&trail, pen);
}

void pf_invent_polygon(PfDoodler *pen, PfVec centre, double diameter, int sides, double degrees)
{
    PfTrail trail = {0};
    for (int i = 0; i < sides; i++) {
        PfVec arm = pf_vec_polar(diameter / 2, degrees + 360.0 * i / sides);
        pf_trail_to(&trail, centre.x + arm.x, centre.y + arm.y);
    }
    pf_trail_draw(&trail, pen);
}

guint pf_invent_loop_end(const GArray *segments, guint first)
{
    PfVec start = pf_segment_at(segments, first)->from;
    guint end = first + 1;
    while (end < segments->len &&
           pf_vec_length(pf_vec_sub(pf_segment_at(segments, end - 1)->to, start)) > PF_IMPORT_GAP)
        end++;
    return end;
}

static PfVec left_of(const PfSegment *segment, double fraction)
{
    PfVec chord = pf_vec_sub(segment->to, segment->from);
    if (!segment->sweep)
        return pf_vec_unit((PfVec){-chord.y, chord.x});
    return pf_vec_scale(pf_vec_sub(segment->centre, pf_segment_point(segment, fraction)),
                        1 / copysign(segment->radius, segment->sweep));
}

PfVec pf_invent_beside(const PfSegment *segment, double fraction, double distance)
{
    return pf_vec_along(pf_segment_point(segment, fraction), left_of(segment, fraction), distance);
}

gboolean pf_invent_inset(PfDoodler *pen, const GArray *segments, double wall)
{
    const PfSegment *loop = pf_segment_at(segments, 0);
    int n = (int)pf_invent_loop_end(segments, 0);
    if (n == 1) {
        pf_doodle_circle(pen, loop->centre, 2 * (loop->radius - wall));
        return wall < loop->radius;
    }
    if (!pf_segments_enclose(segments, pf_invent_beside(loop, 0.5, PF_INVENT_GAP / 4)))
        wall = -wall;
    PfTrail trail = {.n = MIN(n, PF_DOODLE_CORNERS)};
    for (int i = 0; i < trail.n; i++) {
        PfVec a = left_of(&loop[(i + n - 1) % n], 1), b = left_of(&loop[i], 0);
        double reach = wall / fmax(1 + pf_vec_dot(a, b), 0.1);
        trail.corners[i] = (PfDoodleCorner){
            pf_vec_along(loop[i].from, pf_vec_along(a, b, 1), reach), .sweep = loop[i].sweep};
    }
    for (int i = 0; i < trail.n; i++)
        if (pf_vec_dot(pf_vec_sub(trail.corners[(i + 1) % trail.n].at, trail.corners[i].at),
                       pf_vec_sub(loop[i].to, loop[i].from)) <= 0)
            return FALSE;
    pf_trail_draw(&trail, pen);
    return TRUE;
}

/* Walks along @a, but for @margin of it at each end, in strides that cannot pass through @b. */
static gboolean keeps_from(const PfSegment *a, const PfSegment *b, double gap, double margin)
{
    double length = pf_segment_length(a), fraction = margin;
    while (fraction <= 1 - margin) {
        PfVec point = pf_segment_point(a, fraction);
        PfVec foot = pf_segment_point(b, fmax(0, fmin(1, pf_segment_fraction(b, point))));
        double distance = pf_vec_length(pf_vec_sub(foot, point));
        if (!(distance >= gap))
            return FALSE;
        fraction += (distance - gap / 2) / length;
    }
    return TRUE;
}

gboolean pf_invent_are_apart(const PfSegment *a, const PfSegment *b, double gap)
{
    return keeps_from(a, b, gap, 0);
}

gboolean pf_invent_is_clear(const GArray *segments, guint first, double gap)
{
    for (guint start = first, end; start < segments->len; start = end) {
        end = pf_invent_loop_end(segments, start);
        for (guint i = start; i < end; i++) {
            const PfSegment *a = pf_segment_at(segments, i);
            if (!(pf_segment_length(a) >= gap))
                return FALSE;
            for (guint j = 0; j < i; j++) {
                gboolean meet = j >= start && (j + 1 == i || (j == start && i + 1 == end));
                const PfSegment *b = pf_segment_at(segments, j);
                if (meet ? !keeps_from(a, b, gap / 8, 0.15) || !keeps_from(b, a, gap / 8, 0.15)
                         : !pf_invent_are_apart(a, b, gap))
                    return FALSE;
            }
        }
    }
    return first < segments->len;
}
