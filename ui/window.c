/* Puts the widgets around one document, and names what the user can ask for. */
#include "ui/window.h"

#include "ui/activity-bar.h"
#include "ui/file-flow.h"
#include "ui/notices.h"
#include "ui/plan-panel.h"
#include "ui/prompt-box.h"
#include "ui/viewport.h"

struct _PfWindow {
    AdwApplicationWindow parent_instance;

    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    GtkStack *pages;
    GtkWidget *welcome, *export_button;
    PfViewport *viewport;
    PfPlanPanel *panel;
    PfPromptBox *prompt_box;
    PfActivityBar *activity_bar;
    PfNotices *notices;

    PfDocument *document;
    PfFileFlow *files;
};

G_DEFINE_FINAL_TYPE(PfWindow, pf_window, ADW_TYPE_APPLICATION_WINDOW)

static void do_open(PfWindow *self)
{
    pf_file_flow_open(self->files);
}

static void do_save(PfWindow *self)
{
    pf_file_flow_save(self->files);
}

static void do_save_as(PfWindow *self)
{
    pf_file_flow_save_as(self->files);
}

static void do_close(PfWindow *self)
{
    pf_file_flow_close(self->files);
}

static void do_undo(PfWindow *self)
{
    pf_document_move(self->document, PF_HISTORY_UNDO);
}

static void do_redo(PfWindow *self)
{
    pf_document_move(self->document, PF_HISTORY_REDO);
}

static void do_cancel(PfWindow *self)
{
    pf_file_flow_cancel(self->files);
    pf_document_cancel(self->document);
}

static void do_fit(PfWindow *self)
{
    pf_viewport_fit(self->viewport);
}

static void do_prompt(PfWindow *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->prompt_box));
}

static const struct {
    const char *name;
    void (*run)(PfWindow *self);
    guint key;
    GdkModifierType modifiers;
} actions[] = {
    {"win.open", do_open, GDK_KEY_o, GDK_CONTROL_MASK},
    {"win.save", do_save, GDK_KEY_s, GDK_CONTROL_MASK},
    {"win.save-as", do_save_as, GDK_KEY_s, GDK_CONTROL_MASK | GDK_SHIFT_MASK},
    {"win.quit", do_close, GDK_KEY_q, GDK_CONTROL_MASK},
    {"win.close", do_close, GDK_KEY_w, GDK_CONTROL_MASK},
    {"win.undo", do_undo, GDK_KEY_z, GDK_CONTROL_MASK},
    {"win.redo", do_redo, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK},
    {"win.cancel", do_cancel, GDK_KEY_Escape},
    {"win.fit", do_fit, GDK_KEY_0, GDK_CONTROL_MASK},
    {"win.prompt", do_prompt, GDK_KEY_l, GDK_CONTROL_MASK},
};

/* Every action sees the plan as it is on the screen, half-typed fields included. */
static void on_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    PfWindow *self = PF_WINDOW(widget);
    pf_plan_panel_commit(self->panel);
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
        if (g_str_equal(actions[i].name, name))
            actions[i].run(self);
}

static void on_export(GtkWidget *widget, const char *name, GVariant *extension)
{
    PfWindow *self = PF_WINDOW(widget);
    pf_plan_panel_commit(self->panel);
    pf_file_flow_export(self->files,
                        pf_format_for_extension(g_variant_get_string(extension, NULL), NULL));
}

/* A field would swallow Ctrl+Z, though its undo is the document's. The prompt keeps its own. */
static gboolean on_history_key(GtkWidget *widget, GVariant *arguments, gpointer action)
{
    if (!GTK_IS_TEXT(gtk_window_get_focus(GTK_WINDOW(widget))))
        return GDK_EVENT_PROPAGATE;
    on_action(widget, action, NULL);
    return GDK_EVENT_STOP;
}

static void capture_history_keys(PfWindow *self)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (actions[i].run != do_undo && actions[i].run != do_redo)
            continue;
        GtkShortcut *shortcut = gtk_shortcut_new(
            gtk_keyval_trigger_new(actions[i].key, actions[i].modifiers),
            gtk_callback_action_new(on_history_key, (gpointer)actions[i].name, NULL));
        gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
    }
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

static void update_actions(PfWindow *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    PfDocument *document = self->document;
    PfActivity activity = pf_document_activity(document);
    gboolean has_part = pf_document_plan(document) && activity != PF_ACTIVITY_GENERATING;
    gtk_widget_action_set_enabled(widget, "win.save", has_part);
    gtk_widget_action_set_enabled(widget, "win.save-as", has_part);
    gtk_widget_action_set_enabled(widget, "win.export", has_part);
    gtk_widget_set_sensitive(self->export_button, has_part);
    gtk_widget_action_set_enabled(widget, "win.cancel", activity != PF_ACTIVITY_NONE);
    gtk_widget_action_set_enabled(widget, "win.undo",
                                  pf_document_can_move(document, PF_HISTORY_UNDO));
    gtk_widget_action_set_enabled(widget, "win.redo",
                                  pf_document_can_move(document, PF_HISTORY_REDO));
}

