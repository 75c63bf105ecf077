/* Judges whether an edit moves a name, without the program's own way of telling.
 *
 * A feature moves smoothly as a size does. So the judge looks for a value at which what a name
 * means jumps, and closes in on it until the parts on either side are all but the same. */
#pragma once

#include "tests/engine/support.h"

typedef enum {
    VERDICT_SAME,
    VERDICT_MOVED,
    VERDICT_UNKNOWN, /* a value on the way does not build */
} Verdict;

/* Returns @build's plan with one parameter set to @value, built; or NULL with @error set. */
PfBuild *build_with(const PfBuild *build, const PfParameter *parameter, double value,
                    GError **error);

/* @after is @before with @parameter set to @value. */
Verdict judge_edit(const PfBuild *before, const PfBuild *after, const PfParameter *parameter,
                   double value);
