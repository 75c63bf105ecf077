/* Tries the 24 rotations, each in place and with the two boxes' ends or middles together. */
#include "engine/metrics/align.h"

#include "engine/build/tilt.h"
#include "engine/metrics/chamfer.h"
#include "engine/metrics/match.h"

/* Ties are broken with so many points, each against a cloud of so many. */
#define PROBES 100
#define CLOUD 1000
/* A pose takes the place of an earlier, plainer one only if it is nearer than this part of it. */
#define CLEARLY_NEARER 0.8

static void add_pose(GArray *poses, guint first, PfFrame pose)
{
    for (guint i = first; i < poses->len; i++)
        if (pf_vec_same(g_array_index(poses, PfFrame, i).origin, pose.origin))
            return;
    g_array_append_val(poses, pose);
}

static void add_shifts(GArray *poses, PfFrame turn, PfBox part, PfBox truth)
{
    static const double shares[] = {0.5, 0, 1};
    PfBox turned = pf_survey_move_box(part, &turn);
    PfVec low = pf_vec_sub(truth.min, turned.min);
    PfVec span = pf_vec_sub(pf_vec_sub(truth.max, turned.max), low);
    guint first = poses->len;
    add_pose(poses, first, turn);
    for (int i = 0; i < 27; i++) {
        turn.origin = (PfVec){low.x + span.x * shares[i % 3], low.y + span.y * shares[i / 3 % 3],
                              low.z + span.z * shares[i / 9]};
        add_pose(poses, first, turn);
    }
}

/* The first is the part as it is. */
static GArray *list_poses(PfBox part, PfBox truth)
{
    GArray *poses = g_array_new(FALSE, FALSE, sizeof(PfFrame));
    for (int i = 0; i < 36; i++) {
        int z_number = i / 6 + 2, x_number = i % 6;
        PfVec z = pf_vec_scale(pf_vec_axis(z_number % 3), z_number % 6 < 3 ? 1 : -1);
        PfVec x = pf_vec_scale(pf_vec_axis(x_number % 3), x_number < 3 ? 1 : -1);
        if (!pf_vec_dot(x, z))
            add_shifts(poses, (PfFrame){{0}, x, pf_vec_cross(z, x), z}, part, truth);
    }
    return poses;
}

/* Stops counting once there are more than @limit. */
static guint count_misses(const PfCensus *part, const GArray *vertices, const PfFrame *pose,
                          PfMatcher *truth, guint limit)
{
    guint misses = 0;
    for (guint i = 0; i < vertices->len && misses <= limit; i++)
        misses +=
            !pf_matcher_has_vertex(truth, pf_frame_point(pose, g_array_index(vertices, PfVec, i)));
    for (guint i = 0; i < part->edges->len && misses <= limit; i++) {
        PfCensusEdge edge = pf_elements_move_edge(*pf_census_edge(part, i), pose);
        misses += !pf_matcher_has_edge(truth, &edge);
    }
    return misses;
}

static GArray *keep_best(const GArray *poses, const PfSurvey *part, const PfSurvey *truth,
                         double tolerance)
{
    g_autoptr(PfMatcher) own = pf_matcher_new(part, tolerance);
    g_autoptr(PfMatcher) other = pf_matcher_new(truth, tolerance);
    GArray *best = g_array_new(FALSE, FALSE, sizeof(PfFrame));
    guint fewest = G_MAXUINT;
    for (guint i = 0; i < poses->len; i++) {
        const PfFrame *pose = &g_array_index(poses, PfFrame, i);
        guint misses = count_misses(&part->elements, pf_matcher_vertices(own), pose, other, fewest);
        if (misses < fewest)
            g_array_set_size(best, 0);
        if (misses <= fewest)
            g_array_append_vals(best, pose, 1);
        fewest = MIN(fewest, misses);
        if (!misses && part->elements.edges->len)
            break;
    }
    return best;
}

static PfFrame nearest_pose(const GArray *poses, const PfSurvey *part, const PfSurvey *truth)
{
    g_autoptr(GArray) part_points = pf_chamfer_sample(part, CLOUD);
    g_autoptr(GArray) truth_points = pf_chamfer_sample(truth, CLOUD);
    g_autoptr(PfCloud) part_cloud = pf_cloud_new(part_points);
    g_autoptr(PfCloud) truth_cloud = pf_cloud_new(truth_points);
    g_array_set_size(part_points, MIN(part_points->len, PROBES));
    g_array_set_size(truth_points, MIN(truth_points->len, PROBES));
    PfFrame best = g_array_index(poses, PfFrame, 0);
    double to_beat = INFINITY;
    for (guint i = 0; i < poses->len; i++) {
        PfFrame pose = g_array_index(poses, PfFrame, i), back = pf_frame_invert(&pose);
        double distance = pf_chamfer_one_way(part_points, &pose, truth_cloud);
        if (distance < to_beat)
            distance += pf_chamfer_one_way(truth_points, &back, part_cloud);
        if (distance < to_beat) {
            best = pose;
            to_beat = CLEARLY_NEARER * distance;
        }
    }
    return best;
}

PfFrame pf_align(const PfSurvey *part, const PfSurvey *truth, double tolerance)
{
    g_autoptr(GArray) poses = list_poses(part->box, truth->box);
    g_autoptr(GArray) best = keep_best(poses, part, truth, tolerance);
    return best->len > 1 ? nearest_pose(best, part, truth) : g_array_index(best, PfFrame, 0);
}
