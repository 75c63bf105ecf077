/* How a document changes: edits, undo, and the rebuilds that follow them. */
#include "ui/document/document-private.h"
#include "ui/document/rebuild.h"

static void on_rebuilt(gpointer owner, gpointer preview, const GError *error)
{
    PfDocument *self = owner;
    g_clear_pointer(&self->rebuild, pf_job_drop);
    if (preview)
        pf_preview_assign(&self->built, preview);
    pf_faults_set_build_error(self->faults, error ? error->message : NULL,
                              pf_history_edited_parameter(self->history));
    if (self->rebuild_again)
        pf_document_rebuild(self);
    else
        pf_document_emit_changed(self);
}

void pf_document_rebuild(PfDocument *self)
{
    static const PfJobListener listener = {pf_document_emit_progress, NULL, on_rebuilt};
    PfPlan *plan = pf_history_plan(self->history);
    g_clear_pointer(&self->rebuild, pf_job_drop);
    self->rebuild_again = FALSE;
    if (plan)
        self->rebuild = pf_rebuild_start(plan, &listener, self);
    pf_document_emit_changed(self);
}

guint pf_document_begin_gesture(PfDocument *self)
{
    return ++self->gestures;
}

/* A plan is kept even if it will not build, since the cure may be another change. */
void pf_document_commit(PfDocument *self, PfPlan *plan, PfChange change)
{
    gboolean differs = plan && !g_str_equal(plan->text, pf_history_plan(self->history)->text);
    if (differs)
        pf_history_add_change(self->history, plan, change);
    /* If each move of a drag cancelled the last one's build, a slow part would never follow. */
    self->rebuild_again |= differs;
    if (differs && !(change.gesture && self->rebuild))
        pf_document_rebuild(self);
    else
        pf_document_emit_changed(self);
}

void pf_document_edit(PfDocument *self, const char *name, const char *typed, guint gesture)
{
    const PfPlan *plan = pf_history_plan(self->history);
    g_return_if_fail(plan && !self->generation);

    /* Putting back the same text must not turn an assumed value into a stated one. */
    const PfParameter *parameter = pf_plan_parameter(plan, name);
    gboolean same = parameter && g_str_equal(parameter->text, typed);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) edited = same ? NULL : pf_plan_set(plan, name, typed, &error);
    if (error)
        pf_faults_reject(self->faults, name, typed, error->message);
    else
        pf_faults_forget_rejection(self->faults, name);
    pf_document_commit(self, edited, (PfChange){name, .gesture = gesture});
}

void pf_document_edit_source(PfDocument *self, const char *text)
{
    g_return_if_fail(pf_history_plan(self->history) && !self->generation);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, &error);
    pf_faults_forget_rejections(self->faults);
    if (!plan)
        pf_faults_reject(self->faults, PF_SOURCE_FIELD, text, error->message);
    pf_document_commit(self, plan, (PfChange){0});
}

void pf_document_change(PfDocument *self, PfPlan *plan, const char *parameter)
{
    g_return_if_fail(pf_document_is_editable(self));
    /* Their fields may be gone. */
    pf_faults_forget_rejections(self->faults);
    pf_document_commit(self, plan, (PfChange){parameter});
}

void pf_document_dismiss_doubts(PfDocument *self)
{
    g_return_if_fail(pf_document_is_editable(self));
    g_autoptr(PfPlan) checked = pf_plan_dismiss_doubts(pf_history_plan(self->history));
    pf_history_add_change(self->history, checked, (PfChange){0});
    pf_document_rebuild(self);
}

gboolean pf_document_can_move(PfDocument *self, PfHistoryDirection direction)
{
    if (self->generation)
        return FALSE;
    return pf_history_can_move(self->history, direction) ||
           (direction == PF_HISTORY_UNDO && pf_faults_has_rejections(self->faults));
}

void pf_document_move(PfDocument *self, PfHistoryDirection direction)
{
    if (!pf_document_can_move(self, direction))
        return;
    gboolean only_rejections =
        direction == PF_HISTORY_UNDO && pf_faults_has_rejections(self->faults);
    pf_faults_forget_rejections(self->faults);
    if (only_rejections) {
        pf_document_emit_changed(self);
        return;
    }
    if (pf_history_move(self->history, direction))
        pf_document_leave_part(self);
    pf_document_rebuild(self);
}

void pf_document_cancel(PfDocument *self)
{
    if (self->generation) {
        pf_document_abandon_generation(self);
    } else if (self->rebuild) {
        g_clear_pointer(&self->rebuild, pf_job_drop);
        pf_faults_set_build_error(self->faults, "The build was cancelled.", NULL);
    } else if (self->exporting) {
        /* Not dropped: if the file is already in place, the user must hear of it. */
        g_cancellable_cancel(pf_job_cancellable(self->exporting));
    }
    pf_document_emit_changed(self);
}
