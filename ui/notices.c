/* Shows each banner for as long as its reason lasts. */
#include "ui/notices.h"

#include "engine/build/rivals.h"
#include "ui/readings.h"
#include "ui/text.h"

struct _PfNotices {
    AdwBin parent_instance;

    GtkWidget *fault_banner, *doubt_banner, *dismiss_button, *conflict_banner;
    GtkLabel *fault, *doubts, *conflict;
    PfReadings *readings;

    PfDocument *document;
};

G_DEFINE_FINAL_TYPE(PfNotices, pf_notices, ADW_TYPE_BIN)

static void update(PfNotices *self)
{
    gboolean generating = pf_document_activity(self->document) == PF_ACTIVITY_GENERATING;
    const char *fault = pf_faults_of_plan(pf_document_faults(self->document));
    pf_label_show(self->fault, fault);
    gtk_widget_set_visible(self->fault_banner, fault && !generating);

    const char *conflict = pf_document_conflict(self->document);
    pf_label_show(self->conflict, conflict);
    gtk_widget_set_visible(self->conflict_banner, conflict != NULL);

    g_auto(GStrv) doubts = pf_document_doubts(self->document);
    g_autofree char *list = pf_text_list((const char *const *)doubts);
    pf_label_show(self->doubts, list);
    gtk_widget_set_visible(self->doubt_banner, doubts[0] && !generating);

    /* Warnings about the solid cannot be dismissed: they go when their cause does. */
    const PfPlan *plan = pf_document_plan(self->document);
    gboolean can_dismiss = plan && plan->doubts->len > 0;
    for (char **doubt = doubts; *doubt; doubt++)
        can_dismiss |= pf_rivals_gave(*doubt);
    gtk_widget_set_visible(self->dismiss_button, can_dismiss);
    gtk_widget_set_sensitive(self->dismiss_button, pf_document_is_editable(self->document));
}

static void on_dismiss(PfNotices *self)
{
    pf_document_dismiss_doubts(self->document);
}

static void on_rebuild(PfNotices *self)
{
    pf_document_rebuild(self->document);
}

static void on_reload(PfNotices *self)
{
    pf_document_reload(self->document, TRUE);
}

void pf_notices_bind(PfNotices *self, PfDocument *document)
{
    self->document = document;
    pf_readings_bind(self->readings, document);
    g_signal_connect_object(document, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    update(self);
}

static void pf_notices_class_init(PfNoticesClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    g_type_ensure(PF_TYPE_READINGS);
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/notices.ui");
    gtk_widget_class_bind_template_child(widget, PfNotices, fault_banner);
    gtk_widget_class_bind_template_child(widget, PfNotices, doubt_banner);
    gtk_widget_class_bind_template_child(widget, PfNotices, dismiss_button);
    gtk_widget_class_bind_template_child(widget, PfNotices, fault);
    gtk_widget_class_bind_template_child(widget, PfNotices, doubts);
    gtk_widget_class_bind_template_child(widget, PfNotices, conflict_banner);
    gtk_widget_class_bind_template_child(widget, PfNotices, conflict);
    gtk_widget_class_bind_template_child(widget, PfNotices, readings);
    gtk_widget_class_bind_template_callback(widget, on_reload);
    gtk_widget_class_bind_template_callback(widget, on_dismiss);
    gtk_widget_class_bind_template_callback(widget, on_rebuild);
}

static void pf_notices_init(PfNotices *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
