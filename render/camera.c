/* The camera's maths, in doubles so that a 0.01 mm part behaves like a 10 m one. */
#include "render/camera.h"

#include <math.h>

#define ORBIT_RATE 2.2  /* radians per view unit */
#define FIT_FILL 0.74   /* of the view that a fitted part spans, which leaves room for edits */
#define SPECK_SIZE 0.1  /* view units: a part smaller than this counts as lost */
#define MIN_REACH 1e-6  /* mm */
#define MAX_REACH 1e7   /* mm */
#define DEPTH_MARGIN 64 /* view units, so that faces set back behind edges are never clipped */

#define EYE_DISTANCE 5.0 /* view units from the target, in perspective */
#define NEAREST 0.2      /* view units from the eye */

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
    projected[2] = dot(offset, axes.toward_eye);
    double growth =
        camera->perspective ? EYE_DISTANCE / fmax(EYE_DISTANCE - projected[2], NEAREST) : 1;
    projected[0] = dot(offset, axes.right) * growth;
    projected[1] = dot(offset, axes.up) * growth;
}

static PfVec as_vector(const double v[3])
{
    return pf_vec(v[0], v[1], v[2]);
}

double pf_camera_ray(const PfCamera *camera, double x, double y, PfVec *point, PfVec *way)
{
    PfCameraAxes axes = pf_camera_axes(camera);
    PfVec aside = pf_vec_along(pf_vec_scale(as_vector(axes.right), x), as_vector(axes.up), y);
    PfVec sight = pf_vec_along(camera->perspective ? aside : (PfVec){0}, as_vector(axes.toward_eye),
                               -EYE_DISTANCE);
    *point = pf_vec_along(as_vector(camera->target), aside, camera->reach);
    *way = pf_vec_unit(sight);
    return camera->perspective ? pf_vec_length(sight) * camera->reach : INFINITY;
}

void pf_camera_look_from(PfCamera *camera, PfVec direction)
{
    double level = hypot(direction.x, direction.y);
    camera->azimuth = level ? atan2(direction.x, -direction.y) : 0;
    camera->elevation = atan2(direction.z, level);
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
    PfCamera flat = *camera;
    flat.perspective = FALSE;
    Extent extent = project_box(&flat, bounds);
    double reach = camera->reach * extent_fill(&extent, aspect) / FIT_FILL;
    /* What is nearer looks larger, and must stay well before the eye. */
    double nearest = camera->reach * extent.high[2] / EYE_DISTANCE;
    reach = camera->perspective ? fmax(reach + nearest / 2, reach / 2 + 1.5 * nearest) : reach;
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

/* From view units to clip space. Depths from @low to @high are kept. */
static void make_lens(const PfCamera *camera, double low, double high, double aspect,
                      double lens[4][4])
{
    for (int i = 0; i < 2; i++)
        lens[i][i] = 1 / half_view(aspect, i);
    lens[3][3] = 1;
    if (!camera->perspective) {
        double half_depth = (high - low) / 2 + DEPTH_MARGIN;
        lens[2][2] = -1 / half_depth;
        lens[3][2] = (high + low) / 2 / half_depth;
        return;
    }
    double near = fmax((EYE_DISTANCE - high) / 2, NEAREST),
           far = fmax(EYE_DISTANCE - low, near) + DEPTH_MARGIN;
    lens[2][3] = -1 / EYE_DISTANCE;
    lens[2][2] = -(far + near) / (far - near) / EYE_DISTANCE;
    lens[3][2] = (far + near - 2 * far * near / EYE_DISTANCE) / (far - near);
}

void pf_camera_matrix(const PfCamera *camera, const graphene_box_t *bounds, double aspect,
                      graphene_matrix_t *matrix)
{
    PfCameraAxes axes = pf_camera_axes(camera);
    Extent extent = project_box(camera, bounds);
    const double *directions[3] = {axes.right, axes.up, axes.toward_eye};
    double view[4][4] = {[3][3] = 1}, lens[4][4] = {0};
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++)
            view[i][axis] = directions[axis][i] / camera->reach;
        view[3][axis] = -dot(camera->target, directions[axis]) / camera->reach;
    }
    make_lens(camera, extent.low[2], extent.high[2], aspect, lens);
    float cells[4][4];
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            cells[row][column] = view[row][0] * lens[0][column] + view[row][1] * lens[1][column] +
                                 view[row][2] * lens[2][column] + view[row][3] * lens[3][column];
    graphene_matrix_init_from_float(matrix, (const float *)cells);
}
