/* Tries each name as it is typed, so that the dialog can say what is wrong with it. */
#include "ui/rename-dialog.h"

#include "engine/plan/rename.h"

typedef struct {
    AdwMessageDialog *dialog;
    GtkEditable *entry;
    PfDocument *document;
    char name[];
} Renaming;

/* The file may be reloaded while the dialog is open. */
static PfPlan *try_name(const Renaming *renaming, GError **error)
{
    const PfPlan *plan = pf_document_plan(renaming->document);
    g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(renaming->entry)));
    return pf_plan_parameter(plan, renaming->name) && !g_str_equal(typed, renaming->name)
               ? pf_plan_rename(plan, renaming->name, typed, error)
               : NULL;
}

static void on_typed(const Renaming *renaming)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = try_name(renaming, &error);
    adw_message_dialog_set_body(renaming->dialog,
                                error ? error->message : "Formulas and commands follow.");
    adw_message_dialog_set_response_enabled(renaming->dialog, "rename", plan != NULL);
}

static void on_rename(const Renaming *renaming)
{
    g_autoptr(PfPlan) plan = try_name(renaming, NULL);
    if (plan)
        pf_document_change(renaming->document, plan, NULL);
}

void pf_rename_dialog_show(GtkWindow *parent, PfDocument *document, const char *parameter)
{
    GtkWidget *widget = adw_message_dialog_new(parent, "Rename Parameter", NULL);
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "text", parameter, "activates-default", TRUE, NULL);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(widget);
    gsize size = strlen(parameter) + 1;
    Renaming *renaming = g_malloc(sizeof(Renaming) + size);
    *renaming = (Renaming){dialog, GTK_EDITABLE(entry), document};
    g_strlcpy(renaming->name, parameter, size);
    g_object_set_data_full(G_OBJECT(dialog), "renaming", renaming, g_free);

    adw_message_dialog_set_extra_child(dialog, entry);
    adw_message_dialog_add_responses(dialog, "close", "_Cancel", "rename", "_Rename", NULL);
    adw_message_dialog_set_response_appearance(dialog, "rename", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "rename");
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_typed), renaming);
    g_signal_connect_swapped(dialog, "response::rename", G_CALLBACK(on_rename), renaming);
    on_typed(renaming);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(entry);
}
