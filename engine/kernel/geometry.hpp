/* New curves and surfaces in OpenCASCADE's form, with the parameters that they have in C. */
#pragma once

#include "engine/kernel/shape.hpp"

#include <Geom2d_Curve.hxx>
#include <Geom_Curve.hxx>
#include <Geom_Surface.hxx>

template <typename Geometry> Handle(Geometry) copy_of(const Handle(Geometry) & geometry)
{
    return Handle(Geometry)::DownCast(geometry->Copy());
}

Handle(Geom_Curve) make_curve(const PfTrack &track);
Handle(Geom_Surface) make_surface(const PfFace *face);

/* A line or arc in the u and v of a turned surface. @from and @to are the places of its ends. */
Handle(Geom2d_Curve)
    straight_trace(const PfSurface *surface, const PfTrack &track, PfVec from, PfVec to);
/* The same for any other curve. @error gets how far it strays, in mm. */
Handle(Geom2d_Curve)
    curved_trace(const PfFace *face, const PfUse *use, const PfVec *ends, double &error);
