/* The formulas that look up a screw's sizes, such as clearance(M5, close) and tap(#10-32). */
#pragma once

#include "engine/plan/standards.h"

/* The functions' names, then NULL. */
extern const char *const pf_screw_functions[];

typedef struct {
    const PfScrew *screw;
    double pitch; /* if it was written, and otherwise 0 */
    double mm;
} PfScrewLookup;

/* Looks up @text, which is all that stands between the brackets of @function. */
gboolean pf_screw_look_up(const char *function, const char *text, PfScrewLookup *found,
                          GError **error);

/* Whether more text could make @text name a screw. */
gboolean pf_screw_begins(const char *function, const char *text);
