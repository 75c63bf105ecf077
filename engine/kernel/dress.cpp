/* Fillets, chamfers and shells. */
#include "engine/brep/joints.h"
#include "engine/kernel/shape.hpp"

#include <BRepFilletAPI_MakeChamfer.hxx>
#include <BRepFilletAPI_MakeFillet.hxx>
#include <BRepLib.hxx>
#include <BRepOffsetAPI_MakeThickSolid.hxx>
#include <BRep_Tool.hxx>

namespace
{

/* Where these algorithms fail to close a corner, they hide the gap in a vertex's tolerance. */
const TopoDS_Shape &without_gaps(const TopoDS_Shape &shape, double size)
{
    const double widest_gap = 0.02 * std::abs(size);
    if (BRep_Tool::MaxTolerance(shape, TopAbs_VERTEX) > widest_gap)
        throw Standard_Failure();
    return shape;
}

template <typename Maker> PfShape *blend(const PfShape *solid, const GArray *chosen, double size)
{
    Occt given = to_occt(solid);
    g_autoptr(PfJoints) joints = pf_joints_new(solid);
    Maker maker(given.shape);
    for (guint i = 0; i < chosen->len; i++)
        maker.Add(size, given.edges.at(pf_joint_at(joints, g_array_index(chosen, int, i))->edge));
    const TopoDS_Shape &blended = without_gaps(maker.Shape(), size);

    /* A blend stands in for its edge, so it belongs to the step that the edge did. */
    Origins after;
    carry_origins(given.origins, maker, after);
    int latest = 0;
    for (guint i = 0; i < joints->joints->len; i++) {
        const PfJoint *joint = pf_joint_at(joints, i);
        const TopoDS_Edge &edge = given.edges.at(joint->edge);
        if (!maker.Contour(edge))
            continue;
        int step = pf_joint_origin(joints, joint);
        latest = std::max(latest, step);
        for (const TopoDS_Shape &face : maker.Generated(edge))
            add_origins(after, face, {step});
    }
    return from_occt(blended, after, latest);
}

} // namespace

PfShape *pf_occt_blend(PfBlend kind, const PfShape *solid, const GArray *edges, double size,
                       GError **error)
{
    return guard("the faces round these edges cannot be made to meet", error, [&] {
        return kind == PF_BLEND_FILLET ? blend<BRepFilletAPI_MakeFillet>(solid, edges, size)
                                       : blend<BRepFilletAPI_MakeChamfer>(solid, edges, size);
    });
}

PfShape *pf_occt_shell(const PfShape *solid, const GArray *open, double thickness, int step,
                       GError **error)
{
    return guard("the wall does not fit in the part; try a thinner one", error, [&] {
        Occt given = to_occt(solid);
        TopTools_IndexedMapOfShape solids = list_shapes(given.shape, TopAbs_SOLID);
        TopTools_ListOfShape removed;
        for (guint i = 0; i < open->len; i++)
            removed.Append(given.faces[g_array_index(open, int, i)]);

        BRepOffsetAPI_MakeThickSolid maker;
        maker.MakeThickSolidByJoin(solids(1), removed, thickness, PF_TOLERANCE, BRepOffset_Skin,
                                   Standard_False, Standard_False, GeomAbs_Intersection);
        TopoDS_Shape hollow = without_gaps(maker.Shape(), thickness);
        if (removed.IsEmpty()) {
            /* With no opening, that gave the offset solid alone. */
            TopoDS_Solid offset = TopoDS::Solid(list_shapes(hollow, TopAbs_SOLID)(1));
            BRepLib::OrientClosedSolid(offset);
            hollow = thickness < 0 ? subtract(solids(1), offset) : subtract(offset, solids(1));
        }
        Origins after;
        carry_origins(given.origins, maker, after);
        for (Origins::Iterator face(given.origins); face.More(); face.Next())
            add_origins(after, face.Key(), face.Value());
        return from_occt(hollow, after, step);
    });
}
