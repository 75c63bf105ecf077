/* Shows the fit for as long as its part is the present one. */
#include "ui/fit-button.h"

#include "ui/thumbnail.h"

#define COLUMNS 2
#define ONE_ROW_WIDTH 1120 /* logical pixels, for two pictures side by side */

struct _PfFitButton {
    GtkButton parent_instance;

    GtkImage *thumbnail;
    GtkLabel *share;

    PfDocument *document;
    PfPictureFit *fit; /* that is shown, or NULL */
    GWeakRef enlarged; /* its window */
};

G_DEFINE_FINAL_TYPE(PfFitButton, pf_fit_button, GTK_TYPE_BUTTON)

/* Rounded down, as in the part's doubt. */
static int percent(const PfPictureFit *fit)
{
    return (int)(100 * fit->share);
}

static void forget_fit(PfFitButton *self)
{
    g_autoptr(GtkWindow) window = g_weak_ref_get(&self->enlarged);
    g_weak_ref_set(&self->enlarged, NULL);
    if (window)
        gtk_window_destroy(window);
    g_clear_pointer(&self->fit, pf_picture_fit_unref);
}

static void update(PfFitButton *self)
{
    PfPictureFit *fit = pf_document_fit(self->document);
    gtk_widget_set_visible(GTK_WIDGET(self), fit != NULL);
    if (fit == self->fit)
        return;
    forget_fit(self);
    if (!fit)
        return;
    self->fit = pf_picture_fit_ref(fit);
    int side =
        gtk_image_get_pixel_size(self->thumbnail) * gtk_widget_get_scale_factor(GTK_WIDGET(self));
    g_autoptr(GdkTexture) texture = pf_thumbnail_new(fit->overlay, 0, fit->n_pictures, side);
    g_autofree char *share = g_strdup_printf("Fit %d%%", percent(fit));
    gtk_image_set_from_paintable(self->thumbnail, GDK_PAINTABLE(texture));
    gtk_label_set_text(self->share, share);
}

static void fill_grid(GtkGrid *grid, const PfPictureFit *fit)
{
    for (int i = 0; i < fit->n_pictures; i++) {
        g_autoptr(GdkTexture) texture =
            pf_thumbnail_new(fit->overlay, i, fit->n_pictures, fit->overlay->height);
        g_autofree char *name = g_strdup_printf("The part’s edges over picture %d", i + 1);
        GtkWidget *picture = gtk_picture_new_for_paintable(GDK_PAINTABLE(texture));
        gtk_picture_set_alternative_text(GTK_PICTURE(picture), name);
        gtk_grid_attach(grid, picture, i % COLUMNS, i / COLUMNS, 1, 1);
    }
}

static void pf_fit_button_clicked(GtkButton *button)
{
    PfFitButton *self = PF_FIT_BUTTON(button);
    if (!self->fit)
        return;
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/app/planform/Planform/fit-window.ui");
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    g_autofree char *title = g_strdup_printf("%d%% of the Edges Agree", percent(self->fit));
    gtk_window_set_title(window, title);
    fill_grid(GTK_GRID(gtk_builder_get_object(builder, "grid")), self->fit);
    if (self->fit->n_pictures == COLUMNS)
        g_object_set(window, "default-width", ONE_ROW_WIDTH, NULL);
    g_weak_ref_set(&self->enlarged, window);
    gtk_window_set_transient_for(window, GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
    gtk_window_present(window);
}

void pf_fit_button_bind(PfFitButton *self, PfDocument *document)
{
    self->document = document;
    g_signal_connect_object(document, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    update(self);
}

static void pf_fit_button_dispose(GObject *object)
{
    forget_fit(PF_FIT_BUTTON(object));
    G_OBJECT_CLASS(pf_fit_button_parent_class)->dispose(object);
}

static void pf_fit_button_class_init(PfFitButtonClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = pf_fit_button_dispose;
    GTK_BUTTON_CLASS(klass)->clicked = pf_fit_button_clicked;
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/fit-button.ui");
    gtk_widget_class_bind_template_child(widget, PfFitButton, thumbnail);
    gtk_widget_class_bind_template_child(widget, PfFitButton, share);
}

static void pf_fit_button_init(PfFitButton *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_weak_ref_init(&self->enlarged, NULL);
}
