/* Keeps a card for each step. Cards that still fit are kept, so an edit never moves the focus. */
#include "ui/plan-panel.h"

#include "ui/step-card.h"
#include "ui/text.h"

struct _PfPlanPanel {
    AdwBin parent_instance;

    GtkLabel *prompts;
    GtkBox *steps;

    PfDocument *document;
    GPtrArray *cards; /* PfStepCard, owned by @steps */
};

G_DEFINE_FINAL_TYPE(PfPlanPanel, pf_plan_panel, ADW_TYPE_BIN)

static void show_prompts(PfPlanPanel *self, const PfPlan *plan)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; plan && i < plan->prompts->len; i++)
        g_string_append_printf(text, "%s“%s”", i > 0 ? "\n" : "",
                               (const char *)plan->prompts->pdata[i]);
    pf_label_show(self->prompts, text->str);
}

static void update(PfPlanPanel *self)
{
    const PfPlan *plan = pf_document_plan(self->document);
    guint n_steps = plan ? plan->steps->len : 0, n_kept = 0;
    while (n_kept < MIN(n_steps, self->cards->len) &&
           pf_step_card_matches(self->cards->pdata[n_kept], plan->steps->pdata[n_kept]))
        n_kept++;

    while (self->cards->len > n_kept)
        gtk_box_remove(self->steps, g_ptr_array_steal_index(self->cards, self->cards->len - 1));
    for (guint i = n_kept; i < n_steps; i++) {
        GtkWidget *card = pf_step_card_new(self->document, plan->steps->pdata[i]);
        g_ptr_array_add(self->cards, card);
        gtk_box_append(self->steps, card);
    }
    for (guint i = 0; i < n_steps; i++)
        pf_step_card_update(self->cards->pdata[i]);

    show_prompts(self, plan);
    gtk_widget_set_sensitive(GTK_WIDGET(self->steps),
                             pf_document_activity(self->document) != PF_ACTIVITY_GENERATING);
}

void pf_plan_panel_bind(PfPlanPanel *self, PfDocument *document)
{
    self->document = document;
    g_signal_connect_object(document, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}

void pf_plan_panel_commit(PfPlanPanel *self)
{
    for (guint i = 0; i < self->cards->len; i++)
        pf_step_card_commit(self->cards->pdata[i]);
}

static void pf_plan_panel_finalize(GObject *object)
{
    g_ptr_array_unref(PF_PLAN_PANEL(object)->cards);
    G_OBJECT_CLASS(pf_plan_panel_parent_class)->finalize(object);
}

static void pf_plan_panel_class_init(PfPlanPanelClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = pf_plan_panel_finalize;
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/plan-panel.ui");
    gtk_widget_class_bind_template_child(widget, PfPlanPanel, prompts);
    gtk_widget_class_bind_template_child(widget, PfPlanPanel, steps);
}

static void pf_plan_panel_init(PfPlanPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->cards = g_ptr_array_new();
}
