/* Keeps a GtkSourceView and the document's text the same, and marks what is wrong with it. */
#include "ui/source-view.h"

#include "ui/completion.h"
#include "ui/text.h"

#define PAUSE 600 /* ms without typing, after which the text is applied */

struct _PfSourceView {
    AdwBin parent_instance;

    GtkSourceView *view;
    GtkLabel *fault;

    PfSelection *selection;
    PfDocument *document;
    GtkTextBuffer *buffer;
    GtkTextTag *fault_line, *fault_word;
    guint pause;
    int step_line; /* of the selected step, when it was last scrolled to */
};

G_DEFINE_FINAL_TYPE(PfSourceView, pf_source_view, ADW_TYPE_BIN)

static char *dup_text(PfSourceView *self)
{
    char *text = NULL;
    g_object_get(self->buffer, "text", &text, NULL);
    return text;
}

void pf_source_view_commit(PfSourceView *self)
{
    if (!self->pause)
        return;
    g_clear_handle_id(&self->pause, g_source_remove);
    g_autofree char *text = dup_text(self);
    pf_document_edit_source(self->document, text);
}

static gboolean on_pause(gpointer self)
{
    pf_source_view_commit(self);
    return G_SOURCE_REMOVE;
}

static void on_typed(PfSourceView *self)
{
    g_clear_handle_id(&self->pause, g_source_remove);
    self->pause = g_timeout_add(PAUSE, on_pause, self);
}

/* Only the part that differs is replaced, so that the cursor and the scrolling stay. */
static void show_text(PfSourceView *self, const char *text)
{
    g_autofree char *own = dup_text(self);
    glong n_own, n_new, head = 0, tail = 0;
    g_autofree gunichar *was = g_utf8_to_ucs4_fast(own, -1, &n_own);
    g_autofree gunichar *now = g_utf8_to_ucs4_fast(text, -1, &n_new);
    while (head < MIN(n_own, n_new) && was[head] == now[head])
        head++;
    while (head + tail < MIN(n_own, n_new) && was[n_own - 1 - tail] == now[n_new - 1 - tail])
        tail++;
    g_autofree char *middle = g_utf8_substring(text, head, n_new - tail);
    GtkTextIter from, to;
    gtk_text_buffer_get_iter_at_offset(self->buffer, &from, (int)head);
    gtk_text_buffer_get_iter_at_offset(self->buffer, &to, (int)(n_own - tail));
    g_signal_handlers_block_by_func(self->buffer, on_typed, self);
    gtk_text_buffer_delete(self->buffer, &from, &to);
    gtk_text_buffer_insert(self->buffer, &from, middle, -1);
    g_signal_handlers_unblock_by_func(self->buffer, on_typed, self);
    if (!n_own) {
        gtk_text_buffer_get_start_iter(self->buffer, &from);
        gtk_text_buffer_place_cursor(self->buffer, &from);
    }
}

static gboolean is_blank(gunichar character, gpointer data)
{
    return g_unichar_isspace(character);
}

static void show_fault(PfSourceView *self, const char *fault)
{
    GtkTextIter from, to;
    gtk_text_buffer_get_bounds(self->buffer, &from, &to);
    gtk_text_buffer_remove_tag(self->buffer, self->fault_line, &from, &to);
    gtk_text_buffer_remove_tag(self->buffer, self->fault_word, &from, &to);
    pf_label_show(self->fault, fault);
    g_auto(GStrv) place =
        g_regex_split_simple("^line (\\d+), column (\\d+):", fault ? fault : "", 0, 0);
    if (g_strv_length(place) < 3)
        return;
    int line = (int)g_ascii_strtoll(place[1], NULL, 10) - 1,
        column = (int)g_ascii_strtoll(place[2], NULL, 10) - 1;
    gtk_text_buffer_get_iter_at_line_offset(self->buffer, &from, line, column);
    to = from;
    gtk_text_iter_forward_find_char(&to, is_blank, NULL, NULL);
    gtk_text_buffer_apply_tag(self->buffer, self->fault_word, &from, &to);
    gtk_text_iter_set_line_offset(&from, 0);
    gtk_text_buffer_apply_tag(self->buffer, self->fault_line, &from, &to);
}

