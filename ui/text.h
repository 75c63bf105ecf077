/* Small helpers that several widgets share. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Shows plain @text, repairing invalid UTF-8, or hides the label when it is NULL or empty. */
void pf_label_show(GtkLabel *label, const char *text);

/* Returns one line for each of @items, with bullets if there are several. */
char *pf_text_list(const char *const *items);

void pf_widget_set_class(gpointer widget, const char *name, gboolean has);

/* Adds an item of plain @text, on one line and shortened. @target and @key may be NULL. */
void pf_menu_add(GMenu *menu, const char *text, const char *action, GVariant *target,
                 const char *key);

G_END_DECLS
