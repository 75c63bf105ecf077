/* Listing a shape's faces, edges and solids, and checking that it is closed. */
#include "engine/brep/joints.h"
#include "engine/brep/tree.h"

static gboolean made_by(const PfFace *face, int step)
{
    for (guint i = 0; step >= 0 && face->origins && i < face->origins->len; i++)
        if (g_array_index(face->origins, int, i) == step)
            return TRUE;
    return step < 0;
}

GArray *pf_shape_faces(const PfShape *shape, int step, GError **error)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(PfFaceInfo));
    for (guint i = 0; i < shape->faces->len; i++) {
        const PfFace *face = pf_shape_face_at(shape, i);
        if (!made_by(face, step))
            continue;
        PfFaceInfo info = {i, face->box, face->surface.kind == PF_SURFACE_PLANE};
        if (info.planar)
            info.normal = pf_surface_normal(&face->surface, face->box.min);
        g_array_append_val(found, info);
    }
    return found;
}

GArray *pf_shape_edges(const PfShape *shape, int step, GError **error)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(PfEdgeInfo));
    g_autoptr(PfJoints) joints = pf_joints_new(shape);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < joints->joints->len; i++) {
        const PfJoint *joint = pf_joint_at(joints, i);
        const PfFace *left = pf_joint_face(joints, joint, 0),
                     *right = pf_joint_face(joints, joint, 1);
        if (!pf_joint_is_plain(joint) || (pf_joint_origin(joints, joint) != step &&
                                          !(made_by(left, step) && made_by(right, step))))
            continue;
        const PfEdge *edge = joint->edge;
        PfBend bend = pf_joint_bend(joints, joint);
        PfEdgeInfo info = {
            .index = i,
            .faces = {joint->sides[0].face, joint->sides[1].face},
            .box = edge->box,
            .straight = edge->track.kind == PF_TRACK_LINE,
            .direction =
                edge->track.kind == PF_TRACK_CIRCLE ? pf_track_axis(&edge->track) : edge->track.x,
            .smooth = bend == PF_BEND_SMOOTH,
            .convex = bend == PF_BEND_CONVEX,
            .round = edge->track.kind == PF_TRACK_CIRCLE,
            .points = {edge->ends[0]->point, pf_track_middle(&edge->track), edge->ends[1]->point},
        };
        for (int end = 0; end < 2; end++)
            info.vertices[end] = pf_vertex_number(numbers, edge->ends[end]);
        g_array_append_val(found, info);
    }
    return found;
}

/* The smallest of @solids whose bounds hold @cavity's. */
static PfShape *find_holder(const GPtrArray *solids, const PfShape *cavity)
{
    PfShape *best = NULL;
    for (guint i = 0; i < solids->len; i++) {
        PfShape *solid = solids->pdata[i];
        if (pf_box_holds(&solid->box, cavity->box.min) &&
            pf_box_holds(&solid->box, cavity->box.max) &&
            (!best || pf_box_diagonal(solid->box) < pf_box_diagonal(best->box)))
            best = solid;
    }
    return best;
}

GPtrArray *pf_shape_solids(const PfShape *shape, GError **error)
{
    g_autoptr(GPtrArray) solids = pf_shapes_new();
    if (!shape->solid)
        return g_steal_pointer(&solids);
    g_autoptr(GPtrArray) shells = pf_shape_shells(shape);
    g_autoptr(GPtrArray) cavities = g_ptr_array_new();
    for (guint i = 0; i < shells->len; i++) {
        double volume = 1;
        if (shells->len > 1 && !pf_shape_volume(shells->pdata[i], &volume, error))
            return NULL;
        if (volume > 0)
            g_ptr_array_add(solids, pf_shape_ref(shells->pdata[i]));
        else
            g_ptr_array_add(cavities, shells->pdata[i]);
    }
    for (guint i = 0; i < cavities->len; i++) {
        const PfShape *cavity = cavities->pdata[i];
        PfShape *holder = find_holder(solids, cavity);
        if (!holder) {
            g_set_error_literal(error, PF_ERROR, PF_ERROR_GEOMETRY,
                                "part of the solid is inside out");
            return NULL;
        }
        pf_shape_add_all(holder, cavity);
    }
    return g_steal_pointer(&solids);
}

gboolean pf_shape_bounds(const PfShape *shape, PfBox *box, GError **error)
{
    *box = shape->box;
    return TRUE;
}

gboolean pf_shape_is_empty(const PfShape *shape)
{
    return !shape->faces->len;
}

static const PfSurvey *survey_of(const PfShape *shape)
{
    PfSurvey *survey = (PfSurvey *)&shape->survey;
    if (survey->done)
        return survey;
    *survey = (PfSurvey){TRUE, TRUE};
    g_autoptr(PfJoints) joints = pf_joints_new(shape);
    g_autofree guint *parents = pf_joints_connect(joints);
    for (guint i = 0; i < shape->faces->len; i++) {
        const PfFace *face = pf_shape_face_at(shape, i);
        survey->n_shells += parents[i] == i;
        survey->touches |= face->grazes != NULL;
        survey->touch =
            face->grazes ? pf_track_middle(&face->grazes->uses->edge->track) : survey->touch;
    }
    for (guint i = 0; i < joints->joints->len; i++) {
        const PfJoint *joint = pf_joint_at(joints, i);
        survey->closed &= joint->n_uses[0] == joint->n_uses[1];
        survey->touches |= joint->n_uses[0] > 1;
        survey->touch = joint->n_uses[0] > 1 ? pf_track_middle(&joint->edge->track) : survey->touch;
    }
    return survey;
}

guint pf_shape_count_solids(const PfShape *shape)
{
    if (survey_of(shape)->n_shells < 2)
        return survey_of(shape)->n_shells;
    g_autoptr(GPtrArray) solids = pf_shape_solids(shape, NULL);
    return solids ? solids->len : 0;
}

gboolean pf_shape_check(const PfShape *shape, GError **error)
{
    if (!shape->solid || pf_shape_is_empty(shape))
        return pf_fail(error, PF_ERROR_GEOMETRY, "nothing is left of the part");
    return shape->closed || survey_of(shape)->closed ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the result is not a valid solid");
}

gboolean pf_shape_touches_itself(const PfShape *shape, PfVec *where)
{
    *where = survey_of(shape)->touch;
    return survey_of(shape)->touches;
}

char *pf_point_format(PfVec point)
{
    const double per_mm = 1000;
    char text[3][G_ASCII_DTOSTR_BUF_SIZE];
    for (int axis = 0; axis < 3; axis++)
        g_ascii_formatd(text[axis], sizeof text[axis], "%g",
                        round(pf_vec_dot(point, pf_vec_axis(axis)) * per_mm) / per_mm + 0.0);
    return g_strdup_printf("(%s, %s, %s)", text[0], text[1], text[2]);
}
