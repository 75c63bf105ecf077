/* Profiles that are turned about a sketch's normal. A profile's x is the radius, and its y the
 * distance along the step's direction. */
#pragma once

#include "engine/build/select.h"

/* Takes the placing clauses of something round, and returns a PfFrame for each copy. */
GArray *pf_turned_place(PfRun *run, const PfSheet *sheet, double radius, PfArguments clauses,
                        GError **error);
/* Turns @profile at @place on @sheet, and adds it to the step's tools. */
gboolean pf_turned_add(PfRun *run, const PfSheet *sheet, const PfOutline *profile, PfVec place,
                       GError **error);

/* The height in which a cone of the included @angle changes its radius by @widening. */
gboolean pf_cone_height(double widening, double angle, double *height, GError **error);

/* The solid that pf_turned_add() adds. */
PfShape *pf_turned_make(const PfSheet *sheet, const PfOutline *profile, PfVec place,
                        GError **error);
