/* Fillets, chamfers and shells. */
#include "engine/kernel/shape.hpp"

#include <BRepBuilderAPI_Copy.hxx>
#include <BRepFilletAPI_MakeChamfer.hxx>
#include <BRepFilletAPI_MakeFillet.hxx>
#include <BRepLib.hxx>
#include <BRepOffsetAPI_MakeThickSolid.hxx>

namespace
{

/* These algorithms write into their input, which earlier steps still hold. A copy lists its faces
 * and edges in the same order. */
TopoDS_Shape copy_of(const PfShape *solid, Origins &origins)
{
    BRepBuilderAPI_Copy copy(solid->shape);
    carry_origins(solid->origins, copy, origins);
    return copy.Shape();
}

template <typename Blend> PfShape *blend(const PfShape *solid, const GArray *chosen, double size)
{
    Origins before, after;
    TopoDS_Shape shape = copy_of(solid, before);
    TopTools_IndexedDataMapOfShapeListOfShape edges = list_edges_with_faces(shape);
    Blend maker(shape);
    for (guint i = 0; i < chosen->len; i++)
        maker.Add(size, TopoDS::Edge(edges.FindKey(g_array_index(chosen, int, i))));
    if (!is_valid(maker.Shape()))
        throw Standard_Failure();

    /* A blend stands in for its edge, so it belongs to the step that the edge did. */
    carry_origins(before, maker, after);
    int latest = 0;
    for (int i = 1; i <= edges.Extent(); i++) {
        if (!maker.Contour(TopoDS::Edge(edges.FindKey(i))))
            continue;
        int step = edge_origin(before, edges(i));
        latest = std::max(latest, step);
        for (const TopoDS_Shape &face : maker.Generated(edges.FindKey(i)))
            add_origins(after, face, {step});
    }
    return new_shape(maker.Shape(), after, latest);
}

} // namespace

PfShape *pf_shape_fillet(const PfShape *solid, const GArray *edges, double radius, GError **error)
{
    return guard("the fillet does not fit on these edges; try a smaller radius", error,
                 [&] { return blend<BRepFilletAPI_MakeFillet>(solid, edges, radius); });
}

PfShape *pf_shape_chamfer(const PfShape *solid, const GArray *edges, double size, GError **error)
{
    return guard("the chamfer does not fit on these edges; try a smaller size", error,
                 [&] { return blend<BRepFilletAPI_MakeChamfer>(solid, edges, size); });
}

PfShape *pf_shape_shell(const PfShape *solid, const GArray *open, double thickness, int step,
                        GError **error)
{
    return guard("the wall does not fit in the part; try a thinner one", error, [&] {
        Origins before, after;
        TopTools_IndexedMapOfShape solids = list_shapes(copy_of(solid, before), TopAbs_SOLID);
        if (solids.Extent() != 1)
            throw Refusal("only a part in one piece can be shelled");
        TopTools_IndexedMapOfShape faces = list_shapes(solids(1), TopAbs_FACE);
        TopTools_ListOfShape removed;
        for (guint i = 0; i < open->len; i++)
            removed.Append(faces(g_array_index(open, int, i)));

        BRepOffsetAPI_MakeThickSolid maker;
        maker.MakeThickSolidByJoin(solids(1), removed, thickness, PF_TOLERANCE, BRepOffset_Skin,
                                   Standard_False, Standard_False, GeomAbs_Intersection);
        TopoDS_Shape hollow = maker.Shape();
        if (removed.IsEmpty()) {
            /* With no opening, that gave the offset solid alone. */
            TopoDS_Solid offset = TopoDS::Solid(list_shapes(hollow, TopAbs_SOLID)(1));
            BRepLib::OrientClosedSolid(offset);
            hollow = thickness < 0 ? subtract(solids(1), offset) : subtract(offset, solids(1));
        }
        if (!is_valid(hollow))
            throw Standard_Failure();
        carry_origins(before, maker, after);
        for (Origins::Iterator face(before); face.More(); face.Next())
            add_origins(after, face.Key(), face.Value());
        return new_shape(hollow, after, step);
    });
}
