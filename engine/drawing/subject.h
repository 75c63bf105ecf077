/* The solid that a drawing shows, in the forms that drawing it needs. */
#pragma once

#include "engine/brep/joints.h"
#include "engine/drawing/drawing.h"

/* How far the mesh may bend from one facet to the next. */
#define PF_SUBJECT_RADIANS 0.3

typedef struct {
    const PfShape *solid;
    PfJoints *joints;
    PfMesh *mesh;
    double deflection; /* of the mesh, in mm */
    double noise;      /* how far rounding may have moved its vertices, in mm */
    gboolean inches;
} PfSubject;

PfSubject *pf_subject_new(const PfDrawingOrder *order, GError **error);
void pf_subject_free(PfSubject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSubject, pf_subject_free)

/* Returns a length as the drawing gives it: in its unit, which is not named. */
char *pf_subject_figure(const PfSubject *subject, double mm);

/* Number @i of a mesh's positions or normals. */
static inline PfVec pf_floats_at(const float *floats, gsize i)
{
    return pf_vec(floats[3 * i], floats[3 * i + 1], floats[3 * i + 2]);
}

static inline PfVec pf_subject_corner(const PfSubject *subject, gsize triangle, int corner)
{
    return pf_floats_at(subject->mesh->positions, subject->mesh->triangles[3 * triangle + corner]);
}

static inline gboolean pf_is_world_axis(PfVec unit)
{
    return fabs(unit.x) + fabs(unit.y) + fabs(unit.z) < 1 + PF_CLEAR_ANGLE;
}

static inline PfVec pf_vec_between(PfVec a, PfVec b, double t)
{
    return pf_vec_along(a, pf_vec_sub(b, a), t);
}
