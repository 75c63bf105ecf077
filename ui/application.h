/* The way into the desktop program. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Opens the window, on the plan or the pictures at @paths if there are any, and returns the exit
 * status once it is closed. @model_dir is as for pf_generator_new(). Both may be NULL. */
int pf_ui_run(const char *const *paths, const char *model_dir);

/* The application that pf_ui_run() runs, for a caller with a main loop of its own. Each activation
 * opens a window. */
GApplication *pf_application_new(const char *const *paths, const char *model_dir);

G_END_DECLS
