/* Joining, cutting and intersecting. */
#include "engine/kernel/shape.hpp"

#include <BRepAlgoAPI_Cut.hxx>
#include <BRepBuilderAPI_Copy.hxx>
#include <Message_ProgressIndicator.hxx>
#include <ShapeUpgrade_UnifySameDomain.hxx>

namespace
{

/* Merging faces must not change the volume by more than this part of it. */
constexpr double merge_tolerance = 1e-6;

class Canceller : public Message_ProgressIndicator
{
  public:
    explicit Canceller(GCancellable *given) : cancellable(given)
    {
    }
    Standard_Boolean UserBreak() override
    {
        return g_cancellable_is_cancelled(cancellable);
    }
    void Show(const Message_ProgressScope &, const Standard_Boolean) override
    {
    }

  private:
    GCancellable *cancellable;
};

/* Merging can silently spoil a solid, and its input too. So it works on a copy, which is kept
 * only if it measures the same. */
PfShape *merge_faces(const TopoDS_Shape &shape, const Origins &origins)
{
    PfShape *unmerged = new_shape(shape, origins);
    try {
        BRepBuilderAPI_Copy copy(shape);
        ShapeUpgrade_UnifySameDomain merge(copy.Shape());
        merge.Build();
        const TopoDS_Shape &merged = merge.Shape();
        if (list_shapes(merged, TopAbs_EDGE).Extent() == list_shapes(shape, TopAbs_EDGE).Extent())
            return unmerged;
        bool solid = !list_shapes(shape, TopAbs_SOLID).IsEmpty();
        double volume = solid ? volume_of(shape) : 0;
        if (!is_valid(merged) ||
            (solid && std::abs(volume_of(merged) - volume) > merge_tolerance * volume))
            return unmerged;
        Origins copied, carried;
        carry_origins(unmerged->origins, copy, copied);
        carry_origins(copied, *merge.History(), carried);
        pf_shape_unref(unmerged);
        return new_shape(merged, carried);
    } catch (const Standard_Failure &) {
        return unmerged;
    }
}

} // namespace

TopoDS_Shape subtract(const TopoDS_Shape &shape, const TopoDS_Shape &tool)
{
    return BRepAlgoAPI_Cut(shape, tool).Shape();
}

PfShape *pf_shape_boolean(PfBoolean kind, const PfShape *shape, const GPtrArray *tools,
                          GCancellable *cancellable, GError **error)
{
    return guard("the shapes could not be combined", error, [&] {
        TopTools_ListOfShape objects, others;
        objects.Append(shape->shape);
        for (guint i = 0; i < tools->len; i++)
            others.Append(shape_at(tools, i)->shape);

        const BOPAlgo_Operation operations[] = {BOPAlgo_FUSE, BOPAlgo_CUT, BOPAlgo_COMMON};
        BRepAlgoAPI_BooleanOperation boolean;
        boolean.SetOperation(operations[kind]);
        boolean.SetArguments(objects);
        boolean.SetTools(others);
        boolean.SetNonDestructive(Standard_True);
        Handle(Canceller) canceller = new Canceller(cancellable);
        boolean.Build(canceller->Start());
        if (g_cancellable_is_cancelled(cancellable))
            throw Cancelled();
        if (boolean.HasErrors())
            throw Standard_Failure();

        Origins origins;
        carry_origins(shape->origins, boolean, origins);
        for (guint i = 0; i < tools->len; i++)
            carry_origins(shape_at(tools, i)->origins, boolean, origins);
        return merge_faces(boolean.Shape(), origins);
    });
}
