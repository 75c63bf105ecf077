/* A part: the solid that a plan builds, with the state after each step.
 *
 * A part never changes once built, and every function here may be called from any thread. */
#pragma once

#include "engine/build/build.h"

G_BEGIN_DECLS

typedef struct PfPart PfPart;

typedef struct {
    const PfPart *previous; /* an earlier build whose unchanged leading steps are reused */
    GCancellable *cancellable;
    PfProgressFunc progress; /* called before each step */
    gpointer user_data;
} PfPartOptions;

/* Runs the plan's commands. @options may be NULL. Errors read
 * "line 9, column 3: step holes: cause". */
PfPart *pf_part_build(PfPlan *plan, const PfPartOptions *options, GError **error);

PfPart *pf_part_ref(PfPart *part);
void pf_part_unref(PfPart *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPart, pf_part_unref)

/* The plan that it was built from, owned by the part. */
PfPlan *pf_part_plan(const PfPart *part);

/* The finished solid, and the solid once step number @step (from 0) has run. Owned by the part. */
const PfShape *pf_part_solid(const PfPart *part);
const PfShape *pf_part_solid_after(const PfPart *part, guint step);

/* Whether some of the shapes placed on the part's first one add up to @count copies. */
gboolean pf_part_has_count(const PfPart *part, guint count);

/* What the user should know before making the part: the plan's doubts, then warnings about the
 * solid. NULL-terminated, often empty, and owned by the part. */
const char *const *pf_part_doubts(const PfPart *part);

gboolean pf_part_measure(const PfPart *part, PfMeasures *measures, GError **error);

/* Returns a mesh fine enough to look smooth on screen. */
PfMesh *pf_part_mesh(const PfPart *part, GError **error);

G_END_DECLS
