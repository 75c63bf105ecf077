/* Chains a boundary's curves into loops. End 2i is the start of segment i, and 2i + 1 its end. */
#include "engine/import/loops.h"

#include "engine/import/boundary.h"
#include "engine/metrics/cloud.h"

/* Curves that leave a point together are told apart this far along the shortest of them. */
#define PROBE_FRACTION 0.1371

typedef struct {
    guint corner, end;
    double angle;
} Ray;

static PfSegment leaving(const GArray *boundary, guint end)
{
    PfSegment segment = *pf_segment_at(boundary, end / 2);
    return end % 2 ? pf_segment_reversed(segment) : segment;
}

static int compare_rays(const void *a, const void *b)
{
    const Ray *first = a, *second = b;
    if (first->corner != second->corner)
        return first->corner < second->corner ? -1 : 1;
    return (first->angle > second->angle) - (first->angle < second->angle);
}

/* Sorts the rays where loops touch by angle. Returns 0 if there is material between the first two,
 * and otherwise 1. */
static guint sort_fan(const GArray *boundary, Ray *rays, guint count)
{
    double reach = INFINITY;
    for (guint i = 0; i < count; i++)
        reach = fmin(reach, pf_segment_length(pf_segment_at(boundary, rays[i].end / 2)));
    reach *= PROBE_FRACTION;
    PfVec corner = leaving(boundary, rays->end).from;
    for (guint i = 0; i < count; i++) {
        PfSegment segment = leaving(boundary, rays[i].end);
        PfVec way =
            pf_vec_sub(pf_segment_point(&segment, reach / pf_segment_length(&segment)), corner);
        rays[i].angle = atan2(way.y, way.x);
    }
    qsort(rays, count, sizeof *rays, compare_rays);
    double between = (rays[0].angle + rays[1].angle) / 2;
    return !pf_segments_enclose(boundary,
                                pf_vec_along(corner, (PfVec){cos(between), sin(between)}, reach));
}

/* Returns, for each end, the one that the boundary goes on from. */
static guint *pair_ends(const GArray *boundary, const guint *corners, GError **error)
{
    guint n_ends = 2 * boundary->len;
    g_autofree Ray *rays = g_new(Ray, n_ends + 1);
    for (guint i = 0; i < n_ends; i++)
        rays[i] = (Ray){corners[i], i};
    qsort(rays, n_ends, sizeof *rays, compare_rays);
    g_autofree guint *partners = g_new0(guint, n_ends + 1);
    for (guint first = 0, count; first < n_ends; first += count) {
        Ray *fan = rays + first;
        for (count = 1; first + count < n_ends && fan[count].corner == fan->corner;)
            count++;
        if (count % 2) {
            g_set_error_literal(error, PF_ERROR, PF_ERROR_FILE,
                                "a profile is open: one of its curves ends where no other does");
            return NULL;
        }
        for (guint i = count > 2 ? sort_fan(boundary, fan, count) : 0; i < count; i += 2) {
            guint a = fan[i].end, b = fan[(i + 1) % count].end;
            partners[a] = b;
            partners[b] = a;
        }
    }
    return g_steal_pointer(&partners);
}

/* Lengthens @first by @second, if they are on one line or circle. */
static gboolean extend(PfSegment *first, const PfSegment *second)
{
    PfSegment both = *first;
    both.to = second->to;
    both.sweep += second->sweep;
    double apart = fmax(pf_vec_length(pf_vec_sub(first->centre, second->centre)),
                        fabs(first->radius - second->radius));
    gboolean same = first->sweep ? first->sweep * second->sweep > 0 && apart < PF_IMPORT_ROUNDING
                                 : !second->sweep && pf_segment_passes(&both, first->to);
    if (same)
        *first = both;
    return same;
}

static double area_of(const PfSegment *chain, guint count)
{
    double twice = 0;
    for (const PfSegment *s = chain; s < chain + count; s++)
        twice +=
            pf_vec_cross(s->from, s->to).z + s->radius * s->radius * (s->sweep - sin(s->sweep));
    return twice / 2;
}

