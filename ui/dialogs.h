/* Message dialogs. Their text is plain, never markup. */
#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Says what went wrong. */
void pf_dialog_tell(GtkWindow *parent, const char *heading, const char *body);

/* Returns a question whose default response is "cancel", and whose "proceed" has @risky_label. The
 * caller may add to it, connects to "response", and presents it. */
AdwMessageDialog *pf_dialog_new_question(GtkWindow *parent, const char *heading, const char *body,
                                         const char *risky_label);

G_END_DECLS
