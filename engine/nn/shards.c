/* The files that hold a model's weights: one, or the several that an index names. */
#include "engine/nn/shards.h"

#include "engine/nn/json.h"

/* The index may come from a server, and what it names is written as well as read. */
static gboolean is_shard_name(const char *name)
{
    return name && g_regex_match_simple("^\\w[\\w.-]*\\.safetensors\\z", name, G_REGEX_RAW, 0);
}

static GStrv read_index(const char *path, GError **error)
{
    g_autoptr(cJSON) root = pf_json_load(path, error);
    if (!root)
        return NULL;
    const cJSON *map = pf_json_member(root, "weight_map");
    const cJSON *entry = cJSON_IsObject(map) ? map->child : NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (; entry && is_shard_name(cJSON_GetStringValue(entry)); entry = entry->next) {
        if (!g_ptr_array_find_with_equal_func(names, entry->valuestring, g_str_equal, NULL))
            g_ptr_array_add(names, g_strdup(entry->valuestring));
    }
    if (!entry && names->len > 0)
        return (GStrv)g_ptr_array_steal(names, NULL);
    g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                "%s: \"weight_map\" must name safetensors files in the same folder", path);
    return NULL;
}

GStrv pf_shards_list(const char *folder, GError **error)
{
    g_autofree char *single = g_build_filename(folder, PF_WEIGHTS_FILE, NULL);
    g_autofree char *index = g_build_filename(folder, PF_SHARD_INDEX_FILE, NULL);
    if (g_file_test(single, G_FILE_TEST_EXISTS))
        return g_strdupv((char *[]){PF_WEIGHTS_FILE, NULL});
    if (g_file_test(index, G_FILE_TEST_EXISTS))
        return read_index(index, error);
    g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                "%s has neither " PF_WEIGHTS_FILE " nor " PF_SHARD_INDEX_FILE
                ". Planform reads weights only as safetensors.",
                folder);
    return NULL;
}
