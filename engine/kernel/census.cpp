/* Lists a shape's faces and edges with their geometry. */
#include "engine/kernel/census.h"

#include "engine/kernel/shape.hpp"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepGProp.hxx>
#include <BRep_Tool.hxx>
#include <GProp_GProps.hxx>
#include <TopExp.hxx>
#include <TopExp_Explorer.hxx>

namespace
{

constexpr int strokes_per_turn = 32;

template <typename Item> void append(GArray *array, const Item &item)
{
    g_array_append_vals(array, &item, 1);
}

PfCensusFace placed(PfCensusSurface kind, const gp_Pnt &origin, const gp_XYZ &axis,
                    double radius = 0, double minor = 0)
{
    return {kind, from_xyz(origin.XYZ()), from_xyz(axis), {radius, minor}};
}

PfCensusFace describe_face(const TopoDS_Face &face)
{
    BRepAdaptor_Surface surface(face, Standard_False);
    switch (surface.GetType()) {
    case GeomAbs_Plane: {
        gp_Pln plane = surface.Plane();
        bool inward = plane.Direct() == (face.Orientation() == TopAbs_REVERSED);
        return placed(PF_CENSUS_PLANE, plane.Location(),
                      plane.Axis().Direction().XYZ() * (inward ? -1 : 1));
    }
    case GeomAbs_Cylinder: {
        gp_Cylinder cylinder = surface.Cylinder();
        return placed(PF_CENSUS_CYLINDER, cylinder.Location(), cylinder.Axis().Direction().XYZ(),
                      cylinder.Radius());
    }
    case GeomAbs_Cone: {
        gp_Cone cone = surface.Cone();
        return placed(PF_CENSUS_CONE, cone.Apex(), cone.Axis().Direction().XYZ(),
                      std::abs(std::sin(cone.SemiAngle())));
    }
    case GeomAbs_Sphere:
        return placed(PF_CENSUS_SPHERE, surface.Sphere().Location(), {}, surface.Sphere().Radius());
    case GeomAbs_Torus: {
        gp_Torus torus = surface.Torus();
        return placed(PF_CENSUS_TORUS, torus.Location(), torus.Axis().Direction().XYZ(),
                      torus.MajorRadius(), torus.MinorRadius());
    }
    default:
        return placed(PF_CENSUS_SURFACE, {}, {});
    }
}

void add_edge(PfCensus *census, const TopoDS_Edge &edge, const TopTools_IndexedMapOfShape &vertices)
{
    BRepAdaptor_Curve curve(edge);
    double first = curve.FirstParameter(), span = curve.LastParameter() - first;
    auto point = [&](double part) { return from_xyz(curve.Value(first + part * span).XYZ()); };
    GProp_GProps properties;
    BRepGProp::LinearProperties(edge, properties);
    PfCensusEdge found = {curve.GetType() == GeomAbs_Line ? PF_CENSUS_LINE : PF_CENSUS_CURVE,
                          {guint(vertices.FindIndex(TopExp::FirstVertex(edge)) - 1),
                           guint(vertices.FindIndex(TopExp::LastVertex(edge)) - 1)},
                          {point(0), point(1)},
                          from_xyz(properties.CentreOfMass().XYZ()),
                          properties.Mass()};
    int n_strokes = found.kind == PF_CENSUS_LINE ? 1 : strokes_per_turn;
    if (curve.GetType() == GeomAbs_Circle) {
        found.kind = found.vertices[0] == found.vertices[1] ? PF_CENSUS_CIRCLE : PF_CENSUS_ARC;
        found.centre = from_xyz(curve.Circle().Location().XYZ());
        found.axis = from_xyz(curve.Circle().Axis().Direction().XYZ());
        found.radius = curve.Circle().Radius();
        n_strokes = int(std::ceil(strokes_per_turn * span / (2 * G_PI)));
    }
    for (int i = 0; i < n_strokes; i++)
        append(census->strokes,
               PfCensusStroke{{point(1.0 * i / n_strokes), point((i + 1.0) / n_strokes)},
                              census->edges->len});
    append(census->edges, found);
}

void take_census(const TopoDS_Shape &shape, PfCensus *census)
{
    TopTools_IndexedMapOfShape vertices = list_shapes(shape, TopAbs_VERTEX), edges;
    census->n_vertices = vertices.Extent();
    guint n_loops = 0;
    for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next()) {
        for (TopExp_Explorer wire(face.Current(), TopAbs_WIRE); wire.More(); wire.Next()) {
            for (TopExp_Explorer edge(wire.Current(), TopAbs_EDGE); edge.More(); edge.Next()) {
                if (BRep_Tool::Degenerated(TopoDS::Edge(edge.Current())))
                    continue;
                guint index = edges.Add(edge.Current()) - 1;
                if (index == census->edges->len)
                    add_edge(census, TopoDS::Edge(edge.Current()), vertices);
                append(census->uses, PfCensusUse{census->faces->len, n_loops, index});
            }
            n_loops++;
        }
        append(census->faces, describe_face(TopoDS::Face(face.Current())));
    }
}

} // namespace

gboolean pf_shape_census(const PfShape *shape, PfCensus *census, GError **error)
{
    return run_guarded("the faces and edges could not be listed", error,
                       [&] { take_census(shape->shape, census); });
}
