/* Asking the user for a file's path. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef enum {
    PF_CHOICE_OPEN,
    PF_CHOICE_SAVE,
    PF_CHOICE_STEP,
    PF_CHOICE_STL,
} PfChoice;

typedef void (*PfChosenFunc)(const char *path, gpointer user_data);

/* Calls @chosen later, unless the user cancels. A path to write to has the right extension, and
 * the user has agreed to replace what is there. @plan_path, if any, suggests a folder and name. */
void pf_chooser_show(GtkWindow *parent, PfChoice choice, const char *plan_path, PfChosenFunc chosen,
                     gpointer user_data);

G_END_DECLS
