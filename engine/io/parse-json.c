/* Looks JSON over for what cJSON would exhaust memory on, misreport or cut, and then parses it. */
#include "engine/io/parse-json.h"

/* Each takes about 100 bytes, and can be written in two. */
#define MAX_VALUES 5000000

/* Returns where the string that opens at @at closes, or its first escaped NUL, or the text's end.
 */
static const char *skip_string(const char *at)
{
    for (at++; *at && *at != '"'; at++) {
        if (*at == '\\' && (!at[1] || strncmp(at, "\\u0000", 6) == 0))
            return at + !at[1];
        at += *at == '\\';
    }
    return at;
}

static gboolean survey(const char *text, gsize *n_values, GError **error)
{
    int depth = 0;
    ++*n_values;
    for (const char *at = text; *at; at += *at != '\0') {
        if (*at == '"' && *(at = skip_string(at)) == '\\')
            return pf_fail(error, PF_ERROR_FILE,
                           "a string holds \\u0000, which would cut it short; remove that");
        gboolean opens = *at == '[' || *at == '{';
        depth += opens - (*at == ']' || *at == '}');
        *n_values += opens || *at == ',';
        if (depth > CJSON_NESTING_LIMIT)
            return pf_fail(error, PF_ERROR_FILE, "the JSON is nested past the limit of %d levels",
                           CJSON_NESTING_LIMIT);
        if (*n_values > MAX_VALUES)
            return pf_fail(error, PF_ERROR_FILE, "the JSON has more than the limit of %d values",
                           MAX_VALUES);
    }
    return TRUE;
}

cJSON *pf_json_parse(const char *text, gsize length, gsize *n_values, GError **error)
{
    if (!g_utf8_validate_len(text, length, NULL)) {
        g_set_error_literal(error, PF_ERROR, PF_ERROR_FILE, "the JSON must be saved as UTF-8 text");
        return NULL;
    }
    if (!survey(text, n_values ? n_values : &(gsize){0}, error))
        return NULL;
    const char *end = text;
    cJSON *json = cJSON_ParseWithOpts(text, &end, TRUE);
    if (json)
        return json;
    int line = 1;
    for (const char *c = text; c < end; c++)
        line += *c == '\n';
    g_autofree char *place =
        strchr(text, '\n')
            ? g_strdup_printf("on line %d", line)
            : g_strdup_printf("near column %ld", g_utf8_strlen(text, end - text) + 1);
    g_set_error(error, PF_ERROR, PF_ERROR_FILE, "the JSON is broken or cut short %s", place);
    return NULL;
}
