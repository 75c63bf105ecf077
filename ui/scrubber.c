/* Keeps the slider and the selection's number of steps the same. */
#include "ui/scrubber.h"

#include "ui/text.h"

struct _PfScrubber {
    AdwBin parent_instance;

    GtkAdjustment *steps;
    GtkLabel *caption;

    PfSelection *selection;
};

G_DEFINE_FINAL_TYPE(PfScrubber, pf_scrubber, ADW_TYPE_BIN)

static void on_moved(PfScrubber *self)
{
    double value = round(gtk_adjustment_get_value(self->steps));
    pf_selection_show_steps(self->selection,
                            value < gtk_adjustment_get_upper(self->steps) ? (guint)value : 0);
}

static void update(PfScrubber *self)
{
    PfDocument *document = pf_selection_document(self->selection);
    const PfPreview *whole = pf_document_preview(document);
    guint total = whole ? pf_part_plan(whole->part)->steps->len : 1,
          shown = pf_selection_n_steps(self->selection);
    g_autofree char *caption = g_strdup_printf("Step %u of %u", shown ? shown : total, total);
    pf_label_show(self->caption, caption);
    g_signal_handlers_block_by_func(self->steps, on_moved, self);
    gtk_adjustment_set_upper(self->steps, total);
    gtk_adjustment_set_value(self->steps, shown ? shown : total);
    g_signal_handlers_unblock_by_func(self->steps, on_moved, self);
    gtk_widget_set_visible(GTK_WIDGET(self), total > 1);
    gtk_widget_set_sensitive(GTK_WIDGET(self),
                             pf_document_activity(document) != PF_ACTIVITY_GENERATING);
}

void pf_scrubber_bind(PfScrubber *self, PfSelection *selection)
{
    self->selection = selection;
    g_signal_connect_object(selection, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->steps, "value-changed", G_CALLBACK(on_moved), self,
                            G_CONNECT_SWAPPED);
}

static void pf_scrubber_class_init(PfScrubberClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/scrubber.ui");
    gtk_widget_class_bind_template_child(widget, PfScrubber, steps);
    gtk_widget_class_bind_template_child(widget, PfScrubber, caption);
}

static void pf_scrubber_init(PfScrubber *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
