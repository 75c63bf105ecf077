/* Samples surfaces, and measures how far apart the samples are. */
#include "engine/metrics/chamfer.h"

#define POINTS 2000
#define SHOWN_TIMES 1000

/* Different meshes get independent samples. With one seed, like meshes would get like points, and
 * a distance lower than the papers would measure. */
static GRand *random_for(const PfSurvey *survey)
{
    g_autoptr(GBytes) bytes =
        g_bytes_new_static(survey->points->data, survey->points->len * sizeof(PfVec));
    return g_rand_new_with_seed(g_bytes_hash(bytes));
}

GArray *pf_chamfer_sample(const PfSurvey *survey, guint count)
{
    guint n_triangles = survey->corners->len / 3;
    g_autofree double *before = g_new0(double, n_triangles + 1); /* the area of those before */
    for (guint i = 0; i < n_triangles; i++)
        before[i + 1] = before[i] + pf_vec_length(pf_survey_normal(survey, 3 * i));
    g_autoptr(GRand) random = random_for(survey);
    GArray *points = g_array_sized_new(FALSE, FALSE, sizeof(PfVec), count);
    while (n_triangles && points->len < count) {
        double area = g_rand_double(random) * before[n_triangles];
        guint low = 0;
        for (guint high = n_triangles; high - low > 1;) {
            guint middle = (low + high) / 2;
            *(before[middle] <= area ? &low : &high) = middle;
        }
        PfVec point = pf_survey_corner(survey, 3 * low);
        double out = sqrt(g_rand_double(random)), across = g_rand_double(random);
        point = pf_vec_along(pf_vec_along(pf_vec_scale(point, 1 - out),
                                          pf_survey_corner(survey, 3 * low + 1), out * across),
                             pf_survey_corner(survey, 3 * low + 2), out * (1 - across));
        g_array_append_val(points, point);
    }
    return points;
}

double pf_chamfer_one_way(const GArray *points, const PfFrame *pose, const PfCloud *cloud)
{
    double sum = 0;
    for (guint i = 0; i < points->len; i++) {
        double distance = pf_cloud_distance(
            cloud, pf_frame_point(pose, g_array_index(points, PfVec, i)), INFINITY);
        sum += distance * distance;
    }
    return sum / points->len;
}

static GArray *sample_normalised(const PfSurvey *survey)
{
    PfFrame normaliser = pf_survey_normaliser(survey);
    GArray *points = pf_chamfer_sample(survey, POINTS);
    for (guint i = 0; i < points->len; i++)
        g_array_index(points, PfVec, i) =
            pf_frame_point(&normaliser, g_array_index(points, PfVec, i));
    return points;
}

double pf_chamfer_distance(const PfSurvey *a, const PfSurvey *b)
{
    g_autoptr(GArray) a_points = sample_normalised(a);
    g_autoptr(GArray) b_points = sample_normalised(b);
    g_autoptr(PfCloud) a_cloud = pf_cloud_new(a_points);
    g_autoptr(PfCloud) b_cloud = pf_cloud_new(b_points);
    PfFrame still = pf_frame_at((PfVec){0});
    return SHOWN_TIMES * (pf_chamfer_one_way(a_points, &still, b_cloud) +
                          pf_chamfer_one_way(b_points, &still, a_cloud));
}
