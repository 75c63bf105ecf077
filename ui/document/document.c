/* The document as an object, and what can be read from it. */
#include "ui/document/document-private.h"

G_DEFINE_FINAL_TYPE(PfDocument, pf_document, G_TYPE_OBJECT)

static void pf_document_finalize(GObject *object)
{
    PfDocument *self = PF_DOCUMENT(object);
    pf_document_leave_part(self);
    g_clear_pointer(&self->exporting, pf_job_drop);
    pf_document_watch(self, NULL);
    pf_lazy_generator_unref(self->generator);
    g_free(self->reader_device);
    pf_faults_free(self->faults);
    pf_history_free(self->history);
    G_OBJECT_CLASS(pf_document_parent_class)->finalize(object);
}

static void pf_document_class_init(PfDocumentClass *klass)
{
    GType type = G_TYPE_FROM_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = pf_document_finalize;
    g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("progress", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("reloaded", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("generated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_ERROR);
    g_signal_new("reconstructed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_ERROR);
    g_signal_new("exported", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_POINTER, G_TYPE_ERROR);
}

static void pf_document_init(PfDocument *self)
{
    self->history = pf_history_new();
    self->faults = pf_faults_new();
}

PfDocument *pf_document_new(const char *model_dir)
{
    PfDocument *self = g_object_new(PF_TYPE_DOCUMENT, NULL);
    self->generator = pf_lazy_generator_new(model_dir);
    return self;
}

void pf_document_emit_changed(PfDocument *self)
{
    pf_document_watch(self, pf_history_path(self->history));
    g_signal_emit_by_name(self, "changed");
}

void pf_document_emit_progress(gpointer document)
{
    g_signal_emit_by_name(document, "progress");
}

void pf_document_leave_part(PfDocument *self)
{
    g_clear_pointer(&self->generation, pf_job_drop);
    g_clear_pointer(&self->rebuild, pf_job_drop);
    g_clear_pointer(&self->draft, pf_preview_unref);
    g_clear_pointer(&self->built, pf_preview_unref);
    g_clear_pointer(&self->readings, g_ptr_array_unref);
    pf_faults_forget_rejections(self->faults);
    pf_faults_set_build_error(self->faults, NULL, NULL);
    self->subject++;
}

PfPlan *pf_document_plan(PfDocument *self)
{
    return self->draft ? pf_part_plan(self->draft->part) : pf_history_plan(self->history);
}

PfPreview *pf_document_preview(PfDocument *self)
{
    return self->draft ? self->draft : self->built;
}

guint pf_document_subject(PfDocument *self)
{
    return self->subject;
}

gboolean pf_document_is_built(PfDocument *self)
{
    const PfPreview *preview = pf_document_preview(self);
    return preview && !pf_faults_has_rejections(self->faults) &&
           g_str_equal(pf_part_plan(preview->part)->text, pf_document_plan(self)->text);
}

const PfFaults *pf_document_faults(PfDocument *self)
{
    return self->faults;
}

GStrv pf_document_doubts(PfDocument *self)
{
    g_autoptr(GStrvBuilder) doubts = g_strv_builder_new();
    const PfPlan *plan = pf_document_plan(self);
    for (guint i = 0; plan && i < plan->doubts->len; i++)
        g_strv_builder_add(doubts, g_ptr_array_index(plan->doubts, i));

    /* The solid's list starts with the doubts of its own plan, which may be an older one. */
    const PfPreview *preview = pf_document_preview(self);
    if (preview) {
        const char *const *all = pf_part_doubts(preview->part);
        for (guint i = pf_part_plan(preview->part)->doubts->len; all[i]; i++)
            g_strv_builder_add(doubts, all[i]);
    }
    return g_strv_builder_end(doubts);
}

PfPlan *pf_document_baseline(PfDocument *self)
{
    return self->draft ? NULL : pf_history_baseline(self->history);
}

gboolean pf_document_is_editable(PfDocument *self)
{
    return pf_history_plan(self->history) && !self->generation &&
           !pf_faults_rejected_text(self->faults, PF_SOURCE_FIELD);
}

GArray *pf_document_unsaved(PfDocument *self)
{
    return pf_history_unsaved(self->history);
}

const char *pf_document_path(PfDocument *self)
{
    return self->draft ? NULL : pf_history_path(self->history);
}

gboolean pf_document_is_modified(PfDocument *self)
{
    return pf_history_is_modified(self->history) || pf_faults_has_rejections(self->faults);
}

gboolean pf_document_hides_changes(PfDocument *self)
{
    return pf_history_hides_changes(self->history);
}

PfActivity pf_document_activity(PfDocument *self)
{
    if (self->generation)
        return PF_ACTIVITY_GENERATING;
    if (self->rebuild)
        return PF_ACTIVITY_REBUILDING;
    return self->exporting ? PF_ACTIVITY_EXPORTING : PF_ACTIVITY_NONE;
}

char *pf_document_progress(PfDocument *self, double *fraction)
{
    PfJob *jobs[] = {
        [PF_ACTIVITY_GENERATING] = self->generation,
        [PF_ACTIVITY_REBUILDING] = self->rebuild,
        [PF_ACTIVITY_EXPORTING] = self->exporting,
    };
    PfJob *job = jobs[pf_document_activity(self)];
    return job ? pf_job_progress(job, fraction) : NULL;
}
