/* All the state behind a window: the plan, its history, its solid and the work in progress.
 *
 * It knows no widgets, and belongs to the main thread. Widgets call it, and read it again on:
 *
 *   changed ()                  anything below may differ
 *   progress ()                 only pf_document_progress() differs
 *   generated (GError *)        a generation ended, unless by cancelling; NULL means success
 *   reconstructed (GError *)    the same for a part from pictures
 *   reloaded ()                 the plan was read again, since its file changed
 *   exported (PfExported *, GError *)
 *                               the same for an export; the first is NULL on failure */
#pragma once

#include "ui/document/export.h"
#include "ui/document/faults.h"
#include "ui/document/history.h"
#include "ui/document/preview.h"

G_BEGIN_DECLS

#define PF_TYPE_DOCUMENT (pf_document_get_type())
G_DECLARE_FINAL_TYPE(PfDocument, pf_document, PF, DOCUMENT, GObject)

typedef enum {
    PF_ACTIVITY_NONE,
    PF_ACTIVITY_GENERATING, /* from a prompt or pictures; the plan is read-only meanwhile */
    PF_ACTIVITY_REBUILDING,
    PF_ACTIVITY_EXPORTING,
} PfActivity;

/* @model_dir is as for pf_generator_new(). The model is not loaded until it is needed. */
PfDocument *pf_document_new(const char *model_dir);

/* What to show. What is returned is lent until the next change, and may be NULL. */

/* During generation, these two are the steps so far. Otherwise the preview is the last good
 * solid, which lags behind a plan that is being rebuilt or does not build. */
PfPlan *pf_document_plan(PfDocument *self);
PfPreview *pf_document_preview(PfDocument *self);
/* Differs whenever the preview is of another part, and not an edit of the same one. */
guint pf_document_subject(PfDocument *self);
/* Whether there is a solid, and it is that of the plan and of every field. */
gboolean pf_document_is_built(PfDocument *self);
const PfFaults *pf_document_faults(PfDocument *self);
/* Returns the plan's doubts and then the solid's, to be freed. Never NULL. */
GStrv pf_document_doubts(PfDocument *self);

/* The plan as it was before a follow-up or a reload, until the next change. */
PfPlan *pf_document_baseline(PfDocument *self);

const char *pf_document_path(PfDocument *self);
gboolean pf_document_is_modified(PfDocument *self);
/* As pf_history_hides_changes(). */
gboolean pf_document_hides_changes(PfDocument *self);

/* As pf_history_unsaved(). */
GArray *pf_document_unsaved(PfDocument *self);

/* As pf_lazy_generator_device(), for whichever model was used last. */
char *pf_document_device(PfDocument *self);

PfActivity pf_document_activity(PfDocument *self);
/* As pf_job_progress(), for the activity. Returns NULL when there is none. */
char *pf_document_progress(PfDocument *self, double *fraction);
/* Stops the activity. After a generation, the earlier part comes back. */
void pf_document_cancel(PfDocument *self);

/* Prompts. Each is one undo step. */

/* Starts another part, which has no file. */
void pf_document_generate(PfDocument *self, const char *prompt);
/* Changes the present part, which must be built. @selection is as in PfGenerateOptions. */
void pf_document_follow_up(PfDocument *self, const char *prompt, const char *selection);
/* The PfPreviews that the last prompt may mean, and which of them is @shown. Returns NULL unless
 * there are several, and the plan is still one of them. */
const GPtrArray *pf_document_readings(PfDocument *self, guint *shown);
void pf_document_choose_reading(PfDocument *self, guint reading);

/* Pictures. */

/* Starts another part, as a prompt does. @paths and @size are as for pf_reconstruction_start(). */
void pf_document_reconstruct(PfDocument *self, const char *const *paths, double size);
/* Returns NULL unless the part on the screen was read from pictures. */
PfPictureFit *pf_document_fit(PfDocument *self);

/* Changes. What goes wrong, now or in the rebuild, is found in pf_document_faults(). */

/* Returns a new number. Changes in a row that give it are one undo step, and do not cut each
 * other's rebuilds short. A change by itself gives 0. */
guint pf_document_begin_gesture(PfDocument *self);
void pf_document_edit(PfDocument *self, const char *name, const char *typed, guint gesture);
/* Text that is no plan is rejected, as that of PF_SOURCE_FIELD. */
void pf_document_edit_source(PfDocument *self, const char *text);
/* Puts a changed @plan in the place of the present one. If it does not build, that is shown at
 * @parameter, unless that is NULL. */
void pf_document_change(PfDocument *self, PfPlan *plan, const char *parameter);
/* Whether the plan may be changed, other than through its source. */
gboolean pf_document_is_editable(PfDocument *self);
void pf_document_dismiss_doubts(PfDocument *self);
/* Builds the plan again, for after a cancelled rebuild. */
void pf_document_rebuild(PfDocument *self);

/* Undo takes back rejected text first. */
gboolean pf_document_can_move(PfDocument *self, PfHistoryDirection direction);
void pf_document_move(PfDocument *self, PfHistoryDirection direction);

/* Files. */

/* Replaces everything, unless the file cannot be read as a plan. */
gboolean pf_document_open(PfDocument *self, const char *path, GError **error);
/* Adds a part that was not saved before a crash. */
gboolean pf_document_recover(PfDocument *self, const PfUnsaved *part, GError **error);
/* Returns why the part does not follow its file, which something else has changed, or NULL. */
const char *pf_document_conflict(PfDocument *self);
/* Looks at the file now. An unmodified part follows it, and with @anyway so does any. */
void pf_document_reload(PfDocument *self, gboolean anyway);
/* These fail, with the reason, when the file would not be what is on the screen. */
gboolean pf_document_check_save(PfDocument *self, GError **error);
gboolean pf_document_check_export(PfDocument *self, GError **error);
gboolean pf_document_save(PfDocument *self, const char *path, GError **error);
/* Starts the export, whose outcome comes with the "exported" signal. */
gboolean pf_document_export(PfDocument *self, const char *path, const PfExportOptions *options,
                            GError **error);

G_END_DECLS
