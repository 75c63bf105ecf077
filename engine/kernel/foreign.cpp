/* Evaluates the curves and surfaces that the C code has no formula for. */
#include "engine/kernel/foreign.hpp"

#include "engine/kernel/shape.hpp"

#include <BRepBndLib.hxx>
#include <Bnd_Box.hxx>
#include <TColStd_Array1OfReal.hxx>

namespace
{

/* Integration takes at least this many spans of what is not a spline. */
constexpr int least_spans = 8;

/* Geometry that cannot be evaluated somewhere gives NaN there, which fails every later check. */
template <typename Work> PfVec evaluate(Work work)
{
    try {
        return work();
    } catch (...) {
        return pf_vec(NAN, NAN, NAN);
    }
}

template <typename Curve> TColStd_Array1OfReal knots_of(const Curve &curve)
{
    TColStd_Array1OfReal knots(1, curve.NbIntervals(GeomAbs_CN) + 1);
    curve.Intervals(knots, GeomAbs_CN);
    return knots;
}

TColStd_Array1OfReal knots_of(const GeomAdaptor_Surface &surface, int axis)
{
    int n = axis ? surface.NbVIntervals(GeomAbs_CN) : surface.NbUIntervals(GeomAbs_CN);
    TColStd_Array1OfReal knots(1, n + 1);
    if (axis)
        surface.VIntervals(knots, GeomAbs_CN);
    else
        surface.UIntervals(knots, GeomAbs_CN);
    return knots;
}

} // namespace

PfForeign *pf_foreign_move(const PfForeign *foreign, const PfFrame *frame)
{
    if (!foreign)
        return nullptr;
    auto *moved = new PfForeign;
    gp_Trsf motion = to_motion(frame);
    moved->reversed = foreign->reversed != bool(motion.IsNegative());
    if (foreign->curve)
        moved->curve = new GeomAdaptor_Curve(
            Handle(Geom_Curve)::DownCast(foreign->curve->Curve()->Transformed(motion)));
    else
        moved->surface = new GeomAdaptor_Surface(
            Handle(Geom_Surface)::DownCast(foreign->surface->Surface()->Transformed(motion)));
    return moved;
}

PfForeign *pf_foreign_ref(PfForeign *foreign)
{
    if (foreign)
        foreign->references++;
    return foreign;
}

void pf_foreign_unref(PfForeign *foreign)
{
    if (foreign && --foreign->references == 0)
        delete foreign;
}

PfVec pf_foreign_curve(const PfForeign *curve, double t, PfVec *derivative)
{
    PfVec rate = {};
    PfVec found = evaluate([&] {
        if (curve->trace) {
            gp_Pnt2d place;
            gp_Vec2d along;
            curve->trace->D1(t, place, along);
            rate = pf_vec(along.X(), along.Y(), 0);
            return pf_vec(place.X(), place.Y(), 0);
        }
        gp_Pnt point;
        gp_Vec along;
        curve->curve->D1(t, point, along);
        rate = from_xyz(along.XYZ());
        return from_xyz(point.XYZ());
    });
    if (derivative)
        *derivative = rate;
    return found;
}

PfVec pf_foreign_surface(const PfForeign *surface, PfVec place, PfVec *du, PfVec *dv)
{
    gp_Vec along_u, along_v;
    PfVec found = evaluate([&] {
        gp_Pnt point;
        surface->surface->D1(place.x, place.y, point, along_u, along_v);
        return from_xyz(point.XYZ());
    });
    *du = from_xyz(along_u.XYZ());
    *dv = from_xyz(along_v.XYZ());
    return found;
}

PfBox pf_foreign_bulge(PfFace *face)
{
    const GeomAdaptor_Surface &surface = *face->foreign->surface;
    bool ruled = surface.GetType() == GeomAbs_SurfaceOfExtrusion ||
                 (surface.GetType() == GeomAbs_BSplineSurface &&
                  std::min(surface.UDegree(), surface.VDegree()) == 1);
    if (ruled)
        return pf_box_empty();
    g_autoptr(PfShape) alone = pf_shape_new(FALSE);
    pf_shape_add(alone, face);
    Bnd_Box box;
    PfVec min = evaluate([&] {
        BRepBndLib::AddOptimal(to_occt(alone).shape, box, Standard_False, Standard_False);
        box.SetGap(0);
        return from_xyz(box.CornerMin().XYZ());
    });
    return {min, evaluate([&] { return from_xyz(box.CornerMax().XYZ()); })};
}

gboolean pf_foreign_reversed(const PfForeign *surface)
{
    return surface->reversed;
}

void pf_foreign_knots(const PfForeign *foreign, int axis, double from, double to, GArray *knots)
{
    std::vector<double> ends = {from};
    evaluate([&] {
        for (double knot : foreign->surface ? knots_of(*foreign->surface, axis)
                           : foreign->trace ? knots_of(*foreign->trace)
                                            : knots_of(*foreign->curve))
            if (knot > from && knot < to)
                ends.push_back(knot);
        return PfVec{};
    });
    ends.push_back(to);
    int parts = (least_spans - 1) / int(ends.size() - 1) + 1;
    for (size_t i = 1; i < ends.size(); i++) {
        for (int j = i == 1; j < parts; j++) {
            double knot = ends[i - 1] + (ends[i] - ends[i - 1]) * j / parts;
            g_array_append_val(knots, knot);
        }
    }
}
