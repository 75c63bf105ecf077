/* Follows a part's file when another program changes it. */
#include "ui/document/document-private.h"

const char *pf_document_conflict(PfDocument *self)
{
    return self->conflict;
}

void pf_document_reload(PfDocument *self, gboolean anyway)
{
    g_autofree char *path = g_strdup(pf_history_path(self->history));
    if (!path)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_plan_load(path, &error);
    g_clear_pointer(&self->conflict, g_free);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        /* The window now has the only copy. */
        pf_history_set_file(self->history, path, NULL);
    } else if (!plan) {
        self->conflict = g_strdup_printf("It can no longer be read: %s", error->message);
    } else if (g_str_equal(plan->text, pf_history_plan(self->history)->text)) {
        pf_history_set_file(self->history, path, plan->text);
    } else if (g_strcmp0(plan->text, pf_history_saved_text(self->history)) == 0) {
        /* It is as it was, and the difference is the user's. */
    } else if (!anyway && (pf_document_is_modified(self) || self->generation)) {
        self->conflict = g_strdup("Reloading replaces your changes, and undo brings them back.");
    } else {
        pf_document_abandon_generation(self);
        pf_faults_forget_rejections(self->faults);
        pf_history_set_file(self->history, path, plan->text);
        pf_document_commit(self, plan, (PfChange){.unseen = TRUE});
        g_signal_emit_by_name(self, "reloaded");
    }
    pf_document_emit_changed(self);
}

/* Other events come while the file is half written. */
static void on_file_changed(PfDocument *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_DELETED)
        pf_document_reload(self, FALSE);
}

void pf_document_watch(PfDocument *self, const char *path)
{
    if (g_strcmp0(path, self->watched) == 0)
        return;
    g_clear_object(&self->monitor);
    g_clear_pointer(&self->conflict, g_free);
    g_free(self->watched);
    self->watched = g_strdup(path);
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
    self->monitor = file ? g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_file_changed), self,
                                G_CONNECT_SWAPPED);
}