static void update_title(PfWindow *self)
{
    const char *path = pf_document_path(self->document);
    const char *unnamed = pf_document_plan(self->document) ? "New Part" : "Planform";
    g_autofree char *name = g_filename_display_basename(path ? path : unnamed);
    g_autofree char *title =
        g_strconcat(pf_document_is_modified(self->document) ? "• " : "", name, NULL);
    g_autofree char *folder = path ? g_path_get_dirname(path) : g_strdup("");
    g_autofree char *subtitle = g_filename_display_name(folder);
    gtk_window_set_title(GTK_WINDOW(self), title);
    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, subtitle);
}

static void update(PfWindow *self)
{
    gboolean empty = !pf_document_plan(self->document) &&
                     pf_document_activity(self->document) != PF_ACTIVITY_GENERATING;
    gtk_stack_set_visible_child(self->pages, empty ? self->welcome : GTK_WIDGET(self->viewport));
    gtk_widget_set_visible(GTK_WIDGET(self->panel), !empty);
    update_title(self);
    update_actions(self);
    if (empty)
        do_prompt(self);
}

static void on_exported(PfWindow *self, const PfExported *exported, const GError *error)
{
    if (error)
        return;
    g_autofree char *name = g_filename_display_basename(exported->path);
    g_autofree char *markup = g_markup_printf_escaped("Exported “%s”", name);
    adw_toast_overlay_add_toast(self->toasts, adw_toast_new(markup));
}

static void on_example(PfWindow *self, AdwPreferencesRow *row)
{
    pf_prompt_box_submit(self->prompt_box, adw_preferences_row_get_title(row));
}

PfWindow *pf_window_new(GtkApplication *application, const char *model_dir)
{
    PfWindow *self = g_object_new(PF_TYPE_WINDOW, "application", application, NULL);
    PfDocument *document = self->document = pf_document_new(model_dir);
    pf_viewport_bind(self->viewport, document);
    pf_plan_panel_bind(self->panel, document);
    pf_prompt_box_bind(self->prompt_box, document);
    pf_activity_bar_bind(self->activity_bar, document);
    pf_notices_bind(self->notices, document);
    g_signal_connect_object(document, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "exported", G_CALLBACK(on_exported), self, G_CONNECT_SWAPPED);
    self->files = pf_file_flow_new(GTK_WINDOW(self), document);
    update(self);
    return self;
}

void pf_window_open(PfWindow *self, const char *path)
{
    pf_file_flow_load(self->files, path);
}

PfDocument *pf_window_document(PfWindow *self)
{
    return self->document;
}

static gboolean pf_window_close_request(GtkWindow *window)
{
    on_action(GTK_WIDGET(window), "win.close", NULL);
    return GDK_EVENT_STOP;
}

/* Not in dispose: the children use the document until they are gone. */
static void pf_window_finalize(GObject *object)
{
    PfWindow *self = PF_WINDOW(object);
    pf_file_flow_free(self->files);
    g_object_unref(self->document);
    G_OBJECT_CLASS(pf_window_parent_class)->finalize(object);
}

static void load_template(GtkWidgetClass *widget)
{
    g_type_ensure(PF_TYPE_ACTIVITY_BAR);
    g_type_ensure(PF_TYPE_NOTICES);
    g_type_ensure(PF_TYPE_PLAN_PANEL);
    g_type_ensure(PF_TYPE_PROMPT_BOX);
    g_type_ensure(PF_TYPE_VIEWPORT);
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/window.ui");
    gtk_widget_class_bind_template_child(widget, PfWindow, title);
    gtk_widget_class_bind_template_child(widget, PfWindow, toasts);
    gtk_widget_class_bind_template_child(widget, PfWindow, pages);
    gtk_widget_class_bind_template_child(widget, PfWindow, welcome);
    gtk_widget_class_bind_template_child(widget, PfWindow, export_button);
    gtk_widget_class_bind_template_child(widget, PfWindow, viewport);
    gtk_widget_class_bind_template_child(widget, PfWindow, panel);
    gtk_widget_class_bind_template_child(widget, PfWindow, prompt_box);
    gtk_widget_class_bind_template_child(widget, PfWindow, activity_bar);
    gtk_widget_class_bind_template_child(widget, PfWindow, notices);
    gtk_widget_class_bind_template_callback(widget, on_example);
}

static void pf_window_class_init(PfWindowClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = pf_window_finalize;
    GTK_WINDOW_CLASS(klass)->close_request = pf_window_close_request;
    load_template(widget);
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
        gtk_widget_class_install_action(widget, actions[i].name, NULL, on_action);
        gtk_widget_class_add_binding_action(widget, actions[i].key, actions[i].modifiers,
                                            actions[i].name, NULL);
    }
    gtk_widget_class_install_action(widget, "win.export", "s", on_export);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_e, GDK_CONTROL_MASK, "win.export", "s",
                                        "step");
    gtk_widget_class_add_binding_action(widget, GDK_KEY_e, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                        "win.export", "s", "stl");
}

static void pf_window_init(PfWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    capture_history_keys(self);
}
