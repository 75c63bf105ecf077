/* Faces from curves, and solids from faces. */
#include "engine/kernel/shape.hpp"

#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakeWire.hxx>
#include <BRepBuilderAPI_Transform.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <BRepTools.hxx>
#include <BRep_Builder.hxx>
#include <GC_MakeArcOfCircle.hxx>
#include <Geom_TrimmedCurve.hxx>
#include <TopoDS_Compound.hxx>
#include <gp_Circ.hxx>
#include <gp_Elips.hxx>
#include <gp_Pln.hxx>

namespace
{

TopoDS_Edge make_edge(const PfFrame *plane, const gp_Dir &normal, const PfCurve &curve)
{
    gp_Pnt a = to_point(pf_frame_point(plane, curve.a));
    gp_Pnt b = to_point(pf_frame_point(plane, curve.b));
    gp_Pnt c = to_point(pf_frame_point(plane, curve.c));
    if (curve.kind == PF_CURVE_LINE)
        return BRepBuilderAPI_MakeEdge(a, c);
    if (curve.kind == PF_CURVE_ARC)
        return BRepBuilderAPI_MakeEdge(GC_MakeArcOfCircle(a, b, c).Value());

    gp_Vec major(a, b), minor(a, c);
    if (std::abs(major.Magnitude() - minor.Magnitude()) < PF_TOLERANCE)
        return BRepBuilderAPI_MakeEdge(gp_Circ(gp_Ax2(a, normal, major), major.Magnitude()));
    if (major.Magnitude() < minor.Magnitude())
        std::swap(major, minor);
    return BRepBuilderAPI_MakeEdge(
        gp_Elips(gp_Ax2(a, normal, major), major.Magnitude(), minor.Magnitude()));
}

TopoDS_Face fill_loop(const PfFrame *plane, const PfFrame *placement, const GArray *curves)
{
    /* Mirrored copies lie on the same surface as the others, so that they can be merged. */
    gp_Ax3 axes(to_point(plane->origin), to_vector(pf_vec_cross(plane->x, plane->y)),
                to_vector(plane->x));
    PfFrame placed = pf_frame_compose(plane, placement);
    BRepBuilderAPI_MakeWire wire;
    for (guint i = 0; i < curves->len; i++)
        wire.Add(make_edge(&placed, axes.Direction(), g_array_index(curves, PfCurve, i)));
    return BRepBuilderAPI_MakeFace(gp_Pln(axes), wire.Wire(), Standard_True);
}

} // namespace

PfShape *pf_shape_face(const PfFrame *plane, const PfFrame *placement, const GArray *outer,
                       const GArray *hole, GError **error)
{
    return guard("the outline does not enclose an area", error, [&] {
        TopoDS_Face face = fill_loop(plane, placement, outer);
        if (hole && hole->len)
            face = BRepBuilderAPI_MakeFace(
                face,
                TopoDS::Wire(BRepTools::OuterWire(fill_loop(plane, placement, hole)).Reversed()));
        if (outer->len > 1 && !is_valid(face))
            throw Refusal("the outline crosses itself");
        return new PfShape(face);
    });
}

PfShape *pf_shape_extrude(const PfShape *region, PfVec from, PfVec to, GError **error)
{
    return guard("the sketch could not be extruded", error, [&] {
        gp_Trsf shift;
        shift.SetTranslation(to_vector(from));
        TopoDS_Shape base = BRepBuilderAPI_Transform(region->shape, shift, Standard_True);
        return new PfShape(
            BRepPrimAPI_MakePrism(base, to_vector(pf_vec_sub(to, from)), Standard_True).Shape());
    });
}

PfShape *pf_shape_revolve(const PfShape *region, PfVec origin, PfVec axis, double angle,
                          GError **error)
{
    return guard(
        "the sketch could not be revolved; it must lie on one side of the axis", error, [&] {
            gp_Ax1 line(to_point(origin), to_vector(pf_vec_scale(axis, angle < 0 ? -1 : 1)));
            return new PfShape(BRepPrimAPI_MakeRevol(region->shape, line,
                                                     std::abs(angle) * G_PI / 180, Standard_True)
                                   .Shape());
        });
}

PfShape *pf_shape_transform(const PfShape *shape, const PfFrame *frame, GError **error)
{
    return guard("the part could not be moved", error, [&] {
        const PfVec &o = frame->origin, &x = frame->x, &y = frame->y, &z = frame->z;
        gp_Trsf motion;
        motion.SetValues(x.x, y.x, z.x, o.x, x.y, y.y, z.y, o.y, x.z, y.z, z.z, o.z);
        BRepBuilderAPI_Transform moved(shape->shape, motion, Standard_True);
        Origins origins;
        carry_origins(shape->origins, moved, origins);
        return new_shape(moved.Shape(), origins);
    });
}

PfShape *pf_shape_group(const GPtrArray *shapes, GError **error)
{
    return guard("the shapes could not be grouped", error, [&] {
        BRep_Builder builder;
        TopoDS_Compound group;
        builder.MakeCompound(group);
        for (guint i = 0; i < shapes->len; i++)
            builder.Add(group, shape_at(shapes, i)->shape);
        return new PfShape(group);
    });
}
