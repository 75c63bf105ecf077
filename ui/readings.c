/* Tells the readings apart by their steps and their volumes. */
#include "ui/readings.h"

#include "ui/document/amounts.h"

struct _PfReadings {
    GtkBox parent_instance;

    PfDocument *document;
    GPtrArray *shown; /* the readings that the buttons are of */
};

G_DEFINE_FINAL_TYPE(PfReadings, pf_readings, GTK_TYPE_BOX)

static GtkWidget *button_new(const PfPreview *preview, guint index)
{
    const PfPlan *plan = pf_part_plan(preview->part);
    gboolean inches = pf_plan_is_in_inches(plan);
    g_autofree char *volume = pf_amount_volume(preview->measures.volume, inches);
    g_autofree char *size = pf_amount_size(&preview->measures, inches);
    g_autofree char *label = g_strdup_printf("%c: %s", 'A' + index, volume);
    g_autoptr(GString) steps = g_string_new(size);
    for (guint i = 0; i < plan->steps->len; i++)
        g_string_append_printf(steps, "\n%u. %s", i + 1,
                               ((PfStep *)plan->steps->pdata[i])->sentence);
    return g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "tooltip-text", steps->str,
                        "action-name", "readings.choose", "action-target",
                        g_variant_new_uint32(index), NULL);
}

static void add_buttons(PfReadings *self, const GPtrArray *readings)
{
    GtkWidget *caption = gtk_widget_get_first_child(GTK_WIDGET(self));
    while (gtk_widget_get_next_sibling(caption))
        gtk_box_remove(GTK_BOX(self), gtk_widget_get_next_sibling(caption));
    for (guint i = 0; readings && i < readings->len; i++)
        gtk_box_append(GTK_BOX(self), button_new(readings->pdata[i], i));
    g_clear_pointer(&self->shown, g_ptr_array_unref);
    self->shown = readings ? g_ptr_array_ref((GPtrArray *)readings) : NULL;
}

static void update(PfReadings *self)
{
    guint chosen;
    const GPtrArray *readings = pf_document_readings(self->document, &chosen);
    if (readings != self->shown)
        add_buttons(self, readings);
    GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self));
    for (guint i = 0; (button = gtk_widget_get_next_sibling(button)); i++)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), i == chosen);
    gtk_widget_set_visible(GTK_WIDGET(self), readings != NULL);
}

static void on_choose(GtkWidget *widget, const char *name, GVariant *reading)
{
    pf_document_choose_reading(PF_READINGS(widget)->document, g_variant_get_uint32(reading));
}

void pf_readings_bind(PfReadings *self, PfDocument *document)
{
    self->document = document;
    g_signal_connect_object(document, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    update(self);
}

static void pf_readings_finalize(GObject *object)
{
    g_clear_pointer(&PF_READINGS(object)->shown, g_ptr_array_unref);
    G_OBJECT_CLASS(pf_readings_parent_class)->finalize(object);
}

static void pf_readings_class_init(PfReadingsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pf_readings_finalize;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "readings.choose", "u", on_choose);
}

static void pf_readings_init(PfReadings *self)
{
    gtk_box_append(GTK_BOX(self), gtk_label_new("The request may mean:"));
}
