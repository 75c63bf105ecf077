/* What the shim's files share: the shape itself, and the guard round every entry point. */
#pragma once

#include "engine/kernel/kernel.h"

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
#include <gp_Vec.hxx>

#include <atomic>
#include <functional>
#include <set>
#include <stdexcept>

/* For each face, the steps that it came from: several, once faces have been merged. */
using Origins = NCollection_DataMap<TopoDS_Shape, std::set<int>, TopTools_ShapeMapHasher>;

struct PfShape {
    TopoDS_Shape shape;
    Origins origins;
    std::atomic<int> references{1};

    explicit PfShape(TopoDS_Shape made) : shape(std::move(made))
    {
    }
};

/* Thrown with a message for the user. */
using Refusal = std::runtime_error;
struct Cancelled : std::exception {
};

/* Runs @work under the kernel's lock. A Refusal becomes its own message; an exception or a fault
 * inside OpenCASCADE becomes @failure. */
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
inline const PfShape *shape_at(const GPtrArray *shapes, guint i)
{
    return static_cast<const PfShape *>(shapes->pdata[i]);
}

/* Indices run from 1, in an order that is the same for every call on a shape. */
TopTools_IndexedMapOfShape list_shapes(const TopoDS_Shape &shape, TopAbs_ShapeEnum kind);
TopTools_IndexedDataMapOfShapeListOfShape list_edges_with_faces(const TopoDS_Shape &shape);
double volume_of(const TopoDS_Shape &shape);
bool is_valid(const TopoDS_Shape &shape);
TopoDS_Shape subtract(const TopoDS_Shape &shape, const TopoDS_Shape &tool);

void add_origins(Origins &origins, const TopoDS_Shape &face, const std::set<int> &steps);
/* The step that first brought an edge's @faces together, or -1. */
int edge_origin(const Origins &origins, const TopTools_ListOfShape &faces);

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

/* Returns @shape with the @origins of its own faces; those with none are made by @step, unless
 * that is negative. */
PfShape *new_shape(const TopoDS_Shape &shape, const Origins &origins, int step = -1);
