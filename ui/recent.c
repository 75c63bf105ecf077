/* Plans go in the desktop's own list, and prompts in a key file. */
#include "ui/recent.h"

#include "ui/settings.h"
#include "ui/text.h"

#define MOST_PLANS 10
#define MOST_PROMPTS 20
#define APPLICATION "Planform"
#define PROMPTS_FILE "prompts.ini"

void pf_recent_add_plan(const char *path)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    GtkRecentData data = {
        .mime_type = "application/x-planform", .app_name = APPLICATION, .app_exec = "planform %f"};
    if (uri)
        gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}

static int compare_ages(gconstpointer a, gconstpointer b)
{
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

void pf_recent_list_plans(GMenu *menu)
{
    GList *items =
        g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), compare_ages);
    g_menu_remove_all(menu);
    int n = 0;
    for (GList *link = items; link && n < MOST_PLANS; link = link->next) {
        g_autofree char *path =
            g_filename_from_uri(gtk_recent_info_get_uri(link->data), NULL, NULL);
        /* The file chooser also records exports. */
        if (!path || !gtk_recent_info_has_application(link->data, APPLICATION) ||
            !g_str_has_suffix(path, ".plan"))
            continue;
        g_autofree char *name = g_filename_display_name(path);
        pf_menu_add(menu, name, "win.open-path", g_variant_new_bytestring(path), NULL);
        n++;
    }
    g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
    if (!n)
        g_menu_append(menu, "No Recent Plans", "win.none");
}

GStrv pf_recent_prompts(void)
{
    g_autoptr(GKeyFile) file = pf_key_file_load(g_get_user_state_dir(), PROMPTS_FILE);
    GStrv prompts = g_key_file_get_string_list(file, "History", "prompts", NULL, NULL);
    return prompts ? prompts : g_new0(char *, 1);
}

static void save_prompts(const char *const *prompts, gsize n)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string_list(file, "History", "prompts", prompts, n);
    pf_key_file_save(file, g_get_user_state_dir(), PROMPTS_FILE);
}

void pf_recent_add_prompt(const char *prompt)
{
    gboolean wanted;
    g_object_get(gtk_settings_get_default(), "gtk-recent-files-enabled", &wanted, NULL);
    if (!wanted)
        return;
    g_auto(GStrv) earlier = pf_recent_prompts();
    const char *kept[MOST_PROMPTS] = {prompt};
    gsize n = 1;
    for (char **other = earlier; *other && n < MOST_PROMPTS; other++)
        if (!g_str_equal(*other, prompt))
            kept[n++] = *other;
    save_prompts(kept, n);
}

void pf_recent_clear_prompts(void)
{
    save_prompts((const char *[]){NULL}, 0);
}
