/* Puts plain text into labels and menus. */
#include "ui/text.h"

#define MENU_CHARACTERS 64

void pf_label_show(GtkLabel *label, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    if (!g_str_equal(valid, gtk_label_get_text(label)))
        gtk_label_set_text(label, valid);
    gtk_widget_set_visible(GTK_WIDGET(label), valid[0] != '\0');
}

char *pf_text_list(const char *const *items)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; items[i]; i++)
        g_string_append_printf(text, "%s%s%s", i > 0 ? "\n" : "", items[1] ? "• " : "", items[i]);
    return g_string_free(text, FALSE);
}

void pf_widget_set_class(gpointer widget, const char *name, gboolean has)
{
    (has ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, name);
}

void pf_menu_add(GMenu *menu, const char *text, const char *action, GVariant *target,
                 const char *key)
{
    glong length = g_utf8_strlen(text, -1);
    g_autoptr(GString) label = g_string_new(text);
    if (length > MENU_CHARACTERS) {
        gssize from = g_utf8_offset_to_pointer(text, MENU_CHARACTERS / 2) - text,
               to = g_utf8_offset_to_pointer(text, length - MENU_CHARACTERS / 2) - text;
        g_string_insert(g_string_erase(label, from, to - from), from, "…");
    }
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(g_strdelimit(label->str, "\r\n", ' '), NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    if (key)
        g_menu_item_set_attribute(item, "accel", "s", key);
    g_menu_append_item(menu, item);
}
