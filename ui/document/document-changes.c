/* How a document changes: prompts, edits, undo, and the rebuilds that follow them. */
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
    pf_document_emit_changed(self);
}

void pf_document_rebuild(PfDocument *self)
{
    static const PfJobListener listener = {pf_document_emit_progress, NULL, on_rebuilt};
    PfPlan *plan = pf_history_plan(self->history);
    g_clear_pointer(&self->rebuild, pf_job_drop);
    if (plan)
        self->rebuild = pf_rebuild_start(plan, &listener, self);
    pf_document_emit_changed(self);
}

static void on_step_generated(gpointer owner, gpointer preview)
{
    PfDocument *self = owner;
    pf_preview_assign(&self->draft, preview);
    self->subject++;
    pf_document_emit_changed(self);
}

static void abandon_generation(PfDocument *self)
{
    if (self->draft)
        self->subject++;
    g_clear_pointer(&self->draft, pf_preview_unref);
    g_clear_pointer(&self->generation, pf_job_drop);
}

static void on_generated(gpointer owner, gpointer result, const GError *error)
{
    PfDocument *self = owner;
    PfPreview *preview = result;
    if (preview) {
        pf_document_leave_part(self);
        pf_history_add_part(self->history, pf_part_plan(preview->part));
        pf_preview_assign(&self->built, preview);
    } else {
        abandon_generation(self);
    }
    pf_document_emit_changed(self);
    g_signal_emit_by_name(self, "generated", error);
}

void pf_document_generate(PfDocument *self, const char *prompt)
{
    static const PfJobListener listener = {pf_document_emit_progress, on_step_generated,
                                           on_generated};
    abandon_generation(self);
    pf_faults_forget_rejections(self->faults);
    self->generation = pf_generation_start(self->generator, prompt, NULL, &listener, self);
    pf_document_emit_changed(self);
}

static void on_followed_up(gpointer owner, gpointer result, const GError *error)
{
    PfDocument *self = owner;
    PfPreview *preview = result;
    abandon_generation(self);
    if (preview) {
        pf_history_add_change(self->history, pf_part_plan(preview->part), NULL);
        pf_preview_assign(&self->built, preview);
    }
    pf_document_emit_changed(self);
    g_signal_emit_by_name(self, "generated", error);
}

void pf_document_follow_up(PfDocument *self, const char *prompt)
{
    static const PfJobListener listener = {pf_document_emit_progress, NULL, on_followed_up};
    PfPlan *plan = pf_history_plan(self->history);
    g_return_if_fail(plan && !self->generation);
    self->generation = pf_generation_start(self->generator, prompt, plan, &listener, self);
    pf_document_emit_changed(self);
}

char *pf_document_device(PfDocument *self)
{
    return pf_lazy_generator_device(self->generator);
}

void pf_document_edit(PfDocument *self, const char *name, const char *typed)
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

    if (edited && !g_str_equal(edited->text, plan->text)) {
        /* It is kept even if it will not build, since the cure may be to edit another field. */
        pf_history_add_change(self->history, edited, name);
        pf_document_rebuild(self);
    } else {
        pf_document_emit_changed(self);
    }
}

void pf_document_dismiss_doubts(PfDocument *self)
{
    const PfPlan *plan = pf_history_plan(self->history);
    g_return_if_fail(plan && !self->generation);

    g_autoptr(PfPlan) checked = pf_plan_dismiss_doubts(plan);
    pf_history_add_change(self->history, checked, NULL);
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
        abandon_generation(self);
    } else if (self->rebuild) {
        g_clear_pointer(&self->rebuild, pf_job_drop);
        pf_faults_set_build_error(self->faults, "The build was cancelled.", NULL);
    } else if (self->exporting) {
        /* Not dropped: if the file is already in place, the user must hear of it. */
        g_cancellable_cancel(pf_job_cancellable(self->exporting));
    }
    pf_document_emit_changed(self);
}
