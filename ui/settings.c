/* Keeps the actions' states in a key file. */
#include "ui/settings.h"

#define FILE_NAME "window.ini"
#define GROUP "Window"

static const GActionEntry entries[] = {
    {"perspective", .state = "false"},
    {"grid", .state = "true"},
    {"navigation", .parameter_type = "s", .state = "'planform'"},
    {"material", .parameter_type = "s", .state = "'aluminium'"},
    {"style", .parameter_type = "s", .state = "'system'"},
};

GKeyFile *pf_key_file_load(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, "planform", name, NULL);
    GKeyFile *file = g_key_file_new();
    g_key_file_load_from_file(file, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
    return file;
}

void pf_key_file_save(GKeyFile *file, const char *folder, const char *name)
{
    g_autofree char *parent = g_build_filename(folder, "planform", NULL);
    g_autofree char *path = g_build_filename(parent, name, NULL);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(parent, 0700);
    /* Waiting for the disk would stall the window, and little is lost with this file. */
    if (!g_file_set_contents_full(
            path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
            0600, &error))
        g_warning("%s", error->message);
}

/* The file is read again, since another window may have changed other keys. */
static void on_state_changed(GActionGroup *group, const char *name, GVariant *state)
{
    g_autoptr(GKeyFile) file = pf_key_file_load(g_get_user_config_dir(), FILE_NAME);
    g_autofree char *text = g_variant_print(state, FALSE);
    g_key_file_set_value(file, GROUP, name, text);
    pf_key_file_save(file, g_get_user_config_dir(), FILE_NAME);
}

GActionGroup *pf_settings(void)
{
    static GActionGroup *group;
    if (group)
        return group;
    group = G_ACTION_GROUP(g_simple_action_group_new());
    g_action_map_add_action_entries(G_ACTION_MAP(group), entries, G_N_ELEMENTS(entries), NULL);
    g_autoptr(GKeyFile) file = pf_key_file_load(g_get_user_config_dir(), FILE_NAME);
    for (gsize i = 0; i < G_N_ELEMENTS(entries); i++) {
        const GVariantType *type = g_action_group_get_action_state_type(group, entries[i].name);
        g_autofree char *text = g_key_file_get_value(file, GROUP, entries[i].name, NULL);
        g_autoptr(GVariant) state = text ? g_variant_parse(type, text, NULL, NULL, NULL) : NULL;
        if (state)
            g_action_group_change_action_state(group, entries[i].name, state);
    }
    g_signal_connect(group, "action-state-changed", G_CALLBACK(on_state_changed), NULL);
    return group;
}

gboolean pf_settings_flag(const char *name)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(pf_settings(), name);
    return g_variant_get_boolean(state);
}

const char *pf_settings_choice(const char *name)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(pf_settings(), name);
    return g_intern_string(g_variant_get_string(state, NULL));
}
