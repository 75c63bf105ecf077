/* Searches of the widget tree. */
#include "tests/ui/widgets.h"

#include "ui/parameter-row.h"

#include <string.h>

typedef gboolean (*Match)(GtkWidget *widget, gconstpointer wanted);

static GtkWidget *find(GtkWidget *widget, Match match, gconstpointer wanted)
{
    if (!widget || !gtk_widget_get_mapped(widget))
        return NULL;
    GtkWidget *found = match(widget, wanted) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find(child, match, wanted);
    return found;
}

static gboolean is_type(GtkWidget *widget, gconstpointer type)
{
    return g_type_is_a(G_OBJECT_TYPE(widget), *(const GType *)type);
}

static gboolean is_label(GtkWidget *widget, gconstpointer text)
{
    return GTK_IS_LABEL(widget) && strstr(gtk_label_get_text(GTK_LABEL(widget)), text);
}

static gboolean is_button(GtkWidget *widget, gconstpointer text)
{
    return GTK_IS_BUTTON(widget) && find_label(widget, text);
}

static gboolean is_row(GtkWidget *widget, gconstpointer name)
{
    return PF_IS_PARAMETER_ROW(widget) &&
           g_str_equal(pf_parameter_row_name(PF_PARAMETER_ROW(widget)), name);
}

GtkWidget *find_type(gpointer root, GType type)
{
    return find(root, is_type, &type);
}

GtkWidget *find_label(gpointer root, const char *text)
{
    return find(root, is_label, text);
}

GtkWidget *find_button(gpointer root, const char *text)
{
    return find(root, is_button, text);
}

GtkWidget *find_row(gpointer root, const char *name)
{
    return find(root, is_row, name);
}

GtkWidget *find_field(gpointer root, const char *name)
{
    return find_type(find_row(root, name), GTK_TYPE_ENTRY);
}

GtkWidget *find_window(GType type)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (GList *link = windows; link; link = link->next)
        if (gtk_widget_get_mapped(link->data) && is_type(link->data, &type))
            return link->data;
    return NULL;
}
