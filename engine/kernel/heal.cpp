/* Healing a face takes time as the square of its holes. It is what gives a curved face its seam,
 * but a flat one needs none. */
#include "engine/kernel/heal.hpp"

#include <BRepAdaptor_Surface.hxx>
#include <BRep_Builder.hxx>
#include <ShapeBuild_ReShape.hxx>
#include <ShapeFix_Shape.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Compound.hxx>
#include <XSAlgo.hxx>
#include <XSAlgo_AlgoContainer.hxx>

#include <cstring>

namespace
{

constexpr int most_healed_loops = 100;

bool is_spared(const TopoDS_Face &face)
{
    return face.NbChildren() > most_healed_loops &&
           BRepAdaptor_Surface(face, Standard_False).GetType() == GeomAbs_Plane;
}

struct Healer : XSAlgo_AlgoContainer {
    /* Not marked as an override: a version that calls another signature just heals every face. */
    using XSAlgo_AlgoContainer::ProcessShape;
    TopoDS_Shape ProcessShape(const TopoDS_Shape &shape, const double precision,
                              const double most_tolerance, const char *const resource,
                              const char *const sequence, Handle(Standard_Transient) & info,
                              const Message_ProgressRange &progress, const bool non_manifold) const
    {
        TopoDS_Compound rest;
        BRep_Builder().MakeCompound(rest);
        bool any_spared = false;
        for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next()) {
            if (is_spared(TopoDS::Face(face.Current())))
                any_spared = true;
            else
                BRep_Builder().Add(rest, face.Current());
        }
        if (!any_spared || std::strcmp(sequence, "read.step.sequence") != 0)
            return XSAlgo_AlgoContainer::ProcessShape(shape, precision, most_tolerance, resource,
                                                      sequence, info, progress, non_manifold);
        ShapeFix_Shape fix(rest);
        fix.SetPrecision(precision);
        fix.SetMaxTolerance(most_tolerance);
        fix.Perform();
        return fix.Context()->Apply(shape);
    }
};

} // namespace

void heal_in_linear_time()
{
    XSAlgo::SetAlgoContainer(new Healer);
}
