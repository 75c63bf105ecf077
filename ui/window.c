/* Puts the widgets around one document. */
#include "ui/dialogs.h"
#include "ui/recent.h"
#include "ui/settings.h"
#include "ui/window-private.h"

G_DEFINE_FINAL_TYPE(PfWindow, pf_window, ADW_TYPE_APPLICATION_WINDOW)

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

/* GTK leaves the focus in a removed field until the next frame, and keys sent there are lost. */
static void drop_removed_focus(GtkWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    if (focus && !gtk_widget_get_root(focus))
        gtk_window_set_focus(window, NULL);
}

static void update(PfWindow *self)
{
    drop_removed_focus(GTK_WINDOW(self));
    gboolean empty = !pf_document_plan(self->document) &&
                     pf_document_activity(self->document) != PF_ACTIVITY_GENERATING;
    gtk_stack_set_visible_child(self->pages, empty ? self->welcome : GTK_WIDGET(self->viewport));
    gtk_widget_set_visible(GTK_WIDGET(self->panel), !empty);
    update_title(self);
    pf_window_update_actions(self);
    if (empty)
        gtk_widget_grab_focus(GTK_WIDGET(self->prompt_box));
}

static void on_exported(PfWindow *self, const PfExported *exported, const GError *error)
{
    if (error)
        return;
    g_autofree char *name = g_filename_display_basename(exported->path);
    g_autofree char *markup = g_markup_printf_escaped("Exported “%s”", name);
    adw_toast_overlay_add_toast(self->toasts, adw_toast_new(markup));
}

static void on_reloaded(PfWindow *self)
{
    adw_toast_overlay_add_toast(self->toasts,
                                adw_toast_new("The file changed, and was read again"));
}

static void on_recent_shown(PfWindow *self)
{
    pf_recent_list_plans(self->recent_menu);
}

static gboolean on_drop(PfWindow *self, const GValue *value)
{
    g_auto(GStrv) paths = pf_chooser_local_paths(GTK_WINDOW(self), g_value_get_boxed(value));
    if (!paths || !*paths)
        return FALSE;
    pf_window_take_files(self, (const char *const *)paths);
    return TRUE;
}

static void on_recovery_response(PfWindow *self, const char *response)
{
    g_autoptr(GError) error = NULL;
    if (g_str_equal(response, "proceed"))
        pf_recovery_discard(self->recovery);
    else if (g_str_equal(response, "restore") && !pf_recovery_restore(self->recovery, &error))
        pf_dialog_tell(GTK_WINDOW(self), "Could Not Restore the Work", error->message);
}

void pf_window_offer_recovery(PfWindow *self)
{
    g_autofree char *names = pf_recovery_find(self->recovery);
    if (!names)
        return;
    g_autofree char *body = g_strdup_printf("Planform stopped before this was saved: %s.", names);
    AdwMessageDialog *dialog =
        pf_dialog_new_question(GTK_WINDOW(self), "Restore Unsaved Work?", body, "_Discard");
    adw_message_dialog_set_response_label(dialog, "cancel", "_Later");
    adw_message_dialog_add_response(dialog, "restore", "_Restore");
    adw_message_dialog_set_response_appearance(dialog, "restore", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "restore");
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_recovery_response), self,
                            G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_example(PfWindow *self, AdwPreferencesRow *row)
{
    pf_prompt_box_submit(self->prompt_box, adw_preferences_row_get_title(row));
}

PfWindow *pf_window_new(GtkApplication *application, const char *model_dir)
{
    PfWindow *self = g_object_new(PF_TYPE_WINDOW, "application", application, NULL);
    PfDocument *document = self->document = pf_document_new(model_dir);
    self->selection = pf_selection_new(document);
    self->recovery = pf_recovery_new(document);
    pf_viewport_bind(self->viewport, self->selection);
    pf_plan_panel_bind(self->panel, self->selection);
    pf_prompt_box_bind(self->prompt_box, self->selection);
    pf_activity_bar_bind(self->activity_bar, document);
    pf_fit_button_bind(self->fit_button, document);
    pf_notices_bind(self->notices, document);
    g_signal_connect_object(document, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "exported", G_CALLBACK(on_exported), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "reloaded", G_CALLBACK(on_reloaded), self, G_CONNECT_SWAPPED);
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

PfSelection *pf_window_selection(PfWindow *self)
{
    return self->selection;
}

static gboolean pf_window_close_request(GtkWindow *window)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.close", NULL);
    return GDK_EVENT_STOP;
}

/* Not in dispose: the children use the document until they are gone. */
static void pf_window_finalize(GObject *object)
{
    PfWindow *self = PF_WINDOW(object);
    pf_file_flow_free(self->files);
    pf_recovery_free(self->recovery);
    g_object_unref(self->selection);
    g_object_unref(self->document);
    G_OBJECT_CLASS(pf_window_parent_class)->finalize(object);
}

static void load_template(GtkWidgetClass *widget)
{
    g_type_ensure(PF_TYPE_ACTIVITY_BAR);
    g_type_ensure(PF_TYPE_FIT_BUTTON);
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
    gtk_widget_class_bind_template_child(widget, PfWindow, fit_button);
    gtk_widget_class_bind_template_child(widget, PfWindow, recent_menu);
    gtk_widget_class_bind_template_callback(widget, on_recent_shown);
    gtk_widget_class_bind_template_callback(widget, on_example);
}

static void pf_window_class_init(PfWindowClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = pf_window_finalize;
    GTK_WINDOW_CLASS(klass)->close_request = pf_window_close_request;
    load_template(widget);
    pf_window_install_actions(widget);
}

static void pf_window_init(PfWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    pf_window_capture_history_keys(self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "settings", pf_settings());
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    /* Or the prompt would take a file's name as text. */
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drop), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
}
