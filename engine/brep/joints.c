/* Which faces of a shape meet at each edge. */
#include "engine/brep/joints.h"

#include "engine/brep/chart.h"
#include "engine/brep/meet.h"
#include "engine/brep/tree.h"

/* Faces whose normals differ by less than this many radians meet smoothly. */
#define SMOOTH_ANGLE 1e-3

static void add_side(PfJoints *joints, PfSide side)
{
    PfEdge *edge = side.use->edge;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(joints->indices, edge));
    if (!number) {
        g_array_append_vals(joints->joints, &(PfJoint){edge, .sides = {side, side}}, 1);
        number = joints->joints->len;
        g_hash_table_insert(joints->indices, edge, GUINT_TO_POINTER(number));
    }
    PfJoint *joint = &g_array_index(joints->joints, PfJoint, number - 1);
    if (!joint->n_uses[side.use->reversed]++)
        joint->sides[side.use->reversed] = side;
}

PfJoints *pf_joints_new(const PfShape *shape)
{
    PfJoints *joints = g_new(PfJoints, 1);
    *joints =
        (PfJoints){shape, g_array_sized_new(FALSE, FALSE, sizeof(PfJoint), 3 * shape->faces->len),
                   g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < shape->faces->len; i++) {
        const PfFace *face = pf_shape_face_at(shape, i);
        for (guint j = 0; j < face->loops->len; j++) {
            const PfLoop *loop = pf_face_loop(face, j);
            for (guint k = 0; k < loop->n_uses; k++) {
                const PfUse *use = &loop->uses[shape->mirrored ? loop->n_uses - 1 - k : k];
                if (use->edge->track.kind != PF_TRACK_POINT)
                    add_side(joints, (PfSide){i, loop, use});
            }
        }
    }
    return joints;
}

void pf_joints_free(PfJoints *joints)
{
    g_array_unref(joints->joints);
    g_hash_table_unref(joints->indices);
    g_free(joints);
}

guint pf_joints_index(const PfJoints *joints, const PfEdge *edge)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(joints->indices, edge)) - 1;
}

static int first_origin(const PfFace *face)
{
    return face->origins && face->origins->len ? g_array_index(face->origins, int, 0) : -1;
}

int pf_joint_origin(const PfJoints *joints, const PfJoint *joint)
{
    return MAX(first_origin(pf_joint_face(joints, joint, 0)),
               first_origin(pf_joint_face(joints, joint, 1)));
}

PfBend pf_joint_bend(const PfJoints *joints, const PfJoint *joint)
{
    const PfTrack *track = &joint->edge->track;
    double middle = (track->from + track->to) / 2;
    PfVec left = pf_use_normal(pf_joint_face(joints, joint, 0), joint->sides[0].use, middle);
    PfVec right = pf_use_normal(pf_joint_face(joints, joint, 1), joint->sides[1].use, middle);
    if (pf_distance(left, right) < SMOOTH_ANGLE)
        return PF_BEND_SMOOTH;
    return pf_vec_dot(pf_vec_cross(left, right), pf_track_derivative(track, middle)) > 0
               ? PF_BEND_CONVEX
               : PF_BEND_CONCAVE;
}

static gboolean may_be_one_surface(const PfJoints *joints, const PfJoint *joint)
{
    const PfSurface *a = &pf_joint_face(joints, joint, 0)->surface,
                    *b = &pf_joint_face(joints, joint, 1)->surface;
    if (!pf_joint_is_plain(joint) || a->kind != b->kind ||
        pf_joint_bend(joints, joint) != PF_BEND_SMOOTH)
        return FALSE;
    PfTrack tracks[2];
    gboolean unsure = FALSE;
    return pf_surfaces_meet(a, b, joint->edge->box.min, tracks, &unsure) < 0 || unsure;
}

gboolean pf_shape_may_merge(const PfShape *shape)
{
    g_autoptr(PfJoints) joints = pf_joints_new(shape);
    g_autoptr(GHashTable) valences = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < joints->joints->len; i++) {
        const PfJoint *joint = pf_joint_at(joints, i);
        if (may_be_one_surface(joints, joint))
            return TRUE;
        PfVertex *const *ends = joint->edge->ends;
        for (int end = 0; end < 2 && ends[0] != ends[1]; end++)
            g_hash_table_insert(
                valences, ends[end],
                GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(valences, ends[end])) + 1));
    }
    GHashTableIter vertices;
    g_hash_table_iter_init(&vertices, valences);
    for (gpointer valence; g_hash_table_iter_next(&vertices, NULL, &valence);)
        if (GPOINTER_TO_UINT(valence) == 2)
            return TRUE;
    return FALSE;
}

/* Where more than two faces meet, pieces that are closed without each other stay apart. */
static void connect_open_pieces(const PfJoints *joints, guint *parents)
{
    typedef struct {
        guint root;
        int balance;
    } Wing;
    g_autoptr(GHashTable) fans =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < joints->shape->faces->len; i++) {
        PF_FOR_EACH_USE (use, pf_shape_face_at(joints->shape, i)) {
            if (use->edge->track.kind == PF_TRACK_POINT ||
                pf_joint_at(joints, pf_joints_index(joints, use->edge))->n_uses[0] < 2)
                continue;
            GArray *fan = g_hash_table_lookup(fans, use->edge);
            if (!fan)
                g_hash_table_insert(fans, use->edge, fan = g_array_new(FALSE, TRUE, sizeof(Wing)));
            guint root = pf_set_find(parents, i), j = 0;
            while (j < fan->len && g_array_index(fan, Wing, j).root != root)
                j++;
            Wing *wing = &g_array_index(g_array_set_size(fan, MAX(fan->len, j + 1)), Wing, j);
            *wing = (Wing){root, wing->balance + (use->reversed ? -1 : 1)};
        }
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, fans);
    for (GArray *fan; g_hash_table_iter_next(&each, NULL, (gpointer *)&fan);)
        for (const Wing *a = (Wing *)fan->data, *end = a + fan->len; a < end; a++)
            for (const Wing *b = a + 1; a->balance && b < end; b++)
                if (b->balance)
                    pf_set_unite(parents, a->root, b->root);
}

guint *pf_joints_connect(const PfJoints *joints)
{
    guint *parents = pf_sets_new(joints->shape->faces->len);
    gboolean manifold = TRUE;
    for (guint i = 0; i < joints->joints->len; i++) {
        const PfJoint *joint = pf_joint_at(joints, i);
        if (pf_joint_is_plain(joint))
            pf_set_unite(parents, joint->sides[0].face, joint->sides[1].face);
        manifold &= joint->n_uses[0] < 2;
    }
    if (!manifold)
        connect_open_pieces(joints, parents);
    return parents;
}

GPtrArray *pf_shape_shells(const PfShape *shape)
{
    g_autoptr(PfJoints) joints = pf_joints_new(shape);
    g_autofree guint *parents = pf_joints_connect(joints);
    GPtrArray *shells = pf_shapes_new();
    g_autofree PfShape **by_root = g_new0(PfShape *, shape->faces->len + 1);
    for (guint i = 0; i < shape->faces->len; i++) {
        PfShape **shell = &by_root[pf_set_find(parents, i)];
        if (!*shell)
            g_ptr_array_add(shells, *shell = pf_shape_new(shape->solid));
        pf_shape_add(*shell, pf_shape_face_at(shape, i));
    }
    return shells;
}
