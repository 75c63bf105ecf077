/* The camera, judged by where points land on the screen. */
#include "render/camera.h"

#include <math.h>

#define EPSILON 1e-9 /* view units */
#define WIDE (16.0 / 9)

static graphene_box_t box(float x, float y, float z)
{
    graphene_box_t bounds;
    graphene_box_init(&bounds, &GRAPHENE_POINT3D_INIT(0, 0, 0), &GRAPHENE_POINT3D_INIT(x, y, z));
    return bounds;
}

/* How far the box reaches across clip space. It must not be clipped in depth. */
static double fill(const PfCamera *camera, const graphene_box_t *bounds, double aspect)
{
    graphene_matrix_t matrix;
    graphene_vec3_t corners[8];
    pf_camera_matrix(camera, bounds, aspect, &matrix);
    graphene_box_get_vertices(bounds, corners);
    double furthest = 0;
    for (int i = 0; i < 8; i++) {
        graphene_vec4_t corner;
        graphene_vec4_init_from_vec3(&corner, &corners[i], 1);
        graphene_matrix_transform_vec4(&matrix, &corner, &corner);
        float w = graphene_vec4_get_w(&corner);
        graphene_point3d_t clip = {graphene_vec4_get_x(&corner) / w,
                                   graphene_vec4_get_y(&corner) / w,
                                   graphene_vec4_get_z(&corner) / w};
        g_assert_cmpfloat(fabsf(clip.z), <, 1);
        furthest = MAX(furthest, MAX(fabsf(clip.x), fabsf(clip.y)));
    }
    return furthest;
}

static void test_front_view(void)
{
    PfCamera camera = {.reach = 10};
    double at[3];
    pf_camera_project(&camera, (double[]){1, 2, 3}, at);
    g_assert_cmpfloat_with_epsilon(at[0], 0.1, EPSILON);
    g_assert_cmpfloat_with_epsilon(at[1], 0.3, EPSILON);
    g_assert_cmpfloat_with_epsilon(at[2], -0.2, EPSILON);
}

static void test_orbit(void)
{
    PfCamera camera = {.reach = 1};
    double at[3];
    pf_camera_orbit(&camera, 0.1, -0.1);
    pf_camera_project(&camera, (double[]){0, -1, 0}, at);
    g_assert_true(at[0] > 0 && at[1] < 0);

    pf_camera_orbit(&camera, 7, -50);
    pf_camera_project(&camera, (double[]){0, 0, 1}, at);
    g_assert_cmpfloat_with_epsilon(at[0], 0, EPSILON);
    g_assert_cmpfloat_with_epsilon(at[2], 1, EPSILON);
}

static void test_pan_and_zoom(void)
{
    PfCamera camera = pf_camera_default();
    double point[3] = {30, -20, 5}, before[3], after[3];
    pf_camera_project(&camera, point, before);
    pf_camera_zoom(&camera, 8, before[0], before[1]);
    pf_camera_pan(&camera, 0.25, -0.5);
    pf_camera_project(&camera, point, after);
    g_assert_cmpfloat_with_epsilon(after[0], before[0] + 0.25, EPSILON);
    g_assert_cmpfloat_with_epsilon(after[1], before[1] - 0.5, EPSILON);
    g_assert_cmpfloat_with_epsilon(camera.reach, pf_camera_default().reach / 8, EPSILON);
}

static void test_fit(void)
{
    const float sizes[] = {0.01F, 80, 12000};
    const double aspects[] = {WIDE, 1, 0.4};
    for (guint s = 0; s < G_N_ELEMENTS(sizes); s++) {
        for (guint a = 0; a < G_N_ELEMENTS(aspects); a++) {
            PfCamera camera = pf_camera_default();
            graphene_box_t bounds = box(sizes[s], sizes[s] / 2, sizes[s] / 10);
            pf_camera_fit(&camera, &bounds, aspects[a]);
            g_assert_cmpfloat_with_epsilon(fill(&camera, &bounds, aspects[a]), 0.75, 0.1);
        }
    }
}

/* Whether the camera moves when a plate that it was fitted to, then zoomed on, becomes @after. */
static gboolean follows(double zoom, graphene_box_t after)
{
    graphene_box_t before = box(80, 50, 6);
    PfCamera camera = pf_camera_default();
    pf_camera_fit(&camera, &before, WIDE);
    pf_camera_zoom(&camera, zoom, 0, 0);
    PfCamera start = camera;
    pf_camera_follow(&camera, &before, &after, WIDE);
    return camera.reach != start.reach || camera.target[0] != start.target[0];
}

static void test_follow(void)
{
    g_assert_false(follows(1, box(85, 50, 6)));
    g_assert_false(follows(1, box(40, 50, 6)));
    g_assert_true(follows(1, box(400, 50, 6)));
    g_assert_true(follows(1, box(0.8F, 0.5F, 0.06F)));
    g_assert_false(follows(10, box(400, 50, 6)));
    g_assert_true(follows(10, box(10, 10, 6)));
}

static void test_perspective(void)
{
    graphene_box_t rod = box(5, 400, 5);
    for (int turn = 0; turn < 12; turn++) {
        PfCamera camera = {.azimuth = turn * G_PI / 6,
                           .elevation = turn % 3 * 0.4,
                           .reach = 1,
                           .perspective = TRUE};
        pf_camera_fit(&camera, &rod, WIDE);
        g_assert_cmpfloat(fill(&camera, &rod, WIDE), <, 1);
        PfVec point, way;
        double at[3];
        pf_camera_ray(&camera, 0.3, -0.6, &point, &way);
        point = pf_vec_along(point, way, camera.reach);
        pf_camera_project(&camera, (double[]){point.x, point.y, point.z}, at);
        g_assert_cmpfloat_with_epsilon(at[0], 0.3, EPSILON);
        g_assert_cmpfloat_with_epsilon(at[1], -0.6, EPSILON);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/camera/front-view", test_front_view);
    g_test_add_func("/camera/orbit", test_orbit);
    g_test_add_func("/camera/pan-and-zoom", test_pan_and_zoom);
    g_test_add_func("/camera/fit", test_fit);
    g_test_add_func("/camera/follow", test_follow);
    g_test_add_func("/camera/perspective", test_perspective);
    return g_test_run();
}
