/* A card with a row for each of its step's parameters. */
#include "ui/step-card.h"

#include "ui/parameter-row.h"

struct _PfStepCard {
    GtkBox parent_instance;

    GtkLabel *number, *sentence, *name;
    GPtrArray *rows; /* PfParameterRow, owned by the box */
};

G_DEFINE_FINAL_TYPE(PfStepCard, pf_step_card, GTK_TYPE_BOX)

static const char *parameter_name(const PfStep *step, guint index)
{
    return ((const PfParameter *)g_ptr_array_index(step->parameters, index))->name;
}

GtkWidget *pf_step_card_new(PfDocument *document, const PfStep *step)
{
    PfStepCard *self = g_object_new(PF_TYPE_STEP_CARD, NULL);
    g_autofree char *number = g_strdup_printf("%d", step->index + 1);
    gtk_label_set_text(self->number, number);
    gtk_label_set_text(self->sentence, step->sentence);
    gtk_label_set_text(self->name, step->name);
    for (guint i = 0; i < step->parameters->len; i++) {
        GtkWidget *row = pf_parameter_row_new(document, parameter_name(step, i));
        g_ptr_array_add(self->rows, row);
        gtk_box_append(GTK_BOX(self), row);
    }
    return GTK_WIDGET(self);
}

gboolean pf_step_card_matches(PfStepCard *self, const PfStep *step)
{
    if (!g_str_equal(gtk_label_get_text(self->name), step->name) ||
        !g_str_equal(gtk_label_get_text(self->sentence), step->sentence) ||
        self->rows->len != step->parameters->len)
        return FALSE;
    for (guint i = 0; i < self->rows->len; i++)
        if (!g_str_equal(pf_parameter_row_name(self->rows->pdata[i]), parameter_name(step, i)))
            return FALSE;
    return TRUE;
}

void pf_step_card_update(PfStepCard *self)
{
    for (guint i = 0; i < self->rows->len; i++)
        pf_parameter_row_update(self->rows->pdata[i]);
}

void pf_step_card_commit(PfStepCard *self)
{
    for (guint i = 0; i < self->rows->len; i++)
        pf_parameter_row_commit(self->rows->pdata[i]);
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
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/step-card.ui");
    gtk_widget_class_bind_template_child(widget, PfStepCard, number);
    gtk_widget_class_bind_template_child(widget, PfStepCard, sentence);
    gtk_widget_class_bind_template_child(widget, PfStepCard, name);
}

static void pf_step_card_init(PfStepCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_ptr_array_new();
}
