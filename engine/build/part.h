/* A part: a plan that is known to build. Its solid lives in a worker's process.
 *
 * A part never changes once built, and every function here may be called from any thread. Those
 * that can fail ask the worker, which builds the plan again if it has forgotten it. */
#pragma once

#include "engine/kernel/kernel.h"
#include "engine/worker/worker.h"

G_BEGIN_DECLS

typedef struct PfPart PfPart;

typedef struct {
    GCancellable *cancellable;
    PfProgressFunc progress; /* called for each step that is not reused from a recent part */
    gpointer user_data;
    gboolean measured; /* in the same request, which saves asking again */
    PfWorker *worker;  /* must outlive the part; NULL is the one that the program shares */
} PfPartOptions;

/* Runs the plan's commands. @options may be NULL. Errors read
 * "line 9, column 3: step holes: cause". */
PfPart *pf_part_build(PfPlan *plan, const PfPartOptions *options, GError **error);

PfPart *pf_part_ref(PfPart *part);
void pf_part_unref(PfPart *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPart, pf_part_unref)

/* The plan that it was built from, owned by the part. */
PfPlan *pf_part_plan(const PfPart *part);

/* What the user should know before making the part: the plan's doubts, then warnings about the
 * solid. NULL-terminated, often empty, and owned by the part. */
const char *const *pf_part_doubts(const PfPart *part);

/* As pf_worker_call(), with the part's worker and plan. */
gboolean pf_part_call(const PfPart *part, PfCall call, PfMessage *answer, GError **error);

/* Whether some of the shapes placed on the part's first one are known to add up to @count. */
gboolean pf_part_has_count(const PfPart *part, guint count);

/* Of the solid once step number @step (from 0) has run. */
gboolean pf_part_bounds_after(const PfPart *part, guint step, PfBox *box, GError **error);

gboolean pf_part_measure(const PfPart *part, PfMeasures *measures, GCancellable *cancellable,
                         GError **error);

/* Returns a mesh fine enough to look smooth on screen. */
PfMesh *pf_part_mesh(const PfPart *part, GCancellable *cancellable, GError **error);

/* As pf_shape_mesh(), without normals or segments. */
PfMesh *pf_part_triangles(const PfPart *part, double deflection, double radians,
                          GCancellable *cancellable, GError **error);
/* The same, with them. */
PfMesh *pf_part_shaded_mesh(const PfPart *part, double deflection, double radians,
                            GCancellable *cancellable, GError **error);

G_END_DECLS
