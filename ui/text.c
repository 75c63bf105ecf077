/* Labels and measures as text. Numbers use a point in every locale, as plans do. */
#include "ui/text.h"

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

static void append_number(GString *text, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.6g", value));
}

char *pf_text_size(const PfMeasures *measures)
{
    GString *text = g_string_new(NULL);
    for (int axis = 0; axis < 3; axis++) {
        append_number(text, measures->size[axis]);
        g_string_append(text, axis < 2 ? " × " : " mm");
    }
    return g_string_free(text, FALSE);
}

char *pf_text_volume(const PfMeasures *measures)
{
    static const struct {
        double cubic_mm;
        const char *name;
    } units[] = {{1e9, " m³"}, {1e3, " cm³"}, {1, " mm³"}};

    guint unit = 0;
    while (unit + 1 < G_N_ELEMENTS(units) && measures->volume < units[unit].cubic_mm)
        unit++;
    GString *text = g_string_new(NULL);
    append_number(text, measures->volume / units[unit].cubic_mm);
    g_string_append(text, units[unit].name);
    return g_string_free(text, FALSE);
}
