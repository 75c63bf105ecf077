/* New parts and changes that the model makes. */
#include "ui/document/document-private.h"

static void on_step_generated(gpointer owner, gpointer previews)
{
    PfDocument *self = owner;
    pf_preview_assign(&self->draft, ((GPtrArray *)previews)->pdata[0]);
    self->subject++;
    pf_document_emit_changed(self);
}

void pf_document_abandon_generation(PfDocument *self)
{
    if (self->draft)
        self->subject++;
    g_clear_pointer(&self->draft, pf_preview_unref);
    g_clear_pointer(&self->generation, pf_job_drop);
}

static void show_first(PfDocument *self, GPtrArray *readings)
{
    g_clear_pointer(&self->readings, g_ptr_array_unref);
    self->readings = g_ptr_array_ref(readings);
    pf_preview_assign(&self->built, readings->pdata[0]);
}

static void on_generated(gpointer owner, gpointer result, const GError *error)
{
    PfDocument *self = owner;
    PfPreview *preview = result ? ((GPtrArray *)result)->pdata[0] : NULL;
    if (preview) {
        pf_document_leave_part(self);
        pf_history_add_part(self->history, pf_part_plan(preview->part));
        show_first(self, result);
    } else {
        pf_document_abandon_generation(self);
    }
    pf_document_emit_changed(self);
    g_signal_emit_by_name(self, "generated", error);
}

void pf_document_generate(PfDocument *self, const char *prompt)
{
    static const PfJobListener listener = {pf_document_emit_progress, on_step_generated,
                                           on_generated};
    pf_document_abandon_generation(self);
    pf_faults_forget_rejections(self->faults);
    g_clear_pointer(&self->reader_device, g_free);
    self->generation = pf_generation_start(self->generator, prompt, NULL, NULL, &listener, self);
    pf_document_emit_changed(self);
}

static void on_followed_up(gpointer owner, gpointer result, const GError *error)
{
    PfDocument *self = owner;
    PfPreview *preview = result ? ((GPtrArray *)result)->pdata[0] : NULL;
    pf_document_abandon_generation(self);
    if (preview) {
        pf_history_add_change(self->history, pf_part_plan(preview->part),
                              (PfChange){.unseen = TRUE});
        show_first(self, result);
    }
    pf_document_emit_changed(self);
    g_signal_emit_by_name(self, "generated", error);
}

void pf_document_follow_up(PfDocument *self, const char *prompt, const char *selection)
{
    static const PfJobListener listener = {pf_document_emit_progress, NULL, on_followed_up};
    PfPlan *plan = pf_history_plan(self->history);
    g_return_if_fail(plan && !self->generation);
    g_clear_pointer(&self->reader_device, g_free);
    self->generation =
        pf_generation_start(self->generator, prompt, plan, selection, &listener, self);
    pf_document_emit_changed(self);
}

char *pf_document_device(PfDocument *self)
{
    return self->reader_device ? g_strdup(self->reader_device)
                               : pf_lazy_generator_device(self->generator);
}

const GPtrArray *pf_document_readings(PfDocument *self, guint *shown)
{
    const GPtrArray *readings = self->readings;
    for (*shown = 0; readings && readings->len > 1 && !self->generation && *shown < readings->len;
         ++*shown)
        if (pf_part_plan(((PfPreview *)readings->pdata[*shown])->part) ==
            pf_history_plan(self->history))
            return readings;
    return NULL;
}

void pf_document_choose_reading(PfDocument *self, guint reading)
{
    guint shown;
    const GPtrArray *readings = pf_document_readings(self, &shown);
    g_return_if_fail(readings && reading < readings->len);
    pf_faults_forget_rejections(self->faults);
    pf_history_replace(self->history, pf_part_plan(((PfPreview *)readings->pdata[reading])->part));
    pf_document_rebuild(self);
}
