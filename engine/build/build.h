/* The solid that a plan builds in this process, with the state after each step. It never changes.
 */
#pragma once

#include "engine/kernel/kernel.h"
#include "engine/plan/plan.h"

G_BEGIN_DECLS

typedef struct PfBuild PfBuild;

typedef struct {
    const PfBuild *previous; /* an earlier build whose unchanged leading steps are reused */
    GCancellable *cancellable;
    PfProgressFunc progress; /* called before each step */
    gpointer user_data;
} PfBuildOptions;

/* Runs the plan's commands. @options may be NULL. Errors read
 * "line 9, column 3: step holes: cause". */
PfBuild *pf_build_new(PfPlan *plan, const PfBuildOptions *options, GError **error);

void pf_build_free(PfBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfBuild, pf_build_free)

/* The plan that it was built from, owned by the build. */
PfPlan *pf_build_plan(const PfBuild *build);

/* The finished solid, and the solid once step number @step (from 0) has run. Owned by the build. */
const PfShape *pf_build_solid(const PfBuild *build);
const PfShape *pf_build_solid_after(const PfBuild *build, guint step);

/* The PfStage of each step. */
const GPtrArray *pf_build_stages(const PfBuild *build);

/* Whether some of the shapes placed on the part's first one add up to @count copies. */
gboolean pf_build_has_count(const PfBuild *build, guint count);

/* What the user should know before making the part: the plan's doubts, then warnings about the
 * solid. NULL-terminated, often empty, and owned by the build. */
const char *const *pf_build_doubts(const PfBuild *build);

gboolean pf_build_measure(const PfBuild *build, PfMeasures *measures, GError **error);

/* Returns a mesh fine enough to look smooth on screen. */
PfMesh *pf_build_mesh(const PfBuild *build, GError **error);

G_END_DECLS
