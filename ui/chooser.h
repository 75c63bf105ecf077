/* Asking the user for a file's path. */
#pragma once

#include "engine/io/export.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef enum {
    PF_CHOICE_OPEN,
    PF_CHOICE_SAVE,
    PF_CHOICE_EXPORT,
} PfChoice;

typedef struct {
    PfChoice choice;
    const PfFormat *format;
    const PfPlan *plan;    /* for an export's options */
    const char *plan_path; /* if any, suggests a folder and name */
} PfQuestion;

typedef void (*PfChosenFunc)(const char *path, const PfExportOptions *options, gpointer user_data);

/* Calls @chosen later, unless the user cancels. A path to write to has the right extension, and
 * the user has agreed to replace what is there. */
void pf_chooser_show(GtkWindow *parent, const PfQuestion *question, PfChosenFunc chosen,
                     gpointer user_data);

/* @paths is NULL-terminated, and not empty. */
typedef void (*PfPathsFunc)(const char *const *paths, gpointer user_data);

/* The same for several pictures to read. */
void pf_chooser_show_pictures(GtkWindow *parent, PfPathsFunc chosen, gpointer user_data);

/* Returns the paths of the GFiles in @files, or NULL after telling the user that one has none. */
GStrv pf_chooser_local_paths(GtkWindow *parent, const GSList *files);

G_END_DECLS
