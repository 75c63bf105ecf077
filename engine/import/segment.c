/* Measuring the lines and arcs of an imported sketch. */
#include "engine/import/segment.h"

int pf_import_compare(gconstpointer a, gconstpointer b, gpointer unused)
{
    double difference = *(const double *)a - *(const double *)b;
    return (difference > PF_IMPORT_ROUNDING) - (difference < -PF_IMPORT_ROUNDING);
}

GArray *pf_segments_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PfSegment));
}

PfSegment pf_segment_between(PfVec from, PfVec to, double sweep)
{
    PfSegment segment = {from, to, .sweep = sweep};
    PfVec chord = pf_vec_sub(to, from);
    if (sweep) {
        segment.centre =
            pf_vec_along(pf_vec_middle(from, to), (PfVec){-chord.y, chord.x}, 0.5 / tan(sweep / 2));
        segment.radius = pf_vec_length(pf_vec_sub(from, segment.centre));
    }
    return segment;
}

PfSegment pf_segment_circle(PfVec centre, double radius)
{
    PfVec start = {centre.x + radius, centre.y};
    return (PfSegment){start, start, centre, radius, 2 * G_PI};
}

static double angle_of(const PfSegment *arc, PfVec point)
{
    return atan2(point.y - arc->centre.y, point.x - arc->centre.x);
}

PfVec pf_segment_point(const PfSegment *segment, double fraction)
{
    if (!segment->sweep)
        return pf_vec_along(segment->from, pf_vec_sub(segment->to, segment->from), fraction);
    double angle = angle_of(segment, segment->from) + fraction * segment->sweep;
    return pf_vec_along(segment->centre, (PfVec){cos(angle), sin(angle)}, segment->radius);
}

double pf_segment_fraction(const PfSegment *segment, PfVec point)
{
    if (!segment->sweep) {
        PfVec chord = pf_vec_sub(segment->to, segment->from);
        return pf_vec_dot(pf_vec_sub(point, segment->from), chord) / pf_vec_dot(chord, chord);
    }
    double past_middle =
        angle_of(segment, point) - angle_of(segment, segment->from) - segment->sweep / 2;
    return 0.5 + remainder(past_middle, 2 * G_PI) / segment->sweep;
}

gboolean pf_segment_passes(const PfSegment *segment, PfVec point)
{
    PfVec foot = pf_segment_point(segment, fmax(0, fmin(1, pf_segment_fraction(segment, point))));
    return pf_vec_length(pf_vec_sub(foot, point)) < PF_IMPORT_ROUNDING;
}

double pf_segment_length(const PfSegment *segment)
{
    return segment->sweep ? fabs(segment->sweep) * segment->radius
                          : pf_vec_length(pf_vec_sub(segment->to, segment->from));
}

PfSegment pf_segment_reversed(PfSegment segment)
{
    return (PfSegment){segment.to,     segment.from,   segment.centre,
                       segment.radius, -segment.sweep, segment.profile};
}

PfBox pf_segment_bounds(const PfSegment *segment)
{
    PfBox box = pf_box_add((PfBox){segment->from, segment->from}, segment->to);
    for (int angle = 0; segment->sweep && angle < 360; angle += 90) {
        PfVec extreme = pf_vec_along(segment->centre, pf_vec_polar(1, angle), segment->radius);
        if (fabs(pf_segment_fraction(segment, extreme) - 0.5) <= 0.5)
            box = pf_box_add(box, extreme);
    }
    return box;
}

/* A loop's inside is that of the polygon of its chords, changed by what each arc cuts off. */
gboolean pf_segments_enclose(const GArray *segments, PfVec point)
{
    gboolean inside = FALSE;
    for (guint i = 0; i < segments->len; i++) {
        const PfSegment *s = pf_segment_at(segments, i);
        gboolean left = pf_vec_cross(pf_vec_sub(s->to, s->from), pf_vec_sub(point, s->from)).z > 0;
        if ((s->from.y > point.y) != (s->to.y > point.y))
            inside ^= left == (s->to.y > point.y);
        if (s->sweep && pf_vec_length(pf_vec_sub(point, s->centre)) < s->radius)
            inside ^= pf_vec_same(s->from, s->to) || left == (s->sweep < 0);
    }
    return inside;
}

PfBox pf_segments_bounds(const GArray *segments)
{
    PfBox box = pf_box_empty();
    for (guint i = 0; i < segments->len; i++)
        box = pf_box_union(box, pf_segment_bounds(pf_segment_at(segments, i)));
    return box;
}

void pf_segments_move(GArray *segments, guint first, const PfFrame *frame)
{
    for (guint i = first; i < segments->len; i++) {
        PfSegment *segment = pf_segment_at(segments, i);
        segment->from = pf_frame_point(frame, segment->from);
        segment->to = pf_frame_point(frame, segment->to);
        segment->centre = pf_frame_point(frame, segment->centre);
        segment->sweep *= copysign(1, pf_vec_cross(frame->x, frame->y).z);
    }
}
