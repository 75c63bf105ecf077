/* A card with a row for each of its step's parameters. */
#include "ui/step-card.h"

#include "ui/parameter-row.h"
#include "ui/text.h"

struct _PfStepCard {
    GtkBox parent_instance;

    GtkLabel *number, *sentence, *name, *tag;
    GtkMenuButton *menu;
    GPtrArray *rows; /* PfParameterRow, owned by the box */

    PfSelection *selection;
    guint index;
    gboolean suppressed;
};

G_DEFINE_FINAL_TYPE(PfStepCard, pf_step_card, GTK_TYPE_BOX)

static guint count_parameters(const PfBlock *block)
{
    return block->step ? block->step->parameters->len : 0;
}

static const char *parameter_name(const PfBlock *block, guint index)
{
    return ((const PfParameter *)block->step->parameters->pdata[index])->name;
}

GtkWidget *pf_step_card_new(PfSelection *selection, const PfBlock *block, guint index)
{
    PfStepCard *self = g_object_new(PF_TYPE_STEP_CARD, NULL);
    self->selection = selection;
    self->index = index;
    self->suppressed = !block->step;
    g_autofree char *number = block->step ? g_strdup_printf("%d", block->step->index + 1) : NULL;
    gtk_label_set_text(self->number, number ? number : "–");
    gtk_label_set_text(self->sentence, block->sentence);
    gtk_label_set_text(self->name, block->name);
    for (guint i = 0; i < count_parameters(block); i++) {
        GtkWidget *row = pf_parameter_row_new(selection, parameter_name(block, i), FALSE);
        g_ptr_array_add(self->rows, row);
        gtk_box_append(GTK_BOX(self), row);
    }
    return GTK_WIDGET(self);
}

const char *pf_step_card_name(PfStepCard *self)
{
    return gtk_label_get_text(self->name);
}

gboolean pf_step_card_matches(PfStepCard *self, const PfBlock *block)
{
    if (!g_str_equal(pf_step_card_name(self), block->name) ||
        !g_str_equal(gtk_label_get_text(self->sentence), block->sentence) ||
        self->suppressed != !block->step || self->rows->len != count_parameters(block))
        return FALSE;
    for (guint i = 0; i < self->rows->len; i++)
        if (!g_str_equal(pf_parameter_row_name(self->rows->pdata[i]), parameter_name(block, i)))
            return FALSE;
    return TRUE;
}

void pf_step_card_update(PfStepCard *self)
{
    PfDocument *document = pf_selection_document(self->selection);
    const char *name = pf_step_card_name(self);
    const PfPlan *baseline = pf_document_baseline(document);
    const PfStep *step = self->suppressed ? NULL : pf_plan_step(pf_document_plan(document), name);
    guint n_shown = pf_selection_n_steps(self->selection);
    pf_label_show(self->tag, !step                                       ? "suppressed"
                             : baseline && !pf_plan_step(baseline, name) ? "new"
                                                                         : NULL);
    pf_widget_set_class(self, "selected",
                        step && g_strcmp0(name, pf_selection_step(self->selection)) == 0);
    pf_widget_set_class(self, "absent", !step || (n_shown && (guint)step->index >= n_shown));
    for (guint i = 0; i < self->rows->len; i++)
        pf_parameter_row_update(self->rows->pdata[i]);
}

void pf_step_card_commit(PfStepCard *self)
{
    for (guint i = 0; i < self->rows->len; i++)
        pf_parameter_row_commit(self->rows->pdata[i]);
}

void pf_step_card_edit(PfStepCard *self, const char *parameter)
{
    for (guint i = 0; i < self->rows->len; i++)
        if (g_str_equal(pf_parameter_row_name(self->rows->pdata[i]), parameter))
            gtk_widget_grab_focus(self->rows->pdata[i]);
}

static void on_clicked(PfStepCard *self)
{
    gboolean selected = g_strcmp0(pf_step_card_name(self), pf_selection_step(self->selection)) == 0;
    pf_selection_select_step(self->selection,
                             selected || self->suppressed ? NULL : pf_step_card_name(self));
}

static void add_change(PfStepCard *self, GMenu *menu, const char *label, PfBlockChange change,
                       const char *key)
{
    pf_menu_add(menu, label, "steps.change", g_variant_new("(uu)", self->index, change), key);
}

static void fill_menu(GtkMenuButton *button, gpointer data)
{
    PfStepCard *self = data;
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) names = g_menu_new();
    if (gtk_widget_get_prev_sibling(GTK_WIDGET(self)))
        add_change(self, menu, "Move Up", PF_BLOCK_UP, "<Alt>Up");
    if (gtk_widget_get_next_sibling(GTK_WIDGET(self)))
        add_change(self, menu, "Move Down", PF_BLOCK_DOWN, "<Alt>Down");
    add_change(self, menu, self->suppressed ? "Restore" : "Suppress", PF_BLOCK_SUPPRESS, NULL);
    add_change(self, menu, "Delete", PF_BLOCK_DELETE, NULL);
    for (guint i = 0; i < self->rows->len; i++) {
        const char *name = pf_parameter_row_name(self->rows->pdata[i]);
        g_autofree char *label = g_strconcat("Rename ", name, "…", NULL);
        pf_menu_add(names, label, "win.rename", g_variant_new_string(name), NULL);
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(names));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static gboolean on_move_key(GtkWidget *widget, GVariant *change, gpointer data)
{
    g_autoptr(PfStepCard) self = g_object_ref(PF_STEP_CARD(widget));
    return gtk_widget_activate_action(widget, "steps.change", "(uu)", self->index,
                                      g_variant_get_uint32(change));
}

static gboolean pf_step_card_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(PF_STEP_CARD(widget)->menu));
}

static void pf_step_card_finalize(GObject *object)
{
    g_ptr_array_unref(PF_STEP_CARD(object)->rows);
    G_OBJECT_CLASS(pf_step_card_parent_class)->finalize(object);
}

static void pf_step_card_class_init(PfStepCardClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = pf_step_card_finalize;
    widget->grab_focus = pf_step_card_grab_focus;
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/step-card.ui");
    gtk_widget_class_bind_template_child(widget, PfStepCard, number);
    gtk_widget_class_bind_template_child(widget, PfStepCard, sentence);
    gtk_widget_class_bind_template_child(widget, PfStepCard, name);
    gtk_widget_class_bind_template_child(widget, PfStepCard, tag);
    gtk_widget_class_bind_template_child(widget, PfStepCard, menu);
    gtk_widget_class_bind_template_callback(widget, on_clicked);
    gtk_widget_class_add_binding(widget, GDK_KEY_Up, GDK_ALT_MASK, on_move_key, "u", PF_BLOCK_UP);
    gtk_widget_class_add_binding(widget, GDK_KEY_Down, GDK_ALT_MASK, on_move_key, "u",
                                 PF_BLOCK_DOWN);
}

static void pf_step_card_init(PfStepCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_ptr_array_new();
    gtk_menu_button_set_create_popup_func(self->menu, fill_menu, self, NULL);
}
