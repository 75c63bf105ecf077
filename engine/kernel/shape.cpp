/* A shape's lifetime, its faces' origins, and the guard. */
#include "engine/kernel/shape.hpp"

#include <BRepCheck_Analyzer.hxx>
#include <BRepGProp.hxx>
#include <GProp_GProps.hxx>
#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <Standard_ErrorHandler.hxx>
#include <TopExp.hxx>

#include <mutex>

namespace
{

void set_up()
{
    /* OpenCASCADE would print to standard output. */
    Message::DefaultMessenger()->ChangePrinters().Clear();
}

} // namespace

bool run_guarded(const char *failure, GError **error, const std::function<void()> &work)
{
    static std::mutex mutex;
    static std::once_flag once;
    std::lock_guard<std::mutex> lock(mutex);
    try {
        std::call_once(once, set_up);
        OCC_CATCH_SIGNALS
        work();
        return true;
    } catch (const Cancelled &) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "cancelled");
    } catch (const Refusal &refusal) {
        g_set_error_literal(error, PF_ERROR, PF_ERROR_GEOMETRY, refusal.what());
    } catch (...) {
        g_set_error_literal(error, PF_ERROR, PF_ERROR_GEOMETRY, failure);
    }
    return false;
}

PfShape *pf_shape_ref(PfShape *shape)
{
    shape->references++;
    return shape;
}

void pf_shape_unref(PfShape *shape)
{
    if (--shape->references == 0)
        delete shape;
}

GPtrArray *pf_shapes_new(void)
{
    return g_ptr_array_new_with_free_func(
        [](gpointer shape) { pf_shape_unref(static_cast<PfShape *>(shape)); });
}

TopTools_IndexedMapOfShape list_shapes(const TopoDS_Shape &shape, TopAbs_ShapeEnum kind)
{
    TopTools_IndexedMapOfShape shapes;
    TopExp::MapShapes(shape, kind, shapes);
    return shapes;
}

TopTools_IndexedDataMapOfShapeListOfShape list_edges_with_faces(const TopoDS_Shape &shape)
{
    TopTools_IndexedDataMapOfShapeListOfShape edges;
    TopExp::MapShapesAndUniqueAncestors(shape, TopAbs_EDGE, TopAbs_FACE, edges);
    return edges;
}

double volume_of(const TopoDS_Shape &shape)
{
    GProp_GProps properties;
    BRepGProp::VolumeProperties(shape, properties);
    return properties.Mass();
}

bool is_valid(const TopoDS_Shape &shape)
{
    return !shape.IsNull() && BRepCheck_Analyzer(shape).IsValid();
}

void add_origins(Origins &origins, const TopoDS_Shape &face, const std::set<int> &steps)
{
    if (std::set<int> *known = origins.ChangeSeek(face))
        known->insert(steps.begin(), steps.end());
    else
        origins.Bind(face, steps);
}

int edge_origin(const Origins &origins, const TopTools_ListOfShape &faces)
{
    int step = -1;
    for (const TopoDS_Shape &face : faces)
        if (const std::set<int> *steps = origins.Seek(face))
            step = std::max(step, *steps->begin());
    return step;
}

PfShape *new_shape(const TopoDS_Shape &shape, const Origins &origins, int step)
{
    auto *made = new PfShape(shape);
    TopTools_IndexedMapOfShape faces = list_shapes(shape, TopAbs_FACE);
    for (int i = 1; i <= faces.Extent(); i++) {
        if (const std::set<int> *steps = origins.Seek(faces(i)))
            made->origins.Bind(faces(i), *steps);
        else if (step >= 0)
            made->origins.Bind(faces(i), {step});
    }
    return made;
}

PfShape *pf_shape_made_by(const PfShape *shape, int step, GError **error)
{
    return guard("the faces could not be listed", error,
                 [&] { return new_shape(shape->shape, Origins(), step); });
}
