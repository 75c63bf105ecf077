/* Keeps the scene and the readouts over it in step with the document. */
#include "ui/viewport.h"

#include "ui/axes.h"
#include "ui/navigation.h"
#include "ui/text.h"

struct _PfViewport {
    AdwBin parent_instance;

    PfScene *scene;
    GtkDrawingArea *axes;
    GtkWidget *fit_button, *stale, *no_gl;
    GtkLabel *size, *volume;

    PfDocument *document;
    guint subject;
};

G_DEFINE_FINAL_TYPE(PfViewport, pf_viewport, ADW_TYPE_BIN)

static void update(PfViewport *self)
{
    PfPreview *preview = pf_document_preview(self->document);
    guint subject = pf_document_subject(self->document);
    pf_scene_show(self->scene, preview, subject == self->subject);
    self->subject = subject;

    g_autofree char *size = preview ? pf_text_size(&preview->measures) : NULL;
    g_autofree char *volume = preview ? pf_text_volume(&preview->measures) : NULL;
    pf_label_show(self->size, size);
    pf_label_show(self->volume, volume);

    const PfFaults *faults = pf_document_faults(self->document);
    gboolean faulty = pf_faults_of_any_parameter(faults) || pf_faults_of_plan(faults);
    gtk_widget_set_visible(self->stale, preview && faulty && !pf_document_is_built(self->document));
}

void pf_viewport_bind(PfViewport *self, PfDocument *document)
{
    self->document = document;
    g_signal_connect_object(document, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}

void pf_viewport_fit(PfViewport *self)
{
    pf_scene_fit(self->scene);
}

static void on_scene_realized(PfViewport *self)
{
    const GError *error = gtk_gl_area_get_error(GTK_GL_AREA(self->scene));
    if (!error)
        return;
    g_autofree char *description = g_markup_printf_escaped(
        "%s\nYou can still edit the plan and export the part.", error->message);
    adw_status_page_set_description(ADW_STATUS_PAGE(self->no_gl), description);
    gtk_widget_set_visible(self->no_gl, TRUE);
    gtk_widget_set_opacity(GTK_WIDGET(self->scene), 0);
    gtk_widget_set_visible(GTK_WIDGET(self->axes), FALSE);
    gtk_widget_set_visible(self->fit_button, FALSE);
}

static void pf_viewport_class_init(PfViewportClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    g_type_ensure(PF_TYPE_SCENE);
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/viewport.ui");
    gtk_widget_class_bind_template_child(widget, PfViewport, scene);
    gtk_widget_class_bind_template_child(widget, PfViewport, axes);
    gtk_widget_class_bind_template_child(widget, PfViewport, fit_button);
    gtk_widget_class_bind_template_child(widget, PfViewport, stale);
    gtk_widget_class_bind_template_child(widget, PfViewport, no_gl);
    gtk_widget_class_bind_template_child(widget, PfViewport, size);
    gtk_widget_class_bind_template_child(widget, PfViewport, volume);
}

static void pf_viewport_init(PfViewport *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    pf_navigation_attach(self->scene);
    pf_axes_attach(self->axes, self->scene);
    g_signal_connect_object(self->scene, "realize", G_CALLBACK(on_scene_realized), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
