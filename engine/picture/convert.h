/* Prisms as designs and plans, and back. Their coordinates are taken as mm. */
#pragma once

#include "engine/import/steps.h"
#include "engine/import/vectors.h"
#include "engine/picture/prisms.h"

/* Adds @n segments, head to tail, to the last prism. Returns FALSE if there is no room. */
gboolean pf_prisms_add_loop(PfPrisms *prisms, const PfSegment *loop, guint n);

/* One extrusion for each prism. */
PfDesign *pf_prisms_design(const PfPrisms *prisms);

/* Builds the plan on the way, with @options, which may be NULL. A prism that changes nothing is
 * left out, with a comment. */
PfPlan *pf_prisms_plan(const PfPrisms *prisms, const PfPartOptions *options, GError **error);

/* Centred, with each sketch at its prism's low end. So the vectors do not depend on the place or
 * the scale of @prisms, nor on the order, starts or directions of their loops. */
PfVectors *pf_prisms_vectors(const PfPrisms *prisms, gboolean revised, GError **error);

/* Each extrusion's profiles are united. Returns FALSE if a sketch is not square to the axes, or the
 * design has an intersection, no solid, or more than @prisms can hold. */
gboolean pf_design_prisms(const PfDesign *design, PfPrisms *prisms);
