/* New curves and surfaces in OpenCASCADE's form. */
#include "engine/kernel/geometry.hpp"

#include "engine/brep/chart.h"
#include "engine/kernel/foreign.hpp"

#include <Geom2dAPI_Interpolate.hxx>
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

Handle(Geom2d_BSplineCurve)
    interpolate_trace(const PfFace *face, const PfUse *use, const PfVec *ends, int n)
{
    const PfTrack &track = use->edge->track;
    Handle(TColgp_HArray1OfPnt2d) places = new TColgp_HArray1OfPnt2d(1, n + 1);
    Handle(TColStd_HArray1OfReal) parameters = new TColStd_HArray1OfReal(1, n + 1);
    std::array<gp_Vec2d, 2> rates;
    for (int i = 0; i <= n; i++) {
        double t = pf_track_split(&track, i, n);
        PfVec place = pf_use_place(face, use, ends, t), along = pf_track_derivative(&track, t), du,
              dv;
        pf_face_point(face, place, &du, &dv);
        places->SetValue(i + 1, gp_Pnt2d(place.x, place.y));
        parameters->SetValue(i + 1, t);
        rates[i > 0] = gp_Vec2d(pf_vec_dot(along, du) / pf_vec_dot(du, du),
                                pf_vec_dot(along, dv) / pf_vec_dot(dv, dv));
    }
    Geom2dAPI_Interpolate spline(places, parameters, Standard_False, 0);
    spline.Load(rates[0], rates[1], Standard_False);
    spline.Perform();
    return spline.Curve();
}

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

/* A cubic through ever more places, until it is well within the tolerance. */
Handle(Geom2d_Curve)
    curved_trace(const PfFace *face, const PfUse *use, const PfVec *ends, double &error)
{
    const int most_spans = 2000;
    const double aim = Precision::Confusion() / 2;
    for (int n = PF_N_STRETCHES;;) {
        Handle(Geom2d_BSplineCurve) trace = interpolate_trace(face, use, ends, n);
        error = 0;
        for (int i = 0; i < n; i++) {
            double t = pf_track_split(&use->edge->track, 2 * i + 1, 2 * n);
            gp_Pnt2d place = trace->Value(t);
            PfVec du, dv, point = pf_face_point(face, pf_vec(place.X(), place.Y(), 0), &du, &dv);
            error = fmax(error, pf_distance(point, pf_track_point(&use->edge->track, t)));
        }
        if (error < aim || n == most_spans)
            return trace.get();
        n = int(fmin(most_spans, 1.2 * n * pow(error / aim, 0.25)));
    }
}
