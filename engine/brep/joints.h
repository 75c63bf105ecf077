/* Which faces of a shape meet at each edge, and the shells that this joins them into. */
#pragma once

#include "engine/brep/topology.h"

G_BEGIN_DECLS

typedef struct {
    guint face;
    const PfLoop *loop;
    const PfUse *use;
} PfSide;

typedef struct {
    PfEdge *edge;
    guint n_uses[2]; /* forward and reversed: one of each, where the solid does not touch itself */
    PfSide sides[2]; /* the first of each */
} PfJoint;

typedef struct {
    const PfShape *shape;
    GArray *joints; /* PfJoint, in the same order every time; poles are left out */
    GHashTable *indices;
} PfJoints;

/* @shape must outlive the result. */
PfJoints *pf_joints_new(const PfShape *shape);
void pf_joints_free(PfJoints *joints);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfJoints, pf_joints_free)

guint pf_joints_index(const PfJoints *joints, const PfEdge *edge);

static inline const PfJoint *pf_joint_at(const PfJoints *joints, guint i)
{
    return &g_array_index(joints->joints, PfJoint, i);
}

static inline PfFace *pf_joint_face(const PfJoints *joints, const PfJoint *joint, int side)
{
    return pf_shape_face_at(joints->shape, joint->sides[side].face);
}

/* Whether it is an ordinary edge, between two different faces. */
static inline gboolean pf_joint_is_plain(const PfJoint *joint)
{
    return joint->n_uses[0] == 1 && joint->n_uses[1] == 1 &&
           joint->sides[0].face != joint->sides[1].face;
}

/* The step that first brought its two faces together, or -1. */
int pf_joint_origin(const PfJoints *joints, const PfJoint *joint);

typedef enum {
    PF_BEND_CONCAVE = -1,
    PF_BEND_SMOOTH,
    PF_BEND_CONVEX,
} PfBend;

/* At the middle of the edge. */
PfBend pf_joint_bend(const PfJoints *joints, const PfJoint *joint);

/* Returns the disjoint sets of the faces that make up each shell, for pf_set_find(). */
guint *pf_joints_connect(const PfJoints *joints);

/* Whether two faces that share an edge may lie on one surface, or two edges in a row on one curve.
 */
gboolean pf_shape_may_merge(const PfShape *shape);

/* Returns a PfShape for each connected set of faces. */
GPtrArray *pf_shape_shells(const PfShape *shape);

G_END_DECLS
