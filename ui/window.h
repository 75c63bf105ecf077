/* The main window, which shows one document. */
#pragma once

#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_WINDOW (pf_window_get_type())
G_DECLARE_FINAL_TYPE(PfWindow, pf_window, PF, WINDOW, AdwApplicationWindow)

/* @model_dir is as for pf_generator_new(). */
PfWindow *pf_window_new(GtkApplication *application, const char *model_dir);

/* Opens a plan in place of what is there, or tells the user why not. */
void pf_window_open(PfWindow *self, const char *path);

/* Takes files as a drop does: one plan to open, or pictures of a part. @paths is not empty. */
void pf_window_take_files(PfWindow *self, const char *const *paths);

/* Asks about work that a crash left unsaved, if there is any. */
void pf_window_offer_recovery(PfWindow *self);

/* Both are owned by the window. */
PfDocument *pf_window_document(PfWindow *self);
PfSelection *pf_window_selection(PfWindow *self);

G_END_DECLS
