/* Casts rays at a mesh, trying only the elements whose bounds they come near. */
#include "render/pick.h"

/* An edge is hidden by a face that is more than this many view units before it. */
#define COVER 0.004

typedef struct {
    const PfMesh *mesh;
    const PfSection *section;
    PfVec point, way;
    double eye; /* how far before @point */
} Ray;

static PfVec point_at(const float *points, gsize index)
{
    return pf_vec(points[3 * index], points[3 * index + 1], points[3 * index + 2]);
}

static gboolean is_cut_away(const Ray *ray, PfVec point)
{
    return pf_vec_dot(point, ray->section->normal) > ray->section->level;
}

static gboolean comes_near(const Ray *ray, PfBox box, double slack)
{
    double enter = -INFINITY, leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        PfVec axis = pf_vec_axis(i);
        double start = pf_vec_dot(ray->point, axis), speed = pf_vec_dot(ray->way, axis);
        double a = (pf_box_near(box, axis) - slack - start) / speed,
               b = (pf_box_far(box, axis) + slack - start) / speed;
        enter = fmax(enter, fmin(a, b));
        leave = fmin(leave, fmax(a, b));
    }
    return enter <= leave;
}

/* Möller and Trumbore's test. Returns the distance, or INFINITY. */
static double meet_triangle(const Ray *ray, const guint32 corners[3], gboolean *from_behind)
{
    PfVec a = point_at(ray->mesh->positions, corners[0]);
    PfVec ab = pf_vec_sub(point_at(ray->mesh->positions, corners[1]), a),
          ac = pf_vec_sub(point_at(ray->mesh->positions, corners[2]), a);
    PfVec p = pf_vec_cross(ray->way, ac), from = pf_vec_sub(ray->point, a),
          q = pf_vec_cross(from, ab);
    double determinant = pf_vec_dot(ab, p), u = pf_vec_dot(from, p) / determinant,
           v = pf_vec_dot(ray->way, q) / determinant;
    *from_behind = determinant < 0;
    return u >= 0 && v >= 0 && u + v <= 1 ? pf_vec_dot(ac, q) / determinant : INFINITY;
}

/* Returns the distance to the first face. That is no element if it is a section's. */
static double meet_faces(const Ray *ray, const PfElement **met)
{
    const PfMesh *mesh = ray->mesh;
    double nearest = INFINITY;
    for (const PfElement *face = mesh->elements; face < mesh->elements + mesh->n_elements; face++) {
        if (pf_element_is_edge(face) || !comes_near(ray, face->box, PF_TOLERANCE))
            continue;
        for (gsize i = face->first; i < face->first + face->count; i++) {
            gboolean from_behind;
            double distance = meet_triangle(ray, &mesh->triangles[3 * i], &from_behind);
            if (distance >= nearest || distance < -ray->eye ||
                is_cut_away(ray, pf_vec_along(ray->point, ray->way, distance)))
                continue;
            nearest = distance;
            *met = from_behind ? NULL : face;
        }
    }
    return nearest;
}

/* The point of a segment that is nearest to the ray. */
static PfVec approach(const Ray *ray, PfVec a, PfVec b)
{
    PfVec from = pf_vec_cross(pf_vec_sub(ray->point, a), ray->way),
          run = pf_vec_cross(pf_vec_sub(b, a), ray->way);
    double share = pf_vec_dot(from, run) / fmax(pf_vec_dot(run, run), DBL_MIN);
    return pf_vec_along(a, pf_vec_sub(b, a), CLAMP(share, 0, 1));
}

static void project(const PfCamera *camera, PfVec point, double projected[3])
{
    pf_camera_project(camera, (double[]){point.x, point.y, point.z}, projected);
}

static gboolean is_visible(Ray ray, const PfCamera *camera, PfVec point)
{
    double at[3];
    const PfElement *cover = NULL;
    project(camera, point, at);
    ray.eye = pf_camera_ray(camera, at[0], at[1], &ray.point, &ray.way);
    double distance = pf_vec_dot(pf_vec_sub(point, ray.point), ray.way);
    return distance > -ray.eye && !is_cut_away(&ray, point) &&
           meet_faces(&ray, &cover) > distance - COVER * camera->reach;
}

/* Returns how far on the screen the edge is from @x, @y. */
static double meet_edge(const Ray *ray, const PfCamera *camera, double x, double y, PfHit *hit)
{
    double nearest = INFINITY;
    for (gsize i = hit->element->first; i < hit->element->first + hit->element->count; i++) {
        PfVec point = approach(ray, point_at(ray->mesh->segments, 2 * i),
                               point_at(ray->mesh->segments, 2 * i + 1));
        double at[3];
        project(camera, point, at);
        double apart = hypot(at[0] - x, at[1] - y);
        hit->point = apart < nearest ? point : hit->point;
        nearest = fmin(nearest, apart);
    }
    return nearest;
}

PfHit pf_pick(const PfMesh *mesh, const PfCamera *camera, const PfSection *section, double x,
              double y, double slack)
{
    Ray ray = {mesh, section};
    ray.eye = pf_camera_ray(camera, x, y, &ray.point, &ray.way);
    PfHit best = {0};
    double distance = meet_faces(&ray, &best.element);
    best.point = pf_vec_along(ray.point, ray.way, best.element ? distance : 0);
    /* In perspective, a pixel covers more of what is further away. */
    double reach = 2 * slack * camera->reach;
    for (const PfElement *edge = mesh->elements; edge < mesh->elements + mesh->n_elements; edge++) {
        if (!pf_element_is_edge(edge) || !comes_near(&ray, edge->box, reach))
            continue;
        PfHit hit = {edge};
        double apart = meet_edge(&ray, camera, x, y, &hit);
        if (apart < slack && is_visible(ray, camera, hit.point)) {
            slack = apart;
            best = hit;
        }
    }
    return best;
}
