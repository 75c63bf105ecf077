/* Describes the faces and edges that a mesh's triangles and segments stand for. */
#include "engine/mesh/mesher.h"

#include "engine/brep/measure.h"

PfElement pf_mesher_describe_face(const PfFace *face, int index)
{
    static const PfElementKind kinds[] = {
        [PF_SURFACE_PLANE] = PF_ELEMENT_PLANE, [PF_SURFACE_CYLINDER] = PF_ELEMENT_CYLINDER,
        [PF_SURFACE_CONE] = PF_ELEMENT_CONE,   [PF_SURFACE_SPHERE] = PF_ELEMENT_SPHERE,
        [PF_SURFACE_TORUS] = PF_ELEMENT_TORUS, [PF_SURFACE_FREE] = PF_ELEMENT_SURFACE,
    };
    const PfSurface *surface = &face->surface;
    PfElement element = {kinds[surface->kind], index, .box = face->box};
    element.step = face->origins && face->origins->len ? g_array_index(face->origins, int, 0) : 0;
    if (element.kind == PF_ELEMENT_SURFACE)
        return element;
    element.point = surface->frame.origin;
    element.axis = element.kind == PF_ELEMENT_PLANE ? pf_surface_normal(surface, element.point)
                                                    : surface->frame.z;
    element.radius = element.kind == PF_ELEMENT_CYLINDER ? surface->radius
                     : pf_face_curves_twice(face)        ? surface->minor
                                                         : 0;
    return element;
}

PfElement pf_mesher_describe_edge(const PfJoints *joints, int index)
{
    const PfJoint *joint = pf_joint_at(joints, index);
    const PfEdge *edge = joint->edge;
    const PfTrack *track = &edge->track;
    PfElement element = {PF_ELEMENT_CURVE,
                         index,
                         MAX(pf_joint_origin(joints, joint), 0),
                         {(int)joint->sides[0].face, (int)joint->sides[1].face},
                         .box = edge->box};
    element.length = pf_track_length(track, &(PfVec){0});
    if (track->kind == PF_TRACK_LINE) {
        element.kind = PF_ELEMENT_LINE;
        element.point = pf_track_middle(track);
        element.axis = track->x;
    } else if (track->kind == PF_TRACK_CIRCLE) {
        element.kind = edge->ends[0] == edge->ends[1] ? PF_ELEMENT_CIRCLE : PF_ELEMENT_ARC;
        element.point = track->origin;
        element.axis = pf_track_axis(track);
        element.radius = pf_track_speed(track);
    }
    return element;
}
