/* New parts that are read from pictures. */
#include "ui/document/document-private.h"
#include "ui/document/reconstruction.h"

static void on_reader_loaded(gpointer owner, gpointer result)
{
    PfDocument *self = owner;
    g_free(self->reader_device);
    self->reader_device = g_strdup(((PfPictured *)result)->device);
}

static void on_reconstructed(gpointer owner, gpointer result, const GError *error)
{
    PfDocument *self = owner;
    const PfPictured *pictured = result;
    if (pictured) {
        on_reader_loaded(self, result);
        pf_document_leave_part(self);
        pf_history_add_part(self->history, pf_part_plan(pictured->preview->part));
        pf_history_set_fit(self->history, pictured->fit);
        pf_preview_assign(&self->built, pictured->preview);
    } else {
        pf_document_abandon_generation(self);
    }
    pf_document_emit_changed(self);
    g_signal_emit_by_name(self, "reconstructed", error);
}

void pf_document_reconstruct(PfDocument *self, const char *const *paths, double size)
{
    static const PfJobListener listener = {pf_document_emit_progress, on_reader_loaded,
                                           on_reconstructed};
    pf_document_abandon_generation(self);
    pf_faults_forget_rejections(self->faults);
    self->generation = pf_reconstruction_start(paths, size, &listener, self);
    pf_document_emit_changed(self);
}

PfPictureFit *pf_document_fit(PfDocument *self)
{
    return self->draft ? NULL : pf_history_fit(self->history);
}
