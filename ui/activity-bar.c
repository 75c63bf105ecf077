/* Appears only for work that lasts, so that quick rebuilds do not make it flicker. */
#include "ui/activity-bar.h"

#include "ui/text.h"

#define TICK 150 /* ms before the bar appears, and between its pulses */

struct _PfActivityBar {
    AdwBin parent_instance;

    GtkLabel *message;
    GtkProgressBar *bar;

    PfDocument *document;
    guint ticker;
};

G_DEFINE_FINAL_TYPE(PfActivityBar, pf_activity_bar, ADW_TYPE_BIN)

/* Returns FALSE when it is not known how far the work has come. */
static gboolean show_progress(PfActivityBar *self)
{
    double fraction = -1;
    g_autofree char *message = pf_document_progress(self->document, &fraction);
    pf_label_show(self->message, message);
    if (fraction >= 0)
        gtk_progress_bar_set_fraction(self->bar, fraction);
    return fraction >= 0;
}

static gboolean on_tick(gpointer data)
{
    PfActivityBar *self = data;
    if (!show_progress(self))
        gtk_progress_bar_pulse(self->bar);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    return G_SOURCE_CONTINUE;
}

static void update(PfActivityBar *self)
{
    if (pf_document_activity(self->document) == PF_ACTIVITY_NONE) {
        g_clear_handle_id(&self->ticker, g_source_remove);
        gtk_progress_bar_set_fraction(self->bar, 0);
        gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    } else if (self->ticker) {
        show_progress(self);
    } else {
        self->ticker = g_timeout_add(TICK, on_tick, self);
    }
}

void pf_activity_bar_bind(PfActivityBar *self, PfDocument *document)
{
    self->document = document;
    g_signal_connect_object(document, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "progress", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    update(self);
}

static void pf_activity_bar_dispose(GObject *object)
{
    g_clear_handle_id(&PF_ACTIVITY_BAR(object)->ticker, g_source_remove);
    G_OBJECT_CLASS(pf_activity_bar_parent_class)->dispose(object);
}

static void pf_activity_bar_class_init(PfActivityBarClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = pf_activity_bar_dispose;
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/activity-bar.ui");
    gtk_widget_class_bind_template_child(widget, PfActivityBar, message);
    gtk_widget_class_bind_template_child(widget, PfActivityBar, bar);
}

static void pf_activity_bar_init(PfActivityBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
