/* Opening, saving and exporting, under the rule that a file is always what the screen shows. */
#include "ui/document/document-private.h"

gboolean pf_document_open(PfDocument *self, const char *path, GError **error)
{
    g_autoptr(PfPlan) plan = pf_plan_load(path, error);
    if (!plan)
        return FALSE;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    pf_document_leave_part(self);
    pf_document_watch(self, NULL);
    pf_history_reset(self->history, plan, absolute);
    pf_document_rebuild(self);
    return TRUE;
}

gboolean pf_document_recover(PfDocument *self, const PfUnsaved *part, GError **error)
{
    g_autoptr(PfPlan) plan = pf_plan_parse(part->text, -1, error);
    if (!plan)
        return FALSE;
    pf_document_leave_part(self);
    pf_history_add_part(self->history, plan);
    pf_history_set_file(self->history, part->path, part->saved_text);
    /* An edited part is asked about even when another is on the screen. */
    pf_history_add_change(self->history, plan, (PfChange){0});
    pf_document_rebuild(self);
    pf_document_reload(self, FALSE);
    return TRUE;
}

static gboolean refuse(const char *reason, GError **error)
{
    g_set_error_literal(error, PF_ERROR, PF_ERROR_PLAN, reason);
    return FALSE;
}

gboolean pf_document_check_save(PfDocument *self, GError **error)
{
    if (self->generation || self->rebuild)
        return refuse("The part is still being built.", error);
    if (!pf_history_plan(self->history))
        return refuse("There is no part yet.", error);
    const char *fault = pf_faults_of_any_parameter(self->faults);
    if (fault)
        g_set_error(error, PF_ERROR, PF_ERROR_PLAN, "Correct or undo the edit first.\n\n%s", fault);
    return !fault;
}

gboolean pf_document_check_export(PfDocument *self, GError **error)
{
    if (!pf_document_check_save(self, error))
        return FALSE;
    if (self->exporting)
        return refuse("Another export is still being written.", error);
    return pf_document_is_built(self) || refuse("The plan has not been built.", error);
}

gboolean pf_document_save(PfDocument *self, const char *path, GError **error)
{
    if (!pf_document_check_save(self, error) ||
        !pf_plan_save(pf_history_plan(self->history), path, error))
        return FALSE;
    pf_history_set_file(self->history, path, pf_history_plan(self->history)->text);
    g_clear_pointer(&self->conflict, g_free);
    pf_document_emit_changed(self);
    return TRUE;
}

static void on_exported(gpointer owner, gpointer exported, const GError *error)
{
    g_autoptr(PfDocument) self = g_object_ref(owner);
    g_clear_pointer(&self->exporting, pf_job_drop);
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        g_signal_emit_by_name(self, "exported", exported, error);
    pf_document_emit_changed(self);
}

gboolean pf_document_export(PfDocument *self, const char *path, const PfExportOptions *options,
                            GError **error)
{
    static const PfJobListener listener = {pf_document_emit_progress, NULL, on_exported};
    if (!pf_document_check_export(self, error))
        return FALSE;
    self->exporting = pf_export_start(self->built->part, path, options, &listener, self);
    pf_document_emit_changed(self);
    return TRUE;
}
