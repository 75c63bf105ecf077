/* Measuring shapes, and listing their faces and edges. */
#include "engine/kernel/shape.hpp"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRepBndLib.hxx>
#include <BRepGProp.hxx>
#include <BRepGProp_Face.hxx>
#include <BRep_Tool.hxx>
#include <BndLib_Add3dCurve.hxx>
#include <Bnd_Box.hxx>
#include <GProp_GProps.hxx>
#include <GProp_PrincipalProps.hxx>
#include <TopExp.hxx>
#include <TopExp_Explorer.hxx>

#include <algorithm>
#include <vector>

namespace
{

const char *const unmeasurable = "the solid could not be measured";
/* Faces whose normals differ by less than this many radians meet smoothly. */
constexpr double smooth_angle = 1e-3;
/* The relative error asked of the integrals behind the figures that users see. */
constexpr double integration_error = 1e-9;

/* Sketch planes are placed from these bounds, so they carry no padding. Planes, cylinders and
 * cones reach no further than their edges. */
PfBox bounds_of(const TopoDS_Shape &shape)
{
    Bnd_Box box;
    for (TopExp_Explorer edge(shape, TopAbs_EDGE); edge.More(); edge.Next()) {
        const TopoDS_Edge &current = TopoDS::Edge(edge.Current());
        if (BRep_Tool::Degenerated(current))
            box.Add(BRep_Tool::Pnt(TopExp::FirstVertex(current)));
        else
            BndLib_Add3dCurve::AddOptimal(BRepAdaptor_Curve(current), 0, box);
    }
    for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next()) {
        GeomAbs_SurfaceType type =
            BRepAdaptor_Surface(TopoDS::Face(face.Current()), Standard_False).GetType();
        if (type > GeomAbs_Cone && type != GeomAbs_SurfaceOfExtrusion)
            BRepBndLib::AddOptimal(face.Current(), box, Standard_False, Standard_False);
    }
    if (box.IsVoid())
        return pf_box_empty();
    box.SetGap(0);
    return {from_xyz(box.CornerMin().XYZ()), from_xyz(box.CornerMax().XYZ())};
}

gp_Vec normal_at(const TopoDS_Face &face, const gp_Pnt2d &place)
{
    gp_Pnt point;
    gp_Vec normal;
    BRepGProp_Face(face).Normal(place.X(), place.Y(), point, normal);
    return normal.Normalized();
}

bool made_by(const PfShape *shape, const TopoDS_Shape &face, int step)
{
    const std::set<int> *steps = shape->origins.Seek(face);
    return step < 0 || (steps && steps->count(step));
}

/* Whether each edge runs backwards in the first of its faces. */
std::vector<bool> list_reversals(const TopoDS_Shape &shape,
                                 const TopTools_IndexedDataMapOfShapeListOfShape &edges)
{
    std::vector<bool> reversed(edges.Extent() + 1);
    for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next()) {
        for (TopExp_Explorer edge(face.Current(), TopAbs_EDGE); edge.More(); edge.Next()) {
            int index = edges.FindIndex(edge.Current());
            if (edges(index).First().IsSame(face.Current()))
                reversed[index] = edge.Current().Orientation() == TopAbs_REVERSED;
        }
    }
    return reversed;
}

PfEdgeInfo describe_edge(const TopoDS_Edge &edge, const TopTools_ListOfShape &faces, bool reversed)
{
    BRepAdaptor_Curve curve(edge);
    double middle = (curve.FirstParameter() + curve.LastParameter()) / 2;
    gp_Vec tangent = curve.DN(middle, 1).Normalized();
    gp_Vec normals[2];
    for (int i = 0; i < 2; i++) {
        const TopoDS_Face &face = TopoDS::Face(i ? faces.Last() : faces.First());
        normals[i] = normal_at(face, BRepAdaptor_Curve2d(edge, face).Value(middle));
    }
    PfEdgeInfo info = {};
    info.box = bounds_of(edge);
    info.straight = curve.GetType() == GeomAbs_Line;
    info.round = curve.GetType() == GeomAbs_Circle;
    info.points[0] = from_xyz(curve.Value(curve.FirstParameter()).XYZ());
    info.points[1] = from_xyz(curve.Value(middle).XYZ());
    info.points[2] = from_xyz(curve.Value(curve.LastParameter()).XYZ());
    info.direction = from_xyz(tangent.XYZ());
    info.smooth = normals[0].Angle(normals[1]) < smooth_angle;
    info.convex = (normals[0].Crossed(normals[1]).Dot(tangent) > 0) != reversed;
    return info;
}

