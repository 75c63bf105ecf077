/* The plans and the prompts that the user had lately. Neither is kept if the desktop's file history
 * is turned off. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void pf_recent_add_plan(const char *path);
/* Fills @menu with items that give "win.open-path" a path. */
void pf_recent_list_plans(GMenu *menu);

void pf_recent_add_prompt(const char *prompt);
/* The newest first. Never NULL. */
GStrv pf_recent_prompts(void);
void pf_recent_clear_prompts(void);

G_END_DECLS
