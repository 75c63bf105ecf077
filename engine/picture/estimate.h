/* Makes a part of a fitted guess: at its true size, with round values that are marked estimated. */
#pragma once

#include "engine/build/part.h"
#include "engine/picture/prisms.h"

/* Reads a length as a plan's value is typed, into mm, which a bare number is in. */
gboolean pf_size_read(const char *typed, double *size, GError **error);

/* @longest is the part's longest side in mm, and @error_of_sizes how far a size of @prisms may be
 * out, in their own lengths. @doubts are strings for the plan. */
PfPart *pf_estimate_part(const PfPrisms *prisms, double longest, double error_of_sizes,
                         const GPtrArray *doubts, GCancellable *cancellable, GError **error);
