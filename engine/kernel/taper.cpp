/* Extrusion with sloping sides: planes stay planes, and cylinders become cones. */
#include "engine/kernel/shape.hpp"

#include <BRepAdaptor_Surface.hxx>
#include <BRepAlgoAPI_Check.hxx>
#include <BRepLib.hxx>
#include <BRepOffsetAPI_DraftAngle.hxx>
#include <TopExp_Explorer.hxx>
#include <gp_Pln.hxx>

namespace
{

bool passes_apex(const TopoDS_Shape &solid)
{
    for (TopExp_Explorer face(solid, TopAbs_FACE); face.More(); face.Next()) {
        BRepAdaptor_Surface surface(TopoDS::Face(face.Current()));
        if (surface.GetType() != GeomAbs_Cone)
            continue;
        for (double v : {surface.FirstVParameter(), surface.LastVParameter()})
            if (surface.Cone().RefRadius() + v * sin(surface.Cone().SemiAngle()) < PF_TOLERANCE)
                return true;
    }
    return false;
}

TopoDS_Shape lean_sides(const TopoDS_Shape &prism, const gp_Pln &base, double radians)
{
    const gp_Dir &along = base.Axis().Direction();
    /* Told nothing of smooth edges, it searches without end for where their faces cross. */
    BRepLib::EncodeRegularity(prism, PF_TOLERANCE);
    BRepOffsetAPI_DraftAngle draft(prism);
    for (TopExp_Explorer face(prism, TopAbs_FACE); face.More(); face.Next()) {
        BRepAdaptor_Surface surface(TopoDS::Face(face.Current()));
        if (surface.GetType() == GeomAbs_Plane &&
            surface.Plane().Axis().IsParallel(base.Axis(), PF_TOLERANCE))
            continue;
        if (surface.GetType() != GeomAbs_Plane && surface.GetType() != GeomAbs_Cylinder)
            throw Refusal("only lines and arcs can be tapered; loft between two ellipses");
        draft.Add(surface.Face(), along, radians, base);
        if (!draft.AddDone())
            throw Standard_Failure();
    }
    /* Sides that have passed through each other leave each face valid by itself. */
    if (passes_apex(draft.Shape()) || !BRepAlgoAPI_Check(draft.Shape()).IsValid())
        throw Standard_Failure();
    return draft.Shape();
}

} // namespace

PfShape *pf_occt_taper(const PfShape *prism, PfVec base, PfVec direction, double angle,
                       GError **error)
{
    return guard("a side runs out before the taper ends; try a smaller angle", error, [&] {
        return from_occt(lean_sides(to_occt(prism).shape,
                                    gp_Pln(to_point(base), to_vector(direction)),
                                    angle * G_PI / 180));
    });
}
