/* What the shim's files share: shapes in OpenCASCADE's form, and the guard round every entry. */
#pragma once

#include "engine/brep/topology.h"
#include "engine/kernel/occt.h"

#include <NCollection_DataMap.hxx>
#include <TopTools_IndexedDataMapOfShapeListOfShape.hxx>
#include <TopTools_IndexedMapOfShape.hxx>
#include <TopTools_ShapeMapHasher.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Edge.hxx>
#include <TopoDS_Face.hxx>
#include <TopoDS_Solid.hxx>
#include <TopoDS_Vertex.hxx>
#include <TopoDS_Wire.hxx>
#include <gp_Pnt.hxx>
#include <gp_Trsf.hxx>
#include <gp_Vec.hxx>

#include <functional>
#include <set>
#include <stdexcept>
#include <unordered_map>
#include <vector>

/* For each face, the steps that it came from: several, once faces have been merged. */
using Origins = NCollection_DataMap<TopoDS_Shape, std::set<int>, TopTools_ShapeMapHasher>;

/* A shape as OpenCASCADE has it. It shares nothing, so algorithms may write into it. */
struct Occt {
    TopoDS_Shape shape;
    Origins origins;
    std::vector<TopoDS_Face> faces; /* in the order of the PfShape's */
    std::unordered_map<const PfEdge *, TopoDS_Edge> edges;
};

Occt to_occt(const PfShape *shape);
/* Faces with no @origins are made by @step, unless that is negative. Throws if a face is invalid.
 */
PfShape *from_occt(const TopoDS_Shape &shape, const Origins &origins = Origins(), int step = -1);

/* Thrown with a message for the user. */
using Refusal = std::runtime_error;
struct Cancelled : std::exception {
};

/* Runs @work. A Refusal becomes its own message, and any other exception becomes @failure. */
bool run_guarded(const char *failure, GError **error, const std::function<void()> &work);

/* The same for work that returns a pointer or a boolean, which is zero on failure. */
template <typename Work> auto guard(const char *failure, GError **error, Work work)
{
    decltype(work()) result{};
    run_guarded(failure, error, [&] { result = work(); });
    return result;
}

inline gp_Pnt to_point(PfVec v)
{
    return {v.x, v.y, v.z};
}
inline gp_Vec to_vector(PfVec v)
{
    return {v.x, v.y, v.z};
}
inline PfVec from_xyz(const gp_XYZ &v)
{
    return {v.X(), v.Y(), v.Z()};
}
inline gp_Trsf to_motion(const PfFrame *frame)
{
    const PfVec &o = frame->origin, &x = frame->x, &y = frame->y, &z = frame->z;
    gp_Trsf motion;
    motion.SetValues(x.x, y.x, z.x, o.x, x.y, y.y, z.y, o.y, x.z, y.z, z.z, o.z);
    return motion;
}
inline const PfShape *shape_at(const GPtrArray *shapes, guint i)
{
    return static_cast<const PfShape *>(shapes->pdata[i]);
}

/* Indices run from 1. */
TopTools_IndexedMapOfShape list_shapes(const TopoDS_Shape &shape, TopAbs_ShapeEnum kind);
TopTools_IndexedDataMapOfShapeListOfShape list_edges_with_faces(const TopoDS_Shape &shape);
bool is_valid(const TopoDS_Shape &shape);
TopoDS_Shape subtract(const TopoDS_Shape &shape, const TopoDS_Shape &tool);

void add_origins(Origins &origins, const TopoDS_Shape &face, const std::set<int> &steps);

/* Gives each face of @from its origins in @to, under the faces that @history turned it into. */
template <typename History> void carry_origins(const Origins &from, History &history, Origins &to)
{
    for (Origins::Iterator face(from); face.More(); face.Next()) {
        const TopTools_ListOfShape &modified = history.Modified(face.Key());
        if (modified.IsEmpty())
            add_origins(to, face.Key(), face.Value());
        for (const TopoDS_Shape &piece : modified)
            add_origins(to, piece, face.Value());
    }
}
