/* Extruding, revolving and moving. */
#include "engine/kernel/shape.hpp"

#include <BRepBuilderAPI_Transform.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>

PfShape *pf_occt_extrude(const PfShape *region, PfVec from, PfVec to, GError **error)
{
    return guard("the sketch could not be extruded", error, [&] {
        gp_Trsf shift;
        shift.SetTranslation(to_vector(from));
        TopoDS_Shape base = BRepBuilderAPI_Transform(to_occt(region).shape, shift, Standard_True);
        return from_occt(
            BRepPrimAPI_MakePrism(base, to_vector(pf_vec_sub(to, from)), Standard_True).Shape());
    });
}

PfShape *pf_occt_revolve(const PfShape *region, PfVec origin, PfVec axis, double angle,
                         GError **error)
{
    return guard(
        "the sketch could not be revolved; it must lie on one side of the axis", error, [&] {
            gp_Ax1 line(to_point(origin), to_vector(pf_vec_scale(axis, angle < 0 ? -1 : 1)));
            return from_occt(BRepPrimAPI_MakeRevol(to_occt(region).shape, line,
                                                   std::abs(angle) * G_PI / 180, Standard_True)
                                 .Shape());
        });
}

PfShape *pf_occt_transform(const PfShape *shape, const PfFrame *frame, GError **error)
{
    return guard("the part could not be moved", error, [&] {
        Occt given = to_occt(shape);
        BRepBuilderAPI_Transform moved(given.shape, to_motion(frame), Standard_True);
        Origins origins;
        carry_origins(given.origins, moved, origins);
        return from_occt(moved.Shape(), origins);
    });
}
