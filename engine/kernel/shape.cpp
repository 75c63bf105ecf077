/* The guard, and what several of the shim's files ask of a shape. */
#include "engine/kernel/shape.hpp"

#include <BRepCheck_Analyzer.hxx>
#include <BRepGProp.hxx>
#include <GProp_GProps.hxx>
#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <TopExp.hxx>

namespace
{

/* The relative error asked of integrals. */
constexpr double integration_error = 1e-9;

guint n_calls;

} // namespace

guint pf_occt_count_calls(void)
{
    return n_calls;
}

bool run_guarded(const char *failure, GError **error, const std::function<void()> &work)
{
    try {
        /* OpenCASCADE would print to standard output. */
        if (!n_calls++)
            Message::DefaultMessenger()->ChangePrinters().Clear();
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

gboolean pf_occt_verify(const PfShape *shape, double *volume, GError **error)
{
    return run_guarded("the result is not a valid solid", error, [&] {
        TopoDS_Shape made = to_occt(shape).shape;
        if (!is_valid(made))
            throw Standard_Failure();
        if (!volume)
            return;
        GProp_GProps properties;
        BRepGProp::VolumeProperties(made, properties, integration_error);
        *volume = properties.Mass();
    });
}
