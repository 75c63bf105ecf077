/* Triangles and edge lines of a shape. */
#include "engine/kernel/shape.hpp"

#include <BRepGProp_Face.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Poly_PolygonOnTriangulation.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp_Explorer.hxx>

#include <vector>

namespace
{

struct Buffers {
    std::vector<float> positions, normals, segments;
    std::vector<guint32> triangles;
};

void append(std::vector<float> &values, const gp_XYZ &v)
{
    values.insert(values.end(), {float(v.X()), float(v.Y()), float(v.Z())});
}

void add_face(Buffers &buffers, const TopoDS_Face &face)
{
    TopLoc_Location place;
    Handle(Poly_Triangulation) mesh = BRep_Tool::Triangulation(face, place);
    if (mesh.IsNull())
        throw Standard_Failure();

    /* Where the surface has no normal, as at a cone's tip, the triangles give one. */
    std::vector<gp_Vec> facets(mesh->NbNodes() + 1);
    auto first = guint32(buffers.positions.size() / 3);
    for (int i = 1; i <= mesh->NbTriangles(); i++) {
        int a, b, c;
        mesh->Triangle(i).Get(a, b, c);
        if (face.Orientation() == TopAbs_REVERSED)
            std::swap(b, c);
        gp_Vec normal =
            gp_Vec(mesh->Node(a), mesh->Node(b)).Crossed(gp_Vec(mesh->Node(a), mesh->Node(c)));
        if (normal.Magnitude() < PF_TOLERANCE * PF_TOLERANCE)
            continue;
        for (int node : {a, b, c}) {
            facets[node] += normal.Transformed(place);
            buffers.triangles.push_back(first + node - 1);
        }
    }
    BRepGProp_Face surface(face);
    for (int i = 1; i <= mesh->NbNodes(); i++) {
        gp_Pnt point;
        gp_Vec normal;
        surface.Normal(mesh->UVNode(i).X(), mesh->UVNode(i).Y(), point, normal);
        if (normal.Magnitude() < PF_TOLERANCE * PF_TOLERANCE)
            normal = facets[i].Magnitude() > 0 ? facets[i] : gp_Vec(0, 0, 1);
        append(buffers.positions, mesh->Node(i).Transformed(place).XYZ());
        append(buffers.normals, normal.Normalized().XYZ());
    }
}

void add_edge(Buffers &buffers, const TopoDS_Edge &edge, const TopoDS_Face &face)
{
    TopLoc_Location place;
    Handle(Poly_Triangulation) mesh = BRep_Tool::Triangulation(face, place);
    Handle(Poly_PolygonOnTriangulation) line = BRep_Tool::PolygonOnTriangulation(edge, mesh, place);
    for (int i = 1; !line.IsNull() && i < line->NbNodes(); i++)
        for (int node : {line->Node(i), line->Node(i + 1)})
            append(buffers.segments, mesh->Node(node).Transformed(place).XYZ());
}

template <typename Value> Value *to_c(const std::vector<Value> &values)
{
    return static_cast<Value *>(g_memdup2(values.data(), values.size() * sizeof(Value)));
}

} // namespace

PfMesh *pf_occt_mesh(const PfShape *shape, double deflection, double radians, GError **error)
{
    return guard("the solid could not be meshed", error, [&] {
        TopoDS_Shape meshed = to_occt(shape).shape;
        BRepMesh_IncrementalMesh mesher(meshed, deflection, Standard_False, radians);
        Buffers buffers;
        for (TopExp_Explorer face(meshed, TopAbs_FACE); face.More(); face.Next())
            add_face(buffers, TopoDS::Face(face.Current()));
        TopTools_IndexedDataMapOfShapeListOfShape edges = list_edges_with_faces(meshed);
        for (int i = 1; i <= edges.Extent(); i++)
            if (edges(i).Extent() > 1)
                add_edge(buffers, TopoDS::Edge(edges.FindKey(i)), TopoDS::Face(edges(i).First()));

        PfMesh *mesh = g_new(PfMesh, 1);
        *mesh = {to_c(buffers.positions),
                 to_c(buffers.normals),
                 guint(buffers.positions.size() / 3),
                 to_c(buffers.triangles),
                 guint(buffers.triangles.size() / 3),
                 to_c(buffers.segments),
                 guint(buffers.segments.size() / 6)};
        return mesh;
    });
}
