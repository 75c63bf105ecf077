/* Finds on the screen what a user would look for. Only mapped widgets are found. */
#pragma once

#include <gtk/gtk.h>

/* Each returns the first match under @root, or NULL. */
GtkWidget *find_type(gpointer root, GType type);
/* A label, or a button, that contains @text. */
GtkWidget *find_label(gpointer root, const char *text);
GtkWidget *find_button(gpointer root, const char *text);
/* The row of the parameter called @name, and the field in it. */
GtkWidget *find_row(gpointer root, const char *name);
GtkWidget *find_field(gpointer root, const char *name);

/* Returns an open window of @type, or NULL. */
GtkWidget *find_window(GType type);
