/* The two shapes of message dialog. */
#include "ui/dialogs.h"

static AdwMessageDialog *dialog_new(GtkWindow *parent, const char *heading, const char *body,
                                    const char *cancel_label)
{
    /* Messages may quote file names and file contents. */
    g_autofree char *valid = g_utf8_make_valid(body, -1);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, heading, valid));
    adw_message_dialog_add_response(dialog, "cancel", cancel_label);
    adw_message_dialog_set_default_response(dialog, "cancel");
    adw_message_dialog_set_close_response(dialog, "cancel");
    return dialog;
}

void pf_dialog_tell(GtkWindow *parent, const char *heading, const char *body)
{
    gtk_window_present(GTK_WINDOW(dialog_new(parent, heading, body, "_Close")));
}

AdwMessageDialog *pf_dialog_new_question(GtkWindow *parent, const char *heading, const char *body,
                                         const char *risky_label)
{
    AdwMessageDialog *dialog = dialog_new(parent, heading, body, "_Cancel");
    adw_message_dialog_add_response(dialog, "proceed", risky_label);
    adw_message_dialog_set_response_appearance(dialog, "proceed", ADW_RESPONSE_DESTRUCTIVE);
    return dialog;
}