static void show_step(PfSourceView *self, const PfPlan *plan)
{
    const char *name = pf_selection_step(self->selection);
    const PfStep *step = name ? pf_plan_step(plan, name) : NULL;
    if (step && step->line != self->step_line && !gtk_widget_is_focus(GTK_WIDGET(self->view))) {
        GtkTextIter at;
        gtk_text_buffer_get_iter_at_line(self->buffer, &at, step->line - 1);
        gtk_text_buffer_place_cursor(self->buffer, &at);
        gtk_text_view_scroll_to_iter(GTK_TEXT_VIEW(self->view), &at, 0, TRUE, 0, 0.2);
    }
    self->step_line = step ? step->line : 0;
}

static void update(PfSourceView *self)
{
    const PfPlan *plan = pf_document_plan(self->document);
    const PfFaults *faults = pf_document_faults(self->document);
    const char *rejected = pf_faults_rejected_text(faults, PF_SOURCE_FIELD);
    gtk_text_view_set_editable(GTK_TEXT_VIEW(self->view),
                               plan &&
                                   pf_document_activity(self->document) != PF_ACTIVITY_GENERATING);
    if (self->pause || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    show_text(self, rejected ? rejected : plan ? plan->text : "");
    show_fault(self, rejected ? pf_faults_of_parameter(faults, PF_SOURCE_FIELD)
                              : pf_faults_of_build(faults));
    show_step(self, plan);
}

/* A message takes room from the text. */
static void keep_cursor_in_sight(GtkTextView *view)
{
    if (gtk_widget_is_focus(GTK_WIDGET(view)))
        gtk_text_view_scroll_mark_onscreen(
            view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)));
}

static void follow_style(PfSourceView *self)
{
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    GtkSourceStyleSchemeManager *schemes = gtk_source_style_scheme_manager_get_default();
    gtk_source_buffer_set_style_scheme(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_style_scheme_manager_get_scheme(schemes, dark ? "Adwaita-dark" : "Adwaita"));
}

void pf_source_view_bind(PfSourceView *self, PfSelection *selection)
{
    self->selection = selection;
    self->document = pf_selection_document(selection);
    g_signal_connect_object(selection, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect(self, "map", G_CALLBACK(update), NULL);
    g_signal_connect_object(self->buffer, "changed", G_CALLBACK(on_typed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(follow_style), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)),
                            "notify::page-size", G_CALLBACK(keep_cursor_in_sight), self->view,
                            G_CONNECT_SWAPPED);
    follow_style(self);
}

static gboolean pf_source_view_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(PF_SOURCE_VIEW(widget)->view));
}

static void pf_source_view_dispose(GObject *object)
{
    g_clear_handle_id(&PF_SOURCE_VIEW(object)->pause, g_source_remove);
    G_OBJECT_CLASS(pf_source_view_parent_class)->dispose(object);
}

static void pf_source_view_class_init(PfSourceViewClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = pf_source_view_dispose;
    widget->grab_focus = pf_source_view_grab_focus;
    gtk_source_init();
    gtk_source_language_manager_prepend_search_path(gtk_source_language_manager_get_default(),
                                                    "resource:///app/planform/Planform/languages/");
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/source-view.ui");
    gtk_widget_class_bind_template_child(widget, PfSourceView, view);
    gtk_widget_class_bind_template_child(widget, PfSourceView, fault);
    gtk_widget_class_bind_template_callback(widget, pf_source_view_commit);
}

static void pf_source_view_init(PfSourceView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
    gtk_text_buffer_set_enable_undo(self->buffer, FALSE);
    gtk_source_buffer_set_language(GTK_SOURCE_BUFFER(self->buffer),
                                   gtk_source_language_manager_get_language(
                                       gtk_source_language_manager_get_default(), "planform"));
    self->fault_line = gtk_text_buffer_create_tag(self->buffer, NULL, "paragraph-background",
                                                  "rgba(224,27,36,0.14)", NULL);
    self->fault_word =
        gtk_text_buffer_create_tag(self->buffer, NULL, "underline", PANGO_UNDERLINE_ERROR, NULL);
    g_autoptr(GtkSourceCompletionProvider) words = g_object_new(PF_TYPE_COMPLETION, NULL);
    GtkSourceCompletion *completion = gtk_source_view_get_completion(self->view);
    g_object_set(completion, "select-on-show", TRUE, "show-icons", FALSE, NULL);
    gtk_source_completion_add_provider(completion, words);
}
