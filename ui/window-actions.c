/* Names what the user can ask of the window, and gives it keys. */
#include "engine/io/file.h"
#include "ui/dialogs.h"
#include "ui/document/features.h"
#include "ui/picture-dialog.h"
#include "ui/rename-dialog.h"
#include "ui/window-private.h"

static void do_open(PfWindow *self)
{
    pf_file_flow_open(self->files);
}

static void ask_about_pictures(const char *const *paths, gpointer window)
{
    pf_picture_dialog_show(window, PF_WINDOW(window)->document, paths);
}

static void do_pictures(PfWindow *self)
{
    pf_chooser_show_pictures(GTK_WINDOW(self), ask_about_pictures, self);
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
    if (pf_document_activity(self->document) == PF_ACTIVITY_NONE)
        pf_selection_pick(self->selection, NULL, (PfVec){0}, FALSE);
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

static void do_view(PfWindow *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
}

static void do_source(PfWindow *self)
{
    pf_plan_panel_switch(self->panel);
}

static void add_feature(PfWindow *self, PfAddition addition)
{
    g_autofree char *parameter = pf_feature_fits(self->selection, addition)
                                     ? pf_feature_add_to(self->selection, addition)
                                     : NULL;
    if (parameter)
        pf_plan_panel_edit(self->panel, parameter);
}

static void do_fillet(PfWindow *self)
{
    add_feature(self, PF_ADD_FILLET);
}

static void do_chamfer(PfWindow *self)
{
    add_feature(self, PF_ADD_CHAMFER);
}

static void do_hole(PfWindow *self)
{
    add_feature(self, PF_ADD_HOLE);
}

static void do_shortcuts(PfWindow *self)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/app/planform/Planform/shortcuts.ui");
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "shortcuts"));
    gtk_window_set_transient_for(window, GTK_WINDOW(self));
    gtk_window_present(window);
}

static void do_about(PfWindow *self)
{
    adw_show_about_window(GTK_WINDOW(self), "application-name", "Planform", "application-icon",
                          "app.planform.Planform", "version", PF_VERSION, "comments",
                          "Plans and builds a part from its description, on this computer.", NULL);
}

static const struct {
    const char *name;
    void (*run)(PfWindow *self);
    guint key;
    GdkModifierType modifiers;
} actions[] = {
    {"win.open", do_open, GDK_KEY_o, GDK_CONTROL_MASK},
    {"win.pictures", do_pictures, GDK_KEY_i, GDK_CONTROL_MASK},
    {"win.save", do_save, GDK_KEY_s, GDK_CONTROL_MASK},
    {"win.save-as", do_save_as, GDK_KEY_s, GDK_CONTROL_MASK | GDK_SHIFT_MASK},
    {"win.quit", do_close, GDK_KEY_q, GDK_CONTROL_MASK},
    {"win.close", do_close, GDK_KEY_w, GDK_CONTROL_MASK},
    {"win.undo", do_undo, GDK_KEY_z, GDK_CONTROL_MASK},
    {"win.redo", do_redo, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK},
    {"win.cancel", do_cancel, GDK_KEY_Escape},
    {"win.fit", do_fit, GDK_KEY_0, GDK_CONTROL_MASK},
    {"win.prompt", do_prompt, GDK_KEY_l, GDK_CONTROL_MASK},
    {"win.view", do_view, GDK_KEY_k, GDK_CONTROL_MASK},
    {"win.source", do_source, GDK_KEY_t, GDK_CONTROL_MASK},
    {"win.shortcuts", do_shortcuts, GDK_KEY_question, GDK_CONTROL_MASK},
    {"win.about", do_about},
    {"win.fillet", do_fillet},
    {"win.chamfer", do_chamfer},
    {"win.hole", do_hole},
};

static void commit(PfWindow *self)
{
    pf_viewport_commit(self->viewport);
    pf_plan_panel_commit(self->panel);
}

/* Every action sees the plan as it is on the screen, half-typed fields included. */
static void on_action(GtkWidget *widget, const char *name, GVariant *parameter)
{
    PfWindow *self = PF_WINDOW(widget);
    commit(self);
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
        if (g_str_equal(actions[i].name, name))
            actions[i].run(self);
}

static void on_export(GtkWidget *widget, const char *name, GVariant *extension)
{
    PfWindow *self = PF_WINDOW(widget);
    commit(self);
    /* The file is of the whole part, so that is what the screen must show. */
    pf_selection_show_steps(self->selection, 0);
    pf_file_flow_export(self->files,
                        pf_format_for_extension(g_variant_get_string(extension, NULL), NULL));
}

static void on_open_path(GtkWidget *widget, const char *name, GVariant *path)
{
    commit(PF_WINDOW(widget));
    pf_file_flow_open_path(PF_WINDOW(widget)->files, g_variant_get_bytestring(path));
}

void pf_window_take_files(PfWindow *self, const char *const *paths)
{
    commit(self);
    if (pf_files_are_pictures(paths))
        ask_about_pictures(paths, self);
    else if (!paths[1])
        pf_file_flow_open_path(self->files, *paths);
    else
        pf_dialog_tell(GTK_WINDOW(self), "Could Not Open These Files",
                       "Drop either one plan, or only pictures of one part.");
}

static void on_rename(GtkWidget *widget, const char *name, GVariant *parameter)
{
    commit(PF_WINDOW(widget));
    pf_rename_dialog_show(GTK_WINDOW(widget), PF_WINDOW(widget)->document,
                          g_variant_get_string(parameter, NULL));
}

/* A field would swallow Ctrl+Z, though its undo is the document's. The prompt keeps its own. */
static gboolean on_history_key(GtkWidget *widget, GVariant *arguments, gpointer action)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(widget));
    if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(PF_WINDOW(widget)->prompt_box)))
        return GDK_EVENT_PROPAGATE;
    on_action(widget, action, NULL);
    return GDK_EVENT_STOP;
}

void pf_window_capture_history_keys(PfWindow *self)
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

void pf_window_update_actions(PfWindow *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    PfDocument *document = self->document;
    PfActivity activity = pf_document_activity(document);
    gboolean has_part = pf_document_plan(document) && activity != PF_ACTIVITY_GENERATING;
    gtk_widget_action_set_enabled(widget, "win.save", has_part);
    gtk_widget_action_set_enabled(widget, "win.save-as", has_part);
    gtk_widget_action_set_enabled(widget, "win.export", has_part);
    gtk_widget_set_sensitive(self->export_button, has_part);
    gtk_widget_action_set_enabled(widget, "win.source", pf_document_plan(document) != NULL);
    gtk_widget_action_set_enabled(widget, "win.undo",
                                  pf_document_can_move(document, PF_HISTORY_UNDO));
    gtk_widget_action_set_enabled(widget, "win.redo",
                                  pf_document_can_move(document, PF_HISTORY_REDO));
}

void pf_window_install_actions(GtkWidgetClass *widget)
{
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
        gtk_widget_class_install_action(widget, actions[i].name, NULL, on_action);
        if (actions[i].key)
            gtk_widget_class_add_binding_action(widget, actions[i].key, actions[i].modifiers,
                                                actions[i].name, NULL);
    }
    gtk_widget_class_install_action(widget, "win.open-path", "ay", on_open_path);
    gtk_widget_class_install_action(widget, "win.rename", "s", on_rename);
    gtk_widget_class_install_action(widget, "win.export", "s", on_export);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_e, GDK_CONTROL_MASK, "win.export", "s",
                                        "step");
    gtk_widget_class_add_binding_action(widget, GDK_KEY_e, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                        "win.export", "s", "stl");
}
