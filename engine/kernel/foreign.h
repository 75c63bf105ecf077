/* Curves and surfaces that only OpenCASCADE can evaluate: splines, mostly. */
#pragma once

#include "engine/brep/topology.h"

G_BEGIN_DECLS

/* These three take NULL. @frame must not scale. */
PfForeign *pf_foreign_move(const PfForeign *foreign, const PfFrame *frame);
PfForeign *pf_foreign_ref(PfForeign *foreign);
void pf_foreign_unref(PfForeign *foreign);

/* A point of a curve in space, or a place (u, v, 0) on a trace. @derivative may be NULL. */
PfVec pf_foreign_curve(const PfForeign *curve, double t, PfVec *derivative);

PfVec pf_foreign_surface(const PfForeign *surface, PfVec place, PfVec *du, PfVec *dv);
/* Whether the outward normal is against the cross product of d/du and d/dv. */
gboolean pf_foreign_reversed(const PfForeign *surface);

/* The bounds of a foreign face, or nothing if its edges are sure to hold it. */
PfBox pf_foreign_bulge(PfFace *face);

/* Appends the knots that lie between @from and @to. For a surface, @axis is 0 for u or 1 for v. */
void pf_foreign_knots(const PfForeign *foreign, int axis, double from, double to, GArray *knots);

G_END_DECLS
