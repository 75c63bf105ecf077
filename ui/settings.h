/* The user's preferences, as stateful actions that menus can name. Each change is saved at once.
 *
 *   perspective, grid   booleans
 *   navigation          a preset of ui/navigation.c
 *   material            a row of ui/readout.c
 *   style               "system", "light" or "dark" */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The program's one group. Listen to its "action-state-changed". */
GActionGroup *pf_settings(void);

gboolean pf_settings_flag(const char *name);
/* Returns an interned string. */
const char *pf_settings_choice(const char *name);

/* Reads and writes Planform's key file called @name in @folder. One that is missing is empty. */
GKeyFile *pf_key_file_load(const char *folder, const char *name);
void pf_key_file_save(GKeyFile *file, const char *folder, const char *name);

G_END_DECLS
