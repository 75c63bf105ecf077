/* Points, boxes and rigid motions in space. Lengths are in mm. */
#pragma once

#include <glib.h>
#include <math.h>

/* Points closer than this many mm are one point. */
#define PF_TOLERANCE 1e-6

typedef struct {
    double x, y, z;
} PfVec;

typedef struct {
    PfVec min, max;
} PfBox;

/* Takes p to origin + p.x * x + p.y * y + p.z * z. The axes are square and of one length. */
typedef struct {
    PfVec origin, x, y, z;
} PfFrame;

/* For sorting: below 0, 0 or above 0. */
static inline int pf_order(double a, double b)
{
    return (a > b) - (a < b);
}

static inline PfVec pf_vec(double x, double y, double z)
{
    PfVec v = {x, y, z};
    return v;
}

static inline PfVec pf_vec_axis(int axis)
{
    return pf_vec(axis == 0, axis == 1, axis == 2);
}

static inline PfVec pf_vec_scale(PfVec v, double factor)
{
    return pf_vec(v.x * factor, v.y * factor, v.z * factor);
}

/* Returns @p moved by @distance times @direction. */
static inline PfVec pf_vec_along(PfVec p, PfVec direction, double distance)
{
    return pf_vec(p.x + direction.x * distance, p.y + direction.y * distance,
                  p.z + direction.z * distance);
}

static inline PfVec pf_vec_sub(PfVec a, PfVec b)
{
    return pf_vec_along(a, b, -1);
}

static inline PfVec pf_vec_middle(PfVec a, PfVec b)
{
    return pf_vec_scale(pf_vec_along(a, b, 1), 0.5);
}

static inline double pf_vec_dot(PfVec a, PfVec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline PfVec pf_vec_cross(PfVec a, PfVec b)
{
    return pf_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double pf_vec_length(PfVec v)
{
    return sqrt(pf_vec_dot(v, v));
}

static inline PfVec pf_vec_unit(PfVec v)
{
    return pf_vec_scale(v, 1 / pf_vec_length(v));
}

/* The axis along which @v is greatest. */
static inline int pf_vec_greatest(PfVec v)
{
    return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2;
}

static inline gboolean pf_vec_same(PfVec a, PfVec b)
{
    return pf_vec_length(pf_vec_sub(a, b)) < PF_TOLERANCE;
}

/* In the XY plane. Quarter turns are exact. */
static inline PfVec pf_vec_polar(double radius, double degrees)
{
    double c = cos(degrees * G_PI / 180), s = sin(degrees * G_PI / 180);
    if (fmod(degrees, 90) == 0)
        return pf_vec(radius * round(c), radius * round(s), 0);
    return pf_vec(radius * c, radius * s, 0);
}

static inline PfBox pf_box_empty(void)
{
    PfBox box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    return box;
}

static inline gboolean pf_box_is_empty(PfBox box)
{
    return box.min.x > box.max.x;
}

static inline PfBox pf_box_union(PfBox a, PfBox b)
{
    PfBox box = {{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)},
                 {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z)}};
    return box;
}

static inline PfBox pf_box_add(PfBox box, PfVec point)
{
    PfBox dot = {point, point};
    return pf_box_union(box, dot);
}

static inline double pf_box_diagonal(PfBox box)
{
    return pf_vec_length(pf_vec_sub(box.max, box.min));
}

/* The greatest value of p · @direction in the box. */
static inline double pf_box_far(PfBox box, PfVec direction)
{
    return pf_vec_dot(direction, pf_vec(direction.x > 0 ? box.max.x : box.min.x,
                                        direction.y > 0 ? box.max.y : box.min.y,
                                        direction.z > 0 ? box.max.z : box.min.z));
}

/* The least value of p · @direction in the box. */
static inline double pf_box_near(PfBox box, PfVec direction)
{
    return -pf_box_far(box, pf_vec_scale(direction, -1));
}

static inline PfFrame pf_frame_at(PfVec origin)
{
    PfFrame frame = {origin, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return frame;
}

/* A turn about the origin and a world axis, anticlockwise seen from its positive end. */
static inline PfFrame pf_frame_turn(int axis, double degrees)
{
    PfVec turn = pf_vec_polar(1, degrees), axes[3];
    PfVec u = pf_vec_axis((axis + 1) % 3), v = pf_vec_axis((axis + 2) % 3);
    axes[axis] = pf_vec_axis(axis);
    axes[(axis + 1) % 3] = pf_vec_along(pf_vec_scale(u, turn.x), v, turn.y);
    axes[(axis + 2) % 3] = pf_vec_along(pf_vec_scale(v, turn.x), u, -turn.y);
    PfFrame frame = {{0, 0, 0}, axes[0], axes[1], axes[2]};
    return frame;
}

/* A reflection that negates one coordinate. */
static inline PfFrame pf_frame_mirror(int axis)
{
    PfFrame frame = {{0, 0, 0},
                     {axis == 0 ? -1.0 : 1.0, 0, 0},
                     {0, axis == 1 ? -1.0 : 1.0, 0},
                     {0, 0, axis == 2 ? -1.0 : 1.0}};
    return frame;
}

static inline PfVec pf_frame_direction(const PfFrame *frame, PfVec v)
{
    return pf_vec_along(pf_vec_along(pf_vec_scale(frame->x, v.x), frame->y, v.y), frame->z, v.z);
}

static inline PfVec pf_frame_point(const PfFrame *frame, PfVec p)
{
    return pf_vec_along(frame->origin, pf_frame_direction(frame, p), 1);
}

/* A turn about the line through @point along the unit vector @axis. */
static inline PfFrame pf_frame_rotate(PfVec point, PfVec axis, double degrees)
{
    PfVec turn = pf_vec_polar(1, degrees), axes[3];
    for (int i = 0; i < 3; i++) {
        PfVec v = pf_vec_axis(i), along = pf_vec_scale(axis, pf_vec_dot(v, axis));
        axes[i] = pf_vec_along(pf_vec_along(along, pf_vec_sub(v, along), turn.x),
                               pf_vec_cross(axis, v), turn.y);
    }
    PfFrame frame = {{0, 0, 0}, axes[0], axes[1], axes[2]};
    frame.origin = pf_vec_sub(point, pf_frame_direction(&frame, point));
    return frame;
}

/* The motion that undoes @frame, which must not scale. */
static inline PfFrame pf_frame_invert(const PfFrame *frame)
{
    PfVec x = frame->x, y = frame->y, z = frame->z;
    PfFrame back = {{0, 0, 0}, {x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
    back.origin = pf_frame_direction(&back, pf_vec_scale(frame->origin, -1));
    return back;
}

/* Returns @inner followed by @outer. */
static inline PfFrame pf_frame_compose(const PfFrame *outer, const PfFrame *inner)
{
    PfFrame frame = {pf_frame_point(outer, inner->origin), pf_frame_direction(outer, inner->x),
                     pf_frame_direction(outer, inner->y), pf_frame_direction(outer, inner->z)};
    return frame;
}
