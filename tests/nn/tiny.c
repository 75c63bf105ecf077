/* Writing the tiny models that fixtures/layouts.json describes. */
#include "tests/nn/support.h"

/* As seeded() in tiny_models.py. */
static void append_tensor(GString *index, GString *data, const cJSON *shape)
{
    guint32 state = 0;
    for (const char *letter = shape->string; *letter; letter++)
        state = state * 31 + *letter;
    int n = 1;
    for (const cJSON *axis = shape->child; axis; axis = axis->next)
        n *= axis->valueint;
    gboolean is_gain = g_str_has_suffix(shape->string, "norm.weight");
    gsize begin = data->len;
    for (int i = 0; i < n; i++) {
        state = state * 1664525U + 1013904223U;
        float steps = (int)(state >> 25) - 64, value = is_gain ? 1 + steps / 128 : steps / 512;
        g_string_append_len(data, (const char *)&value + 2, 2);
    }
    g_autofree char *axes = cJSON_PrintUnformatted(shape);
    g_string_append_printf(index,
                           ",\"%s\":{\"dtype\":\"BF16\",\"shape\":%s,\"data_offsets\":[%zu,%zu]}",
                           shape->string, axes, begin, data->len);
}

static void write_json(const char *folder, const char *name, const cJSON *value)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = cJSON_Print(value);
    g_free(pf_test_write(path, text, -1));
}

cJSON *pf_test_layout(const char *name)
{
    g_autoptr(cJSON) fixture = pf_test_fixture("layouts.json");
    const cJSON *layout = pf_json_member(fixture, "layouts")->child;
    while (!pf_json_equals(pf_json_member(layout, "name"), name))
        layout = layout->next;
    return cJSON_Duplicate(layout, TRUE);
}

char *pf_test_write_tiny(const cJSON *layout, const char *folder)
{
    write_json(folder, "config.json", pf_json_member(layout, "config"));
    g_autoptr(cJSON) shard_index = cJSON_CreateObject();
    cJSON *map = cJSON_AddObjectToObject(shard_index, "weight_map");
    const cJSON *files = pf_json_member(layout, "files");
    for (const cJSON *file = files->child; file; file = file->next) {
        g_autoptr(GString) index = g_string_new("{\"__metadata__\":{\"format\":\"pt\"}");
        g_autoptr(GString) data = g_string_new(NULL);
        for (const cJSON *shape = file->child; shape; shape = shape->next) {
            append_tensor(index, data, shape);
            cJSON_AddStringToObject(map, shape->string, file->string);
        }
        g_string_append_c(index, '}');
        g_autofree char *path = g_build_filename(folder, file->string, NULL);
        g_free(pf_test_write_safetensors(path, index->str, data->str, data->len));
    }
    if (cJSON_GetArraySize(files) > 1)
        write_json(folder, "model.safetensors.index.json", shard_index);
    return pf_test_path(folder);
}

GArray *pf_test_integers(const cJSON *list)
{
    GArray *integers = g_array_new(FALSE, FALSE, sizeof(gint32));
    for (const cJSON *item = list->child; item; item = item->next)
        g_array_append_val(integers, item->valueint);
    return integers;
}