double area_of(const TopoDS_Shape &shape)
{
    GProp_GProps properties;
    BRepGProp::SurfaceProperties(shape, properties, integration_error);
    return properties.Mass();
}

template <typename Item> GArray *to_array(const std::vector<Item> &items)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Item)), items.data(), items.size());
}

} // namespace

GArray *pf_shape_faces(const PfShape *shape, int step, GError **error)
{
    return guard("the faces could not be listed", error, [&] {
        std::vector<PfFaceInfo> found;
        TopTools_IndexedMapOfShape faces = list_shapes(shape->shape, TopAbs_FACE);
        for (int i = 1; i <= faces.Extent(); i++) {
            const TopoDS_Face &face = TopoDS::Face(faces(i));
            if (!made_by(shape, face, step))
                continue;
            PfFaceInfo info = {i,
                               bounds_of(face),
                               BRepAdaptor_Surface(face, Standard_False).GetType() == GeomAbs_Plane,
                               {}};
            if (info.planar)
                info.normal = from_xyz(normal_at(face, gp_Pnt2d(0, 0)).XYZ());
            found.push_back(info);
        }
        return to_array(found);
    });
}

GArray *pf_shape_edges(const PfShape *shape, int step, GError **error)
{
    return guard("the edges could not be listed", error, [&] {
        std::vector<PfEdgeInfo> found;
        TopTools_IndexedDataMapOfShapeListOfShape edges = list_edges_with_faces(shape->shape);
        TopTools_IndexedMapOfShape vertices = list_shapes(shape->shape, TopAbs_VERTEX);
        std::vector<bool> reversed = list_reversals(shape->shape, edges);
        for (int i = 1; i <= edges.Extent(); i++) {
            const TopoDS_Edge &edge = TopoDS::Edge(edges.FindKey(i));
            const TopTools_ListOfShape &faces = edges(i);
            if (faces.Extent() != 2 || BRep_Tool::Degenerated(edge))
                continue;
            if (edge_origin(shape->origins, faces) != step &&
                !(made_by(shape, faces.First(), step) && made_by(shape, faces.Last(), step)))
                continue;
            PfEdgeInfo info = describe_edge(edge, faces, reversed[i]);
            info.index = i;
            info.vertices[0] = vertices.FindIndex(TopExp::FirstVertex(edge));
            info.vertices[1] = vertices.FindIndex(TopExp::LastVertex(edge));
            found.push_back(info);
        }
        return to_array(found);
    });
}

GPtrArray *pf_shape_solids(const PfShape *shape, GError **error)
{
    return guard("the solids could not be listed", error, [&] {
        GPtrArray *solids = pf_shapes_new();
        for (TopExp_Explorer solid(shape->shape, TopAbs_SOLID); solid.More(); solid.Next())
            g_ptr_array_add(solids, new PfShape(solid.Current()));
        return solids;
    });
}

gboolean pf_shape_bounds(const PfShape *shape, PfBox *box, GError **error)
{
    return run_guarded(unmeasurable, error, [&] { *box = bounds_of(shape->shape); });
}

gboolean pf_shape_area(const PfShape *shape, double *area, GError **error)
{
    return run_guarded(unmeasurable, error, [&] { *area = area_of(shape->shape); });
}

gboolean pf_shape_volume(const PfShape *shape, double *volume, GError **error)
{
    return run_guarded(unmeasurable, error, [&] { *volume = volume_of(shape->shape); });
}

gboolean pf_shape_measure(const PfShape *shape, PfMeasures *measures, GError **error)
{
    return run_guarded(unmeasurable, error, [&] {
        GProp_GProps properties;
        BRepGProp::VolumeProperties(shape->shape, properties, integration_error);
        PfBox box = bounds_of(shape->shape);
        PfVec size = pf_vec_sub(box.max, box.min);
        *measures = {properties.Mass(), area_of(shape->shape), {}, {size.x, size.y, size.z}};
        double *radii = measures->gyration;
        properties.PrincipalProperties().RadiusOfGyration(radii[0], radii[1], radii[2]);
        std::sort(radii, radii + 3);
    });
}

gboolean pf_shape_check(const PfShape *shape, GError **error)
{
    return run_guarded("the result is not a valid solid", error, [&] {
        if (!TopExp_Explorer(shape->shape, TopAbs_SOLID).More())
            throw Refusal("nothing is left of the part");
        if (!is_valid(shape->shape))
            throw Standard_Failure();
        TopTools_IndexedDataMapOfShapeListOfShape edges = list_edges_with_faces(shape->shape);
        for (int i = 1; i <= edges.Extent(); i++)
            if (edges(i).Extent() > 2)
                throw Refusal("the result has a wall of zero thickness, where it touches itself "
                              "along an edge");
    });
}
