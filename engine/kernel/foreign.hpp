/* The inside of a PfForeign, for the files that convert shapes. */
#pragma once

#include "engine/kernel/foreign.h"

#include <Geom2dAdaptor_Curve.hxx>
#include <GeomAdaptor_Curve.hxx>
#include <GeomAdaptor_Surface.hxx>

#include <memory>

/* It has one of the three. Adaptors keep the polynomial of the span that was last used. */
struct PfForeign {
    Handle(GeomAdaptor_Curve) curve;
    Handle(Geom2dAdaptor_Curve) trace;
    Handle(GeomAdaptor_Surface) surface;
    bool reversed = false;
    int references = 1;
};

struct ForeignRelease {
    void operator()(PfForeign *foreign) const
    {
        pf_foreign_unref(foreign);
    }
};
using Foreign = std::unique_ptr<PfForeign, ForeignRelease>;
