/* Reading the JSON that comes with a model. */
#include "engine/nn/json.h"

#include <math.h>

cJSON *pf_json_load(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    /* A device or a pipe may never end. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s is not an ordinary file", path);
        return NULL;
    }
    if (!g_file_get_contents(path, &text, &length, error))
        return NULL;

    g_autoptr(cJSON) root = cJSON_ParseWithLength(text, length);
    if (!cJSON_IsObject(root)) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s is cut short, or is not a JSON object",
                    path);
        return NULL;
    }
    return g_steal_pointer(&root);
}

const cJSON *pf_json_member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

gboolean pf_json_equals(const cJSON *value, const char *text)
{
    return g_strcmp0(cJSON_GetStringValue(value), text) == 0;
}

gint64 pf_json_count(const cJSON *value, gint64 limit)
{
    double number = cJSON_GetNumberValue(value);
    return number >= 0 && number <= (double)limit && number == floor(number) ? (gint64)number : -1;
}

gboolean pf_json_refuse(const char *path, const cJSON *root, const char *key, const char *taken,
                        GError **error)
{
    const cJSON *value = pf_json_member(root, key);
    g_autofree char *text = value ? cJSON_PrintUnformatted(value) : NULL;
    g_autofree char *valid = g_utf8_make_valid(text ? text : "missing", -1);
    return pf_fail(error, PF_ERROR_FILE,
                   "%s: \"%s\" is %s, which Planform cannot run. It takes %s.", path, key, valid,
                   taken);
}
