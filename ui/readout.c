/* Keeps the figures in step with the solid and the chosen material. */
#include "ui/readout.h"

#include "ui/document/amounts.h"
#include "ui/settings.h"
#include "ui/text.h"

struct _PfReadout {
    AdwBin parent_instance;

    GtkLabel *size, *volume, *stale;
    GtkMenuButton *mass;

    PfSelection *selection;
};

G_DEFINE_FINAL_TYPE(PfReadout, pf_readout, ADW_TYPE_BIN)

/* Typical densities, in g/cm³. Printed plastics are taken as solid. */
static const struct {
    const char *id, *name;
    double density;
} materials[] = {
    {"aluminium", "aluminium", 2.70},
    {"steel", "steel", 7.85},
    {"stainless", "stainless steel", 8.00},
    {"cast-iron", "cast iron", 7.20},
    {"brass", "brass", 8.50},
    {"copper", "copper", 8.94},
    {"titanium", "titanium", 4.43},
    {"abs", "ABS", 1.05},
    {"pla", "PLA", 1.24},
    {"petg", "PETG", 1.27},
    {"nylon", "nylon", 1.14},
    {"acetal", "acetal", 1.41},
    {"acrylic", "acrylic", 1.19},
    {"plywood", "plywood", 0.68},
};

static void show_mass(PfReadout *self, double cubic_mm, gboolean pounds)
{
    gsize row = G_N_ELEMENTS(materials) - 1;
    while (row && !g_str_equal(materials[row].id, pf_settings_choice("material")))
        row--;
    g_autofree char *mass = pf_amount_mass(cubic_mm / 1000 * materials[row].density, pounds);
    g_autofree char *text = g_strconcat(mass, " in ", materials[row].name, NULL);
    gtk_menu_button_set_label(self->mass, text);
}

static char *describe_lag(PfSelection *selection)
{
    PfDocument *document = pf_selection_document(selection);
    const PfFaults *faults = pf_document_faults(document);
    if ((pf_faults_of_any_parameter(faults) || pf_faults_of_plan(faults)) &&
        !pf_document_is_built(document))
        return g_strdup("Last good solid");
    guint n_steps = pf_selection_n_steps(selection);
    return n_steps ? g_strdup_printf("Only up to step %u", n_steps) : NULL;
}

static void update(PfReadout *self)
{
    const PfPreview *preview = pf_selection_preview(self->selection);
    gtk_widget_set_visible(GTK_WIDGET(self), preview != NULL);
    if (!preview)
        return;
    gboolean inches = pf_plan_is_in_inches(pf_part_plan(preview->part));
    g_autofree char *size = pf_amount_size(&preview->measures, inches);
    g_autofree char *volume = pf_amount_volume(preview->measures.volume, inches);
    g_autofree char *lag = describe_lag(self->selection);
    pf_label_show(self->size, size);
    pf_label_show(self->volume, volume);
    pf_label_show(self->stale, lag);
    show_mass(self, preview->measures.volume, inches);
}

void pf_readout_bind(PfReadout *self, PfSelection *selection)
{
    self->selection = selection;
    g_signal_connect_object(selection, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(pf_settings(), "action-state-changed::material", G_CALLBACK(update),
                            self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    update(self);
}

static void fill_menu(GtkMenuButton *button, gpointer data)
{
    g_autoptr(GMenu) menu = g_menu_new();
    for (gsize i = 0; i < G_N_ELEMENTS(materials); i++) {
        char density[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(density, sizeof density, "%.2f", materials[i].density);
        g_autofree char *label = g_strdup_printf("%s, %s g/cm³", materials[i].name, density);
        g_autofree char *action = g_strconcat("settings.material::", materials[i].id, NULL);
        label[0] = g_ascii_toupper(label[0]);
        g_menu_append(menu, label, action);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void pf_readout_class_init(PfReadoutClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/readout.ui");
    gtk_widget_class_bind_template_child(widget, PfReadout, size);
    gtk_widget_class_bind_template_child(widget, PfReadout, volume);
    gtk_widget_class_bind_template_child(widget, PfReadout, mass);
    gtk_widget_class_bind_template_child(widget, PfReadout, stale);
}

static void pf_readout_init(PfReadout *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->mass, fill_menu, NULL, NULL);
}
