/* Uniting profiles by removing the curves that two of them share. */
#include "engine/import/boundary.h"

#include "engine/metrics/cloud.h"

#define MAX_NEARBY_ENDS 10000000

/* Places along a curve, as fractions that no design would put anything at. */
static const double probes[] = {0.0613, 0.2371, 0.4127, 0.5903, 0.7649, 0.9403};

GArray *pf_boundary_ends(const GArray *segments)
{
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (guint i = 0; i < segments->len; i++) {
        g_array_append_val(ends, pf_segment_at(segments, i)->from);
        g_array_append_val(ends, pf_segment_at(segments, i)->to);
    }
    return ends;
}

gboolean pf_boundary_is_crowded(const GArray *segments)
{
    g_autoptr(GArray) ends = pf_boundary_ends(segments);
    g_autoptr(PfCloud) cloud = pf_cloud_new(ends);
    g_autoptr(GArray) nearby = g_array_new(FALSE, FALSE, sizeof(guint));
    guint count = 0;
    for (guint i = 0; i < segments->len && count <= MAX_NEARBY_ENDS; i++) {
        pf_cloud_find(cloud, pf_segment_bounds(pf_segment_at(segments, i)), PF_IMPORT_GAP, nearby);
        count += nearby->len;
    }
    return count > MAX_NEARBY_ENDS;
}

static GArray *weld(const GArray *segments)
{
    g_autoptr(GArray) ends = pf_boundary_ends(segments);
    g_autofree guint *firsts = pf_points_weld(ends, PF_IMPORT_GAP);
    GArray *welded = pf_segments_new();
    for (guint i = 0; i < segments->len; i++) {
        PfSegment segment = *pf_segment_at(segments, i);
        segment.from = g_array_index(ends, PfVec, firsts[2 * i]);
        segment.to = g_array_index(ends, PfVec, firsts[2 * i + 1]);
        if (firsts[2 * i] != firsts[2 * i + 1] || fabs(segment.sweep) > G_PI)
            g_array_append_val(welded, segment);
    }
    return welded;
}

typedef struct {
    double fraction;
    PfVec point;
} Stop;

static int compare_stops(gconstpointer a, gconstpointer b)
{
    double difference = ((const Stop *)a)->fraction - ((const Stop *)b)->fraction;
    return (difference > 0) - (difference < 0);
}

/* Appends the pieces of @whole between those of the @nearby @ends that lie on it. */
static void split(const PfSegment *whole, const GArray *ends, const GArray *nearby, GArray *pieces)
{
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    for (guint i = 0; i < nearby->len; i++) {
        PfVec point = g_array_index(ends, PfVec, g_array_index(nearby, guint, i));
        double fraction = pf_segment_fraction(whole, point);
        if (fraction > 0 && fraction < 1 && pf_segment_passes(whole, point) &&
            !pf_vec_same(point, whole->from) && !pf_vec_same(point, whole->to))
            g_array_append_vals(stops, &(Stop){fraction, point}, 1);
    }
    g_array_sort(stops, compare_stops);
    g_array_append_vals(stops, &(Stop){1, whole->to}, 1);
    Stop last = {0, whole->from};
    for (guint i = 0; i < stops->len; i++) {
        Stop stop = g_array_index(stops, Stop, i);
        PfSegment piece = *whole;
        piece.from = last.point;
        piece.to = stop.point;
        piece.sweep *= stop.fraction - last.fraction;
        if (stop.fraction > last.fraction)
            g_array_append_val(pieces, piece);
        last = stop;
    }
}

static GArray *split_at_ends(const GArray *segments)
{
    g_autoptr(GArray) ends = pf_boundary_ends(segments);
    g_autoptr(PfCloud) cloud = pf_cloud_new(ends);
    g_autoptr(GArray) nearby = g_array_new(FALSE, FALSE, sizeof(guint));
    GArray *pieces = pf_segments_new();
    for (guint i = 0; i < segments->len; i++) {
        const PfSegment *segment = pf_segment_at(segments, i);
        pf_cloud_find(cloud, pf_segment_bounds(segment), PF_IMPORT_GAP, nearby);
        split(segment, ends, nearby, pieces);
    }
    return pieces;
}

static gboolean have_same_ends(const PfSegment *a, const PfSegment *b)
{
    return (pf_vec_same(a->from, b->from) && pf_vec_same(a->to, b->to)) ||
           (pf_vec_same(a->from, b->to) && pf_vec_same(a->to, b->from));
}

GArray *pf_boundary_find(const GArray *segments)
{
    g_autoptr(GArray) welded = weld(segments);
    g_autoptr(GArray) pieces = split_at_ends(welded);
    g_autoptr(GArray) middles = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (guint i = 0; i < pieces->len; i++) {
        PfVec middle = pf_segment_point(pf_segment_at(pieces, i), 0.5);
        g_array_append_val(middles, middle);
    }
    g_autoptr(PfCloud) cloud = pf_cloud_new(middles);
    g_autoptr(GArray) nearby = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree gboolean *shared = g_new0(gboolean, pieces->len + 1);
    GArray *boundary = pf_segments_new();
    for (guint i = 0; i < pieces->len; i++) {
        if (shared[i])
            continue;
        PfVec middle = g_array_index(middles, PfVec, i);
        pf_cloud_find(cloud, (PfBox){middle, middle}, PF_IMPORT_GAP, nearby);
        for (guint j = 0; j < nearby->len && !shared[i]; j++) {
            guint other = g_array_index(nearby, guint, j);
            if (other > i && !shared[other] &&
                have_same_ends(pf_segment_at(pieces, i), pf_segment_at(pieces, other)))
                shared[i] = shared[other] = TRUE;
        }
        if (!shared[i])
            g_array_append_vals(boundary, pf_segment_at(pieces, i), 1);
    }
    return boundary;
}

gboolean pf_boundary_is_covered(const GArray *boundary, const GArray *segments)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (guint i = 0; i < boundary->len * G_N_ELEMENTS(probes); i++) {
        PfVec point = pf_segment_point(pf_segment_at(boundary, i / G_N_ELEMENTS(probes)),
                                       probes[i % G_N_ELEMENTS(probes)]);
        g_array_append_val(points, point);
    }
    g_autoptr(PfCloud) cloud = pf_cloud_new(points);
    g_autoptr(GArray) nearby = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) profile = pf_segments_new();
    for (guint i = 0; i < segments->len; i++) {
        const PfSegment *segment = pf_segment_at(segments, i);
        g_array_append_vals(profile, segment, 1);
        if (i + 1 < segments->len && segment[1].profile == segment->profile)
            continue;
        pf_cloud_find(cloud, pf_segments_bounds(profile), 0, nearby);
        for (guint j = 0; j < nearby->len; j++) {
            guint probe = g_array_index(nearby, guint, j);
            if (pf_segment_at(boundary, probe / G_N_ELEMENTS(probes))->profile !=
                    segment->profile &&
                pf_segments_enclose(profile, g_array_index(points, PfVec, probe)))
                return TRUE;
        }
        g_array_set_size(profile, 0);
    }
    return FALSE;
}
