/* Ruled solids between outlines, with planes for the sides that are flat. */
#include "engine/kernel/shape.hpp"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakePolygon.hxx>
#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRepBuilderAPI_Sewing.hxx>
#include <BRepOffsetAPI_ThruSections.hxx>
#include <BRepTools.hxx>
#include <BRepTools_WireExplorer.hxx>
#include <BRep_Tool.hxx>
#include <ShapeFix_Solid.hxx>

#include <vector>

namespace
{

/* ThruSections makes a spline even of a flat trapezium, which CAM would not see as a plane. */
TopoDS_Face flatten(const TopoDS_Face &face)
{
    if (BRepAdaptor_Surface(face).GetType() != GeomAbs_BSplineSurface)
        return face;
    BRepBuilderAPI_MakePolygon polygon;
    for (BRepTools_WireExplorer edge(BRepTools::OuterWire(face), face); edge.More(); edge.Next()) {
        if (BRep_Tool::Degenerated(edge.Current()))
            continue;
        BRepAdaptor_Curve curve(edge.Current());
        bool straight = curve.GetType() == GeomAbs_Line ||
                        (curve.GetType() == GeomAbs_BSplineCurve && curve.NbPoles() == 2);
        if (!straight)
            return face;
        polygon.Add(BRep_Tool::Pnt(edge.CurrentVertex()));
    }
    polygon.Close();
    BRepBuilderAPI_MakeFace flat(polygon.Wire(), Standard_True);
    return flat.IsDone() ? flat.Face() : face;
}

TopoDS_Shape loft_wires(const std::vector<TopoDS_Wire> &wires, const PfVec *apex)
{
    BRepOffsetAPI_ThruSections loft(Standard_True, Standard_True);
    for (const TopoDS_Wire &wire : wires)
        loft.AddWire(wire);
    if (apex)
        loft.AddVertex(BRepBuilderAPI_MakeVertex(to_point(*apex)));

    BRepBuilderAPI_Sewing sewing(PF_TOLERANCE);
    TopTools_IndexedMapOfShape faces = list_shapes(loft.Shape(), TopAbs_FACE);
    for (int i = 1; i <= faces.Extent(); i++)
        sewing.Add(flatten(TopoDS::Face(faces(i))));
    sewing.Perform();
    return ShapeFix_Solid().SolidFromShell(
        TopoDS::Shell(list_shapes(sewing.SewedShape(), TopAbs_SHELL)(1)));
}

} // namespace

PfShape *pf_shape_loft(const GPtrArray *regions, const PfVec *apex, GError **error)
{
    return guard("the outlines could not be lofted", error, [&] {
        std::vector<TopoDS_Wire> outers, holes;
        for (guint i = 0; i < regions->len; i++) {
            TopoDS_Shape region = to_occt(shape_at(regions, i)).shape;
            TopTools_IndexedMapOfShape faces = list_shapes(region, TopAbs_FACE);
            TopTools_IndexedMapOfShape wires = list_shapes(region, TopAbs_WIRE);
            if (faces.Extent() != 1 || wires.Extent() > 2)
                throw Refusal("each section of a loft is one outline, with at most one hole");
            outers.push_back(BRepTools::OuterWire(TopoDS::Face(faces(1))));
            if (wires.Extent() == 2)
                holes.push_back(TopoDS::Wire(wires(wires(1).IsSame(outers.back()) ? 2 : 1)));
        }
        if (!holes.empty() && (apex || holes.size() != outers.size()))
            throw Refusal("either every section of a loft has a hole, or none has");
        TopoDS_Shape solid = loft_wires(outers, apex);
        return from_occt(holes.empty() ? solid : subtract(solid, loft_wires(holes, nullptr)));
    });
}
