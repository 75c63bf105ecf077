/* A text view in which Enter generates, Ctrl+Enter changes the part, and Shift+Enter breaks the
 * line. */
#include "ui/prompt-box.h"

#include "ui/recent.h"
#include "ui/text.h"

struct _PfPromptBox {
    AdwBin parent_instance;

    GtkTextView *view;
    GtkTextBuffer *buffer;
    GtkWidget *placeholder, *button, *change_button;
    GtkLabel *failure, *device;
    GtkMenuButton *history;

    PfSelection *selection;
    PfDocument *document;
};

G_DEFINE_FINAL_TYPE(PfPromptBox, pf_prompt_box, ADW_TYPE_BIN)

static char *dup_prompt(PfPromptBox *self)
{
    char *text = NULL;
    g_object_get(self->buffer, "text", &text, NULL);
    return g_strstrip(text);
}

/* The one name that "here" or "this edge" can mean, or NULL. */
static const char *find_selected(PfPromptBox *self)
{
    const GArray *picks = pf_selection_picks(self->selection);
    return picks->len == 1 && pf_selection_is_named(self->selection)
               ? g_array_index(picks, PfPicked, 0).naming->name
               : NULL;
}

static void update(PfPromptBox *self)
{
    g_autofree char *prompt = dup_prompt(self);
    gboolean generating = pf_document_activity(self->document) == PF_ACTIVITY_GENERATING;
    gtk_widget_set_visible(self->placeholder, gtk_text_buffer_get_char_count(self->buffer) == 0);
    gtk_widget_set_sensitive(self->button, prompt[0] && !generating);
    gboolean has_part = pf_document_plan(self->document) != NULL;
    gtk_widget_set_visible(self->change_button, has_part);
    gtk_widget_set_sensitive(self->change_button,
                             prompt[0] && !generating && pf_document_is_built(self->document));
    g_autofree char *here = find_selected(self)
                                ? g_strconcat("Describe a change at ", find_selected(self), NULL)
                                : NULL;
    gtk_label_set_text(GTK_LABEL(self->placeholder),
                       here       ? here
                       : has_part ? "Describe a new part, or a change to this one"
                                  : "Describe a part, with its sizes");
    g_autofree char *device = pf_document_device(self->document);
    g_autofree char *line = device ? g_strconcat("The model runs on: ", device, NULL) : NULL;
    pf_label_show(self->device, line);
    gtk_text_view_set_editable(self->view, !generating);
    /* With something picked, a prompt is about it. */
    pf_widget_set_class(self->button, "suggested-action", !here);
    pf_widget_set_class(self->change_button, "suggested-action", here != NULL);
}

static void forget_failure(PfPromptBox *self)
{
    pf_label_show(self->failure, NULL);
    update(self);
}

static void generate(PfPromptBox *self)
{
    if (!gtk_widget_get_sensitive(self->button))
        return;
    g_autofree char *prompt = dup_prompt(self);
    /* Taking the focus also applies a half-typed parameter to the part that is being left. */
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    if (pf_faults_rejected_text(pf_document_faults(self->document), PF_SOURCE_FIELD)) {
        pf_label_show(self->failure, PF_SOURCE_WOULD_BE_LOST);
        return;
    }
    pf_recent_add_prompt(prompt);
    pf_document_generate(self->document, prompt);
}

static void follow_up(PfPromptBox *self)
{
    /* Taking the focus applies a half-typed parameter, after which the part may not be built. */
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    g_autofree char *prompt = dup_prompt(self);
    if (!gtk_widget_get_sensitive(self->change_button))
        return;
    pf_recent_add_prompt(prompt);
    pf_document_follow_up(self->document, prompt, find_selected(self));
}

static void on_recall(GtkWidget *widget, const char *name, GVariant *prompt)
{
    gtk_text_buffer_set_text(PF_PROMPT_BOX(widget)->buffer, g_variant_get_string(prompt, NULL), -1);
    gtk_widget_grab_focus(widget);
}

static void on_forget(GtkWidget *widget, const char *name, GVariant *parameter)
{
    pf_recent_clear_prompts();
}

