/* New curves and surfaces in OpenCASCADE's form. */
#include "engine/kernel/geometry.hpp"

#include "engine/brep/chart.h"
#include "engine/kernel/foreign.hpp"

#include <AdvApprox_ApproxAFunction.hxx>
#include <Geom2d_BSplineCurve.hxx>
#include <Geom2d_Line.hxx>
#include <Geom_BSplineCurve.hxx>
#include <Geom_Circle.hxx>
#include <Geom_ConicalSurface.hxx>
#include <Geom_CylindricalSurface.hxx>
#include <Geom_Ellipse.hxx>
#include <Geom_Line.hxx>
#include <Geom_Plane.hxx>
#include <Geom_SphericalSurface.hxx>
#include <Geom_ToroidalSurface.hxx>
#include <Precision.hxx>
#include <gp_Ax3.hxx>

#include <array>

namespace
{

Handle(Geom_Curve) make_spline(const GArray *knots)
{
    const int degree = 5, n = int(knots->len);
    const auto *knot = reinterpret_cast<const PfKnot *>(knots->data);
    TColgp_Array1OfPnt poles(0, 3 * n - 1);
    TColStd_Array1OfReal parameters(0, n - 1);
    TColStd_Array1OfInteger repeats(0, n - 1);
    for (int i = 0; i < n; i++) {
        parameters(i) = knot[i].t;
        repeats(i) = i % (n - 1) ? 3 : degree + 1;
        /* Each knot fixes three poles, which are blossoms of the curve there. */
        double before = knot[std::max(i - 1, 0)].t - knot[i].t,
               after = knot[std::min(i + 1, n - 1)].t - knot[i].t;
        for (int j = 0; j < 3; j++) {
            double a = j < 2 ? before : after, b = j < 1 ? before : after;
            poles(3 * i + j) = to_point(
                pf_vec_along(pf_vec_along(knot[i].point, knot[i].direction, (a + b) / degree),
                             knot[i].bend, a * b / (degree * (degree - 1))));
        }
    }
    return new Geom_BSplineCurve(poles, parameters, repeats, degree);
}

/* The place of a use on its face, and how fast that changes. */
struct Placer : AdvApprox_EvaluatorFunction {
    const PfFace *face;
    const PfUse *use;
    const PfVec *ends;

    Placer(const PfFace *on, const PfUse *of, const PfVec *between)
        : face(on), use(of), ends(between)
    {
    }

    void Evaluate(int *, double *, double *t, int *order, double *result, int *failure) override
    {
        PfVec place = pf_use_place(face, use, ends, *t), du, dv;
        PfVec along = pf_track_derivative(&use->edge->track, *t);
        pf_face_point(face, place, &du, &dv);
        result[0] = *order ? pf_vec_dot(along, du) / pf_vec_dot(du, du) : place.x;
        result[1] = *order ? pf_vec_dot(along, dv) / pf_vec_dot(dv, dv) : place.y;
        *failure = *order > 1;
    }
};

} // namespace

Handle(Geom_Curve) make_curve(const PfTrack &track)
{
    if (track.knots)
        return make_spline(track.knots);
    if (track.kind == PF_TRACK_FREE)
        return copy_of(track.foreign->curve->Curve());
    if (track.kind == PF_TRACK_LINE)
        return new Geom_Line(to_point(track.origin), to_vector(track.x));
    gp_Ax2 axes(to_point(track.origin), to_vector(pf_track_axis(&track)), to_vector(track.x));
    if (track.kind == PF_TRACK_CIRCLE)
        return new Geom_Circle(axes, pf_vec_length(track.x));
    return new Geom_Ellipse(axes, pf_vec_length(track.x), pf_vec_length(track.y));
}

Handle(Geom_Surface) make_surface(const PfFace *face)
{
    if (face->foreign)
        return copy_of(face->foreign->surface->Surface());
    const PfSurface &surface = face->surface;
    gp_Ax3 axes(to_point(surface.frame.origin), to_vector(surface.frame.z),
                to_vector(surface.frame.x));
    switch (surface.kind) {
    case PF_SURFACE_PLANE:
        return new Geom_Plane(axes);
    case PF_SURFACE_CYLINDER:
        return new Geom_CylindricalSurface(axes, surface.radius);
    case PF_SURFACE_CONE:
        return new Geom_ConicalSurface(axes, surface.slope, surface.radius);
    case PF_SURFACE_SPHERE:
        return new Geom_SphericalSurface(axes, surface.minor);
    default:
        return new Geom_ToroidalSurface(axes, surface.radius, surface.minor);
    }
}

Handle(Geom2d_Curve)
    straight_trace(const PfSurface *surface, const PfTrack &track, PfVec from, PfVec to)
{
    PfVec along = pf_vec_sub(to, from);
    along = fabs(along.x) > fabs(along.y) ? pf_vec(copysign(1, along.x), 0, 0)
                                          : pf_vec(0, copysign(1, along.y), 0);
    PfVec middle = pf_surface_place(surface, pf_track_middle(&track), pf_vec_middle(from, to));
    PfVec origin = pf_vec_along(middle, along, -(track.from + track.to) / 2);
    return new Geom2d_Line(gp_Pnt2d(origin.x, origin.y), gp_Dir2d(along.x, along.y));
}

/* Few spans of a high degree keep files small, and other programs' integrals accurate. */
Handle(Geom2d_Curve)
    curved_trace(const PfFace *face, const PfUse *use, const PfVec *ends, double &error)
{
    const int degree = 11, most_spans = 200;
    const PfTrack &track = use->edge->track;
    std::array<double, 2> speeds = {};
    for (int i = 0; i <= PF_N_STRETCHES; i++) {
        PfVec du, dv;
        pf_face_point(face,
                      pf_use_place(face, use, ends, pf_track_split(&track, i, PF_N_STRETCHES)), &du,
                      &dv);
        speeds = {fmax(speeds[0], pf_vec_length(du)), fmax(speeds[1], pf_vec_length(dv))};
    }
    Handle(TColStd_HArray1OfReal) tolerances = new TColStd_HArray1OfReal(1, 2);
    for (int i = 0; i < 2; i++)
        tolerances->SetValue(i + 1, Precision::Confusion() / 4 / speeds[i]);
    AdvApprox_ApproxAFunction fit(2, 0, 0, tolerances, nullptr, nullptr, track.from, track.to,
                                  GeomAbs_C1, degree, most_spans, Placer(face, use, ends));
    if (!fit.HasResult())
        throw Standard_Failure();
    const TColStd_Array2OfReal &values = fit.Poles1d()->Array2();
    TColgp_Array1OfPnt2d poles(1, fit.NbPoles());
    for (int i = 1; i <= poles.Length(); i++)
        poles(i).SetCoord(values(i, 1), values(i, 2));
    error = hypot(fit.MaxError(1, 1) * speeds[0], fit.MaxError(1, 2) * speeds[1]);
    return new Geom2d_BSplineCurve(poles, fit.Knots()->Array1(), fit.Multiplicities()->Array1(),
                                   fit.Degree());
}
