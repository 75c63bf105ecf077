/* Keeps a card for each step. Cards that still fit are kept, so an edit never moves the focus. */
#include "ui/step-list.h"

#include "ui/dialogs.h"
#include "ui/document/changes.h"
#include "ui/step-card.h"
#include "ui/text.h"

/* A long plan's cards come a few at a time, so that the window stays live. */
#define CARDS_AT_ONCE 8
#define MARGINS 24 /* logical pixels above and below the list */

struct _PfStepList {
    AdwBin parent_instance;

    GtkLabel *prompts, *changes;
    GtkBox *steps;
    GtkAdjustment *scrolling;

    PfSelection *selection;
    PfDocument *document;
    GPtrArray *cards; /* PfStepCard, owned by @steps */
    guint more;       /* the source that adds the next cards */
    GtkWidget *shown; /* the selected card that was last scrolled to; only compared */
};

G_DEFINE_FINAL_TYPE(PfStepList, pf_step_list, ADW_TYPE_BIN)

static void show_history(PfStepList *self, const PfPlan *plan)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; plan && i < plan->prompts->len; i++)
        g_string_append_printf(text, "%s“%s”", i > 0 ? "\n" : "",
                               (const char *)plan->prompts->pdata[i]);
    pf_label_show(self->prompts, text->str);

    const PfPlan *baseline = pf_document_baseline(self->document);
    g_autofree char *changes = baseline ? pf_changes_describe(baseline, plan) : NULL;
    g_autofree char *line = changes && *changes ? g_strconcat("Changed: ", changes, NULL) : NULL;
    pf_label_show(self->changes, line);
}

static void scroll_to_selected(PfStepList *self)
{
    GtkWidget *selected = NULL;
    for (guint i = 0; i < self->cards->len; i++)
        if (g_strcmp0(pf_step_card_name(self->cards->pdata[i]),
                      pf_selection_step(self->selection)) == 0)
            selected = self->cards->pdata[i];
    /* A new card has no place until the list has grown, and then this is called again. */
    graphene_rect_t bounds;
    if (selected == self->shown || (selected && !gtk_widget_get_height(selected)))
        return;
    self->shown = selected;
    if (selected && gtk_widget_compute_bounds(
                        selected, gtk_widget_get_parent(GTK_WIDGET(self->steps)), &bounds))
        gtk_adjustment_clamp_page(self->scrolling, bounds.origin.y,
                                  bounds.origin.y + bounds.size.height + MARGINS);
}

static gboolean on_laid_out(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    scroll_to_selected(PF_STEP_LIST(widget));
    return G_SOURCE_REMOVE;
}

static void on_resized(PfStepList *self)
{
    gtk_widget_add_tick_callback(GTK_WIDGET(self), on_laid_out, NULL, NULL);
}

static gboolean add_more(gpointer data);

/* Returns whether every step now has its card. */
static gboolean match_cards(PfStepList *self, const PfPlan *plan)
{
    g_autoptr(GArray) blocks = plan ? pf_plan_blocks(plan) : NULL;
    guint n_blocks = blocks ? blocks->len : 0, n_kept = 0;
    while (
        n_kept < MIN(n_blocks, self->cards->len) &&
        pf_step_card_matches(self->cards->pdata[n_kept], &g_array_index(blocks, PfBlock, n_kept)))
        n_kept++;
    while (self->cards->len > n_kept)
        gtk_box_remove(self->steps, g_ptr_array_steal_index(self->cards, self->cards->len - 1));
    for (guint i = n_kept; i < MIN(n_blocks, n_kept + CARDS_AT_ONCE); i++) {
        GtkWidget *card = pf_step_card_new(self->selection, &g_array_index(blocks, PfBlock, i), i);
        g_ptr_array_add(self->cards, card);
        gtk_box_append(self->steps, card);
        pf_step_card_update(PF_STEP_CARD(card));
    }
    return self->cards->len == n_blocks;
}

static void update(PfStepList *self)
{
    const PfPlan *plan = pf_document_plan(self->document);
    if (!match_cards(self, plan) && !self->more)
        self->more = g_idle_add(add_more, self);
    for (guint i = 0; i < self->cards->len; i++)
        pf_step_card_update(self->cards->pdata[i]);
    show_history(self, plan);
    scroll_to_selected(self);
    gtk_widget_set_sensitive(GTK_WIDGET(self->steps), pf_document_is_editable(self->document));
}

static gboolean add_more(gpointer data)
{
    PfStepList *self = data;
    if (match_cards(self, pf_document_plan(self->document)))
        self->more = 0;
    return self->more != 0;
}

static void add_all(PfStepList *self)
{
    while (!match_cards(self, pf_document_plan(self->document)))
        continue;
}

void pf_step_list_bind(PfStepList *self, PfSelection *selection)
{
    self->selection = selection;
    self->document = pf_selection_document(selection);
    g_signal_connect_object(self->scrolling, "changed", G_CALLBACK(on_resized), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(selection, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}

void pf_step_list_commit(PfStepList *self)
{
    for (guint i = 0; i < self->cards->len; i++)
        pf_step_card_commit(self->cards->pdata[i]);
}

void pf_step_list_edit(PfStepList *self, const char *parameter)
{
    add_all(self);
    for (guint i = 0; i < self->cards->len; i++)
        pf_step_card_edit(self->cards->pdata[i], parameter);
}

static void on_change(GtkWidget *widget, const char *name, GVariant *target)
{
    PfStepList *self = PF_STEP_LIST(widget);
    guint block, change;
    g_variant_get(target, "(uu)", &block, &change);
    pf_step_list_commit(self);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan =
        pf_plan_change_block(pf_document_plan(self->document), block, change, &error);
    if (!plan) {
        pf_dialog_tell(GTK_WINDOW(gtk_widget_get_root(widget)), "The Step Is Unchanged",
                       pf_error_cause(error));
        return;
    }
    pf_document_change(self->document, plan, NULL);
    block += (change == PF_BLOCK_DOWN) - (change == PF_BLOCK_UP);
    if (block >= self->cards->len)
        add_all(self);
    gtk_widget_grab_focus(self->cards->pdata[MIN(block, self->cards->len - 1)]);
}

static void pf_step_list_dispose(GObject *object)
{
    g_clear_handle_id(&PF_STEP_LIST(object)->more, g_source_remove);
    G_OBJECT_CLASS(pf_step_list_parent_class)->dispose(object);
}

static void pf_step_list_finalize(GObject *object)
{
    g_ptr_array_unref(PF_STEP_LIST(object)->cards);
    G_OBJECT_CLASS(pf_step_list_parent_class)->finalize(object);
}

static void pf_step_list_class_init(PfStepListClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = pf_step_list_dispose;
    G_OBJECT_CLASS(klass)->finalize = pf_step_list_finalize;
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/step-list.ui");
    gtk_widget_class_bind_template_child(widget, PfStepList, prompts);
    gtk_widget_class_bind_template_child(widget, PfStepList, changes);
    gtk_widget_class_bind_template_child(widget, PfStepList, steps);
    gtk_widget_class_bind_template_child(widget, PfStepList, scrolling);
    gtk_widget_class_install_action(widget, "steps.change", "(uu)", on_change);
}

static void pf_step_list_init(PfStepList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->cards = g_ptr_array_new();
}
