/* Joining, cutting and intersecting. */
#include "engine/brep/joints.h"
#include "engine/kernel/shape.hpp"

#include <BRepAlgoAPI_Cut.hxx>
#include <BRepBuilderAPI_Copy.hxx>
#include <Message_ProgressIndicator.hxx>
#include <ShapeUpgrade_UnifySameDomain.hxx>
#include <TopExp_Explorer.hxx>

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

/* Whether a loop comes back to a vertex that is not on a seam. Two faces that touch at a point can
 * be merged into such a figure of eight, which OpenCASCADE then cannot always find its way round.
 */
bool is_pinched(const PfFace *face)
{
    std::multiset<const void *> seen;
    PF_FOR_EACH_USE (use, face)
        seen.insert({use->edge, pf_use_vertex(use, 0)});
    PF_FOR_EACH_USE (use, face)
        if (seen.count(use->edge) == 2)
            seen.erase(pf_use_vertex(use, 0));
    PF_FOR_EACH_USE (use, face)
        if (seen.count(pf_use_vertex(use, 0)) > 1)
            return true;
    return false;
}

bool is_well_merged(const PfShape *merged, const PfShape *unmerged)
{
    for (guint i = 0; i < merged->faces->len; i++)
        if (pf_shape_face_at(merged, i)->foreign && is_pinched(pf_shape_face_at(merged, i)))
            return false;
    auto *measure = unmerged->solid ? pf_shape_volume : pf_shape_area;
    double before, after;
    return measure(unmerged, &before, nullptr) && measure(merged, &after, nullptr) &&
           std::abs(after - before) < merge_tolerance * before &&
           (!unmerged->solid || pf_shape_check(merged, nullptr));
}

/* Merging can silently spoil a solid, so its result is kept only if it measures the same. */
PfShape *merge_faces(const TopoDS_Shape &shape, const Origins &origins)
{
    g_autoptr(PfShape) unmerged = from_occt(shape, origins);
    if (!pf_shape_may_merge(unmerged))
        return pf_shape_ref(unmerged);
    try {
        /* It writes into its input, whose curves and surfaces the unmerged shape still holds. */
        BRepBuilderAPI_Copy copy(shape);
        ShapeUpgrade_UnifySameDomain merge(copy.Shape());
        merge.Build();
        Origins copied, carried;
        for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next())
            if (const std::set<int> *steps = origins.Seek(face.Current()))
                copied.Bind(copy.ModifiedShape(face.Current()), *steps);
        carry_origins(copied, *merge.History(), carried);
        g_autoptr(PfShape) merged = from_occt(merge.Shape(), carried);
        return pf_shape_ref(is_well_merged(merged, unmerged) ? merged : unmerged);
    } catch (const Standard_Failure &) {
        return pf_shape_ref(unmerged);
    }
}

} // namespace

TopoDS_Shape subtract(const TopoDS_Shape &shape, const TopoDS_Shape &tool)
{
    return BRepAlgoAPI_Cut(shape, tool).Shape();
}

PfShape *pf_occt_boolean(PfBoolean kind, const PfShape *shape, const GPtrArray *tools, double fuzz,
                         GCancellable *cancellable, GError **error)
{
    return guard("the shapes could not be combined", error, [&] {
        TopTools_ListOfShape objects, others;
        Origins before;
        for (guint i = 0; i <= tools->len; i++) {
            Occt given = to_occt(i ? shape_at(tools, i - 1) : shape);
            (i ? others : objects).Append(given.shape);
            for (Origins::Iterator face(given.origins); face.More(); face.Next())
                before.Bind(face.Key(), face.Value());
        }

        const BOPAlgo_Operation operations[] = {BOPAlgo_FUSE, BOPAlgo_CUT, BOPAlgo_COMMON};
        BRepAlgoAPI_BooleanOperation boolean;
        boolean.SetOperation(operations[kind]);
        boolean.SetArguments(objects);
        boolean.SetTools(others);
        boolean.SetFuzzyValue(fuzz);
        boolean.SetNonDestructive(Standard_True);
        Handle(Canceller) canceller = new Canceller(cancellable);
        boolean.Build(canceller->Start());
        if (g_cancellable_is_cancelled(cancellable))
            throw Cancelled();
        if (boolean.HasErrors())
            throw Standard_Failure();

        Origins origins;
        carry_origins(before, boolean, origins);
        return merge_faces(boolean.Shape(), origins);
    });
}
