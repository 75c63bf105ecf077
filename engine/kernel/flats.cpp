/* A solid's flat faces, with the curves that bound them. */
#include "engine/kernel/flats.h"

#include "engine/kernel/shape.hpp"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepGProp.hxx>
#include <BRepGProp_Face.hxx>
#include <GCPnts_TangentialDeflection.hxx>
#include <GProp_GProps.hxx>
#include <TopExp_Explorer.hxx>

namespace
{

void add_edge(GArray *curves, const TopoDS_Edge &edge, double deflection, double radians)
{
    BRepAdaptor_Curve curve(edge);
    double from = curve.FirstParameter(), to = curve.LastParameter();
    auto add = [&](PfCurveKind kind, double a, double c) {
        PfCurve piece = {kind, from_xyz(curve.Value(a).XYZ()),
                         from_xyz(curve.Value((a + c) / 2).XYZ()), from_xyz(curve.Value(c).XYZ())};
        g_array_append_val(curves, piece);
    };
    if (curve.GetType() == GeomAbs_Line || curve.GetType() == GeomAbs_Circle) {
        add(curve.GetType() == GeomAbs_Line ? PF_CURVE_LINE : PF_CURVE_ARC, from, to);
        return;
    }
    GCPnts_TangentialDeflection points(curve, radians, deflection);
    for (int i = 1; i < points.NbPoints(); i++)
        add(PF_CURVE_LINE, points.Parameter(i), points.Parameter(i + 1));
}

PfFlat describe(const TopoDS_Face &face, int index)
{
    gp_Pnt point;
    gp_Vec normal;
    BRepGProp_Face(face).Normal(0, 0, point, normal);
    normal.Normalize();
    GProp_GProps properties;
    BRepGProp::SurfaceProperties(face, properties, 1e-9);
    return {index, from_xyz(normal.XYZ()), normal.XYZ().Dot(point.XYZ()), properties.Mass(),
            g_array_new(FALSE, FALSE, sizeof(PfCurve))};
}

} // namespace

GArray *pf_shape_flats(const PfShape *shape, double deflection, double radians, GError **error)
{
    return guard("the faces could not be outlined", error, [&] {
        g_autoptr(GArray) flats = g_array_new(FALSE, FALSE, sizeof(PfFlat));
        g_array_set_clear_func(
            flats, [](gpointer flat) { g_array_unref(static_cast<PfFlat *>(flat)->curves); });
        TopTools_IndexedMapOfShape faces = list_shapes(shape->shape, TopAbs_FACE);
        for (int i = 1; i <= faces.Extent(); i++) {
            const TopoDS_Face &face = TopoDS::Face(faces(i));
            if (BRepAdaptor_Surface(face, Standard_False).GetType() != GeomAbs_Plane)
                continue;
            PfFlat flat = describe(face, i);
            g_array_append_val(flats, flat);
            for (TopExp_Explorer edge(face, TopAbs_EDGE); edge.More(); edge.Next())
                add_edge(flat.curves, TopoDS::Edge(edge.Current()), deflection, radians);
        }
        return g_array_ref(flats);
    });
}