static void fill_history(GtkMenuButton *button, gpointer data)
{
    g_auto(GStrv) prompts = pf_recent_prompts();
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) last = g_menu_new();
    for (char **prompt = prompts; *prompt; prompt++)
        pf_menu_add(menu, *prompt, "prompt.recall", g_variant_new_string(*prompt), NULL);
    g_menu_append(last, *prompts ? "_Clear History" : "No Prompts Yet",
                  *prompts ? "prompt.forget" : "prompt.none");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(last));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* Up, in an empty box, brings back the last prompt. */
static gboolean recall_last(PfPromptBox *self)
{
    g_auto(GStrv) prompts =
        gtk_text_buffer_get_char_count(self->buffer) ? NULL : pf_recent_prompts();
    return prompts && *prompts &&
           gtk_widget_activate_action(GTK_WIDGET(self), "prompt.recall", "s", *prompts);
}

static void on_generated(PfPromptBox *self, const GError *error)
{
    /* A prompt that failed or left doubts stays, to be reworded. */
    g_auto(GStrv) doubts = pf_document_doubts(self->document);
    if (error)
        pf_label_show(self->failure, error->message);
    else if (!doubts[0])
        gtk_text_buffer_set_text(self->buffer, "", 0);
}

static void on_reconstructed(PfPromptBox *self, const GError *error)
{
    pf_label_show(self->failure, error ? error->message : NULL);
}

static gboolean on_key(PfPromptBox *self, guint key, guint code, GdkModifierType state,
                       GtkEventController *controller)
{
    gboolean enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_ISO_Enter;
    if (key == GDK_KEY_Up)
        return recall_last(self);
    if (!enter || (state & GDK_SHIFT_MASK))
        return GDK_EVENT_PROPAGATE;
    /* An input method may be waiting for Enter to finish a word. */
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    if (gtk_text_view_im_context_filter_keypress(self->view, event))
        return GDK_EVENT_STOP;
    if (((state & GDK_CONTROL_MASK) || find_selected(self)) &&
        gtk_widget_get_visible(self->change_button))
        follow_up(self);
    else
        generate(self);
    return GDK_EVENT_STOP;
}

void pf_prompt_box_bind(PfPromptBox *self, PfSelection *selection)
{
    PfDocument *document = self->document = pf_selection_document(selection);
    self->selection = selection;
    g_signal_connect_object(selection, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(forget_failure), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "generated", G_CALLBACK(on_generated), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "reconstructed", G_CALLBACK(on_reconstructed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->buffer, "changed", G_CALLBACK(forget_failure), self,
                            G_CONNECT_SWAPPED);
    forget_failure(self);
}

void pf_prompt_box_submit(PfPromptBox *self, const char *prompt)
{
    gtk_text_buffer_set_text(self->buffer, prompt, -1);
    generate(self);
}

static gboolean pf_prompt_box_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(PF_PROMPT_BOX(widget)->view));
}

static void pf_prompt_box_class_init(PfPromptBoxClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    widget->grab_focus = pf_prompt_box_grab_focus;
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/prompt-box.ui");
    gtk_widget_class_bind_template_child(widget, PfPromptBox, view);
    gtk_widget_class_bind_template_child(widget, PfPromptBox, placeholder);
    gtk_widget_class_bind_template_child(widget, PfPromptBox, button);
    gtk_widget_class_bind_template_child(widget, PfPromptBox, failure);
    gtk_widget_class_bind_template_child(widget, PfPromptBox, change_button);
    gtk_widget_class_bind_template_child(widget, PfPromptBox, device);
    gtk_widget_class_bind_template_child(widget, PfPromptBox, history);
    gtk_widget_class_install_action(widget, "prompt.recall", "s", on_recall);
    gtk_widget_class_install_action(widget, "prompt.forget", NULL, on_forget);
    gtk_widget_class_bind_template_callback(widget, generate);
    gtk_widget_class_bind_template_callback(widget, follow_up);
    gtk_widget_class_bind_template_callback(widget, on_key);
}

static void pf_prompt_box_init(PfPromptBox *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->history, fill_history, NULL, NULL);
    self->buffer = gtk_text_view_get_buffer(self->view);
}
