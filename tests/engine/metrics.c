/* The metrics' two searches, each against trying everything. */
#include "engine/metrics/assign.h"
#include "engine/metrics/cloud.h"

/* Whole numbers, so that there are many ties. */
static PfVec random_point(void)
{
    return (PfVec){g_test_rand_int_range(0, 9), g_test_rand_int_range(0, 9),
                   g_test_rand_int_range(0, 2)};
}

static void test_cloud(void)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfVec));
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    while (points->len < 300) {
        PfVec point = random_point(), probe = pf_vec_scale(random_point(), 1.1);
        g_array_append_val(points, point);
        double nearest = INFINITY;
        guint within = 0;
        for (guint i = 0; i < points->len; i++) {
            PfVec apart = pf_vec_sub(g_array_index(points, PfVec, i), probe);
            nearest = fmin(nearest, pf_vec_length(apart));
            within += fmax(fabs(apart.x), fmax(fabs(apart.y), fabs(apart.z))) <= 1.55;
        }
        g_autoptr(PfCloud) cloud = pf_cloud_new(points);
        g_assert_cmpfloat_with_epsilon(pf_cloud_distance(cloud, probe, INFINITY), nearest, 1e-12);
        pf_cloud_find(cloud, (PfBox){probe, probe}, 1.55, found);
        g_assert_cmpuint(found->len, ==, within);
    }
}

static GArray *random_boxes(void)
{
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(PfBox));
    for (int i = g_test_rand_int_range(0, 7); i > 0; i--)
        g_array_append_vals(boxes, &(PfBox){random_point(), random_point()}, 1);
    return boxes;
}

static double cost(const GArray *a, guint i, const GArray *b, guint j)
{
    PfBox p = g_array_index(a, PfBox, i), q = g_array_index(b, PfBox, j);
    return pf_vec_length(pf_vec_sub(p.min, q.min)) + pf_vec_length(pf_vec_sub(p.max, q.max));
}

static double least_cost(const GArray *fewer, const GArray *more, guint next, guint taken)
{
    double least = next < fewer->len ? INFINITY : 0;
    for (guint j = 0; next < fewer->len && j < more->len; j++)
        if (!(taken >> j & 1))
            least = fmin(least, cost(fewer, next, more, j) +
                                    least_cost(fewer, more, next + 1, taken | 1U << j));
    return least;
}

static void test_assign(void)
{
    for (int trial = 0; trial < 300; trial++) {
        g_autoptr(GArray) a = random_boxes();
        g_autoptr(GArray) b = random_boxes();
        g_autofree int *partners = pf_assign_boxes(a, b);
        double total = 0;
        guint taken = 0;
        for (guint i = 0; i < a->len; i++) {
            if (partners[i] >= 0) {
                total += cost(a, i, b, partners[i]);
                taken |= 1U << partners[i];
            }
        }
        g_assert_cmpint(__builtin_popcount(taken), ==, MIN(a->len, b->len));
        g_assert_cmpfloat_with_epsilon(
            total, a->len < b->len ? least_cost(a, b, 0, 0) : least_cost(b, a, 0, 0), 1e-9);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/metrics/cloud", test_cloud);
    g_test_add_func("/metrics/assign", test_assign);
    return g_test_run();
}