static void add_loop(GArray *loops, const PfSegment *chain, guint count, gboolean merge)
{
    gboolean clockwise = area_of(chain, count) < 0;
    GArray *segments = pf_segments_new();
    for (guint i = 0; i < count; i++) {
        PfSegment next = clockwise ? pf_segment_reversed(chain[count - 1 - i]) : chain[i];
        if (!i || !merge || !extend(pf_segment_at(segments, segments->len - 1), &next))
            g_array_append_val(segments, next);
    }
    if (merge && segments->len > 1 &&
        extend(pf_segment_at(segments, segments->len - 1), pf_segment_at(segments, 0)))
        g_array_remove_index(segments, 0);
    g_array_append_vals(loops, &(PfSketchLoop){segments}, 1);
}

/* Follows the boundary, and closes a loop whenever it comes back to a corner on the way. */
static void walk(const GArray *boundary, const guint *corners, const guint *partners,
                 gboolean merge, GArray *loops)
{
    g_autofree gboolean *walked = g_new0(gboolean, boundary->len + 1);
    g_autofree guint *left_at = g_new0(guint, 2 * boundary->len + 1); /* in the chain, from 1 */
    g_autofree guint *chain_corners = g_new(guint, boundary->len + 1);
    g_autofree PfSegment *chain = g_new(PfSegment, boundary->len + 1);
    guint length = 0;
    for (guint i = 0; i < boundary->len; i++) {
        for (guint end = 2 * i; !walked[end / 2]; end = partners[end ^ 1]) {
            walked[end / 2] = TRUE;
            chain[length] = leaving(boundary, end);
            chain_corners[length] = corners[end];
            left_at[corners[end]] = ++length;
            guint start = left_at[corners[end ^ 1]];
            if (!start)
                continue;
            add_loop(loops, chain + start - 1, length - start + 1, merge);
            while (length >= start)
                left_at[chain_corners[--length]] = 0;
        }
    }
}

static int compare_depths(gconstpointer a, gconstpointer b)
{
    return (int)((const PfSketchLoop *)a)->depth - (int)((const PfSketchLoop *)b)->depth;
}

static void nest(GArray *array)
{
    PfSketchLoop *loops = (PfSketchLoop *)array->data;
    g_autoptr(GArray) probes = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (guint i = 0; i < array->len; i++) {
        PfVec probe = pf_segment_point(pf_segment_at(loops[i].segments, 0), 0.5 - PROBE_FRACTION);
        g_array_append_val(probes, probe);
    }
    g_autoptr(PfCloud) cloud = pf_cloud_new(probes);
    g_autoptr(GArray) nearby = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < array->len; i++) {
        pf_cloud_find(cloud, pf_segments_bounds(loops[i].segments), 0, nearby);
        for (guint j = 0; j < nearby->len; j++) {
            guint inner = g_array_index(nearby, guint, j);
            loops[inner].depth +=
                inner != i &&
                pf_segments_enclose(loops[i].segments, g_array_index(probes, PfVec, inner));
        }
    }
    g_array_sort(array, compare_depths);
}

static void loop_clear(gpointer data)
{
    g_array_unref(((PfSketchLoop *)data)->segments);
}

static GArray *find_loops(const GArray *boundary, gboolean merge, GError **error)
{
    g_autoptr(GArray) ends = pf_boundary_ends(boundary);
    g_autofree guint *corners = pf_points_weld(ends, 0);
    g_autofree guint *partners = pair_ends(boundary, corners, error);
    if (!partners)
        return NULL;
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(PfSketchLoop));
    g_array_set_clear_func(loops, loop_clear);
    walk(boundary, corners, partners, merge, loops);
    nest(loops);
    if (!loops->len || !g_array_index(loops, PfSketchLoop, 0).depth)
        return g_steal_pointer(&loops);
    g_set_error_literal(error, PF_ERROR, PF_ERROR_FILE, "a profile's loops cross each other");
    return NULL;
}

GArray *pf_loops_find(const GArray *boundary, GError **error)
{
    return find_loops(boundary, TRUE, error);
}

GArray *pf_loops_find_as_drawn(const GArray *boundary, GError **error)
{
    return find_loops(boundary, FALSE, error);
}
