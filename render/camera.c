/* The camera's maths, in doubles so that a 0.01 mm part behaves like a 10 m one. */
#include "render/camera.h"

#include <math.h>

#define ORBIT_RATE 2.2  /* radians per view unit */
#define FIT_FILL 0.74   /* of the view that a fitted part spans, which leaves room for edits */
#define SPECK_SIZE 0.1  /* view units: a part smaller than this counts as lost */
#define MIN_REACH 1e-6  /* mm */
#define MAX_REACH 1e7   /* mm */
#define DEPTH_MARGIN 64 /* view units, so that faces set back behind edges are never clipped */

/* What a box covers, in the units of pf_camera_project(). */
typedef struct {
    double low[3], high[3];
} Extent;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Half of the view's width (@axis 0) or height (1), in view units. */
static double half_view(double aspect, int axis)
{
    return MAX(axis == 0 ? aspect : 1 / aspect, 1);
}

PfCamera pf_camera_default(void)
{
    return (PfCamera){.azimuth = G_PI / 6, .elevation = G_PI / 6, .reach = 100};
}

PfCameraAxes pf_camera_axes(const PfCamera *camera)
{
    double sin_a = sin(camera->azimuth), cos_a = cos(camera->azimuth);
    double sin_e = sin(camera->elevation), cos_e = cos(camera->elevation);
    return (PfCameraAxes){
        .right = {cos_a, sin_a, 0},
        .up = {-sin_a * sin_e, cos_a * sin_e, cos_e},
        .toward_eye = {sin_a * cos_e, -cos_a * cos_e, sin_e},
    };
}

void pf_camera_project(const PfCamera *camera, const double point[3], double projected[3])
{
    PfCameraAxes axes = pf_camera_axes(camera);
    double offset[3];
    for (int i = 0; i < 3; i++)
        offset[i] = (point[i] - camera->target[i]) / camera->reach;
    projected[0] = dot(offset, axes.right);
    projected[1] = dot(offset, axes.up);
    projected[2] = dot(offset, axes.toward_eye);
}

void pf_camera_orbit(PfCamera *camera, double dx, double dy)
{
    camera->azimuth = remainder(camera->azimuth - dx * ORBIT_RATE, 2 * G_PI);
    camera->elevation = CLAMP(camera->elevation - dy * ORBIT_RATE, -G_PI_2, G_PI_2);
}

void pf_camera_pan(PfCamera *camera, double dx, double dy)
{
    PfCameraAxes axes = pf_camera_axes(camera);
    for (int i = 0; i < 3; i++)
        camera->target[i] -= (dx * axes.right[i] + dy * axes.up[i]) * camera->reach;
}

void pf_camera_zoom(PfCamera *camera, double factor, double x, double y)
{
    pf_camera_pan(camera, -x, -y);
    camera->reach = CLAMP(camera->reach / factor, MIN_REACH, MAX_REACH);
    pf_camera_pan(camera, x, y);
}

static Extent project_box(const PfCamera *camera, const graphene_box_t *box)
{
    graphene_vec3_t corners[8];
    graphene_box_get_vertices(box, corners);
    Extent extent = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int corner = 0; corner < 8; corner++) {
        float point[3];
        double projected[3];
        graphene_vec3_to_float(&corners[corner], point);
        pf_camera_project(camera, (double[]){point[0], point[1], point[2]}, projected);
        for (int i = 0; i < 3; i++) {
            extent.low[i] = MIN(extent.low[i], projected[i]);
            extent.high[i] = MAX(extent.high[i], projected[i]);
        }
    }
    return extent;
}

/* How far the extent goes from the centre, where 1 is the view's border. */
static double extent_fill(const Extent *extent, double aspect)
{
    double fill = 0;
    for (int i = 0; i < 2; i++)
        fill = MAX(fill, MAX(-extent->low[i], extent->high[i]) / half_view(aspect, i));
    return fill;
}

static gboolean extent_is_lost(const Extent *extent, double aspect)
{
    for (int i = 0; i < 2; i++)
        if (extent->low[i] > half_view(aspect, i) || extent->high[i] < -half_view(aspect, i))
            return TRUE;
    return hypot(extent->high[0] - extent->low[0], extent->high[1] - extent->low[1]) < SPECK_SIZE;
}

static void centre_on(PfCamera *camera, const graphene_box_t *bounds)
{
    graphene_point3d_t centre;
    graphene_box_get_center(bounds, &centre);
    camera->target[0] = centre.x;
    camera->target[1] = centre.y;
    camera->target[2] = centre.z;
}

void pf_camera_fit(PfCamera *camera, const graphene_box_t *bounds, double aspect)
{
    centre_on(camera, bounds);
    Extent extent = project_box(camera, bounds);
    double reach = camera->reach * extent_fill(&extent, aspect) / FIT_FILL;
    camera->reach = CLAMP(reach, MIN_REACH, MAX_REACH);
}

void pf_camera_follow(PfCamera *camera, const graphene_box_t *before, const graphene_box_t *after,
                      double aspect)
{
    Extent was = project_box(camera, before), now = project_box(camera, after);
    /* A part that overflowed already is one that the user zoomed in on. */
    gboolean outgrew = extent_fill(&was, aspect) <= 1 && extent_fill(&now, aspect) > 1;
    if (outgrew || (extent_is_lost(&now, aspect) && !extent_is_lost(&was, aspect)))
        pf_camera_fit(camera, after, aspect);
}

void pf_camera_matrix(const PfCamera *camera, const graphene_box_t *bounds, double aspect,
                      graphene_matrix_t *matrix)
{
    PfCameraAxes axes = pf_camera_axes(camera);
    Extent extent = project_box(camera, bounds);
    double half_depth = (extent.high[2] - extent.low[2]) / 2 + DEPTH_MARGIN;

    const double *directions[3] = {axes.right, axes.up, axes.toward_eye};
    double spans[3] = {half_view(aspect, 0), half_view(aspect, 1), -half_depth};
    double middles[3] = {0, 0, (extent.high[2] + extent.low[2]) / 2};
    float cells[4][4] = {[3][3] = 1};
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++)
            cells[i][axis] = directions[axis][i] / (camera->reach * spans[axis]);
        double origin = -dot(camera->target, directions[axis]) / camera->reach;
        cells[3][axis] = (origin - middles[axis]) / spans[axis];
    }
    graphene_matrix_init_from_float(matrix, (const float *)cells);
}
