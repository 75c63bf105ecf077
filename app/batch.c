/* Reads a file of prompts, and generates a part for each. */
#include "app/batch.h"

#include "engine/io/file.h"
#include "engine/io/parse-json.h"

#include <errno.h>
#include <glib/gstdio.h>

#define MAX_BATCH_BYTES (256 << 20)
#define MAX_ID_BYTES 200

static void row_clear(gpointer data)
{
    PfRow *row = data;
    cJSON_Delete(row->json);
    g_free(row->id);
}

static gboolean read_row(const char *line, gboolean need_prompt, GHashTable *ids, gsize *n_values,
                         PfRow *row, GError **error)
{
    row->json = pf_json_parse(line, strlen(line), n_values, error);
    if (!row->json) {
        g_prefix_error(error, "expected one JSON object on the line, but ");
        return FALSE;
    }
    if (!cJSON_IsObject(row->json))
        return pf_fail(error, PF_ERROR_FILE, "expected one JSON object on the line");
    const cJSON *id = cJSON_GetObjectItem(row->json, "id");
    row->prompt = cJSON_GetStringValue(cJSON_GetObjectItem(row->json, "prompt"));
    row->id = cJSON_IsNumber(id) ? g_strdup_printf("%.15g", id->valuedouble)
                                 : g_strdup(cJSON_GetStringValue(id));
    if (!row->id || (need_prompt && !row->prompt))
        return pf_fail(error, PF_ERROR_FILE, "a row needs an “id”%s",
                       need_prompt ? " and a “prompt”" : "");
    if (!*row->id || strchr(row->id, '/') || strlen(row->id) > MAX_ID_BYTES)
        return pf_fail(error, PF_ERROR_FILE,
                       "the id names files, so it must have 1 to %d bytes and no “/”",
                       MAX_ID_BYTES);
    return g_hash_table_add(ids, row->id) ||
           pf_fail(error, PF_ERROR_FILE, "an earlier row has the id “%s”", row->id);
}

GArray *pf_batch_read(const char *path, gboolean need_prompts, GError **error)
{
    g_auto(GStrv) lines = pf_file_read_lines(path, MAX_BATCH_BYTES, error);
    if (!lines) {
        pf_cli_name_file(error, path);
        return NULL;
    }
    gsize n_values = 0;
    g_autoptr(GArray) rows = g_array_new(FALSE, TRUE, sizeof(PfRow));
    g_array_set_clear_func(rows, row_clear);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; lines[i]; i++) {
        if (!lines[i][strspn(lines[i], " \t")])
            continue;
        g_array_append_vals(rows, &(PfRow){.line = i + 1}, 1);
        if (!read_row(lines[i], need_prompts, ids, &n_values,
                      &g_array_index(rows, PfRow, rows->len - 1), error)) {
            g_prefix_error(error, "%s, line %d: ", path, i + 1);
            return NULL;
        }
    }
    if (!rows->len)
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s has no rows", path);
    return rows->len ? g_steal_pointer(&rows) : NULL;
}

static PfReport run_row(PfGenerator *generator, const PfRow *row, const char *out_dir,
                        PfPart **part)
{
    gint64 started = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    *part = pf_generate(generator, row->prompt, NULL, &error);
    g_auto(GStrv) outputs = g_new0(char *, 3);
    if (out_dir) {
        outputs[0] = g_strdup_printf("%s/%s.plan", out_dir, row->id);
        outputs[1] = g_strdup_printf("%s/%s.step", out_dir, row->id);
    }
    return pf_report_new(*part, error, &(PfOutputs){outputs}, started);
}

PfGenerator *pf_cli_load_generator(const char *model, GError **error)
{
    PfGenerator *generator =
        pf_generator_new(model, &(PfGenerateOptions){.progress = pf_cli_progress}, error);
    if (generator && pf_generator_notice(generator)) {
        pf_cli_progress_end();
        g_printerr("%s\n", pf_generator_notice(generator));
    }
    return generator;
}

gboolean pf_batch_make_folder(const char *out_dir, GError **error)
{
    return g_mkdir_with_parents(out_dir, 0777) == 0 ||
           pf_fail(error, PF_ERROR_FILE, "cannot make the folder “%s”: %s. Choose another.",
                   out_dir, g_strerror(errno));
}

gboolean pf_batch_run(const GArray *rows, const char *model_dir, const char *out_dir,
                      PfRowFunc *each, gpointer user_data, GError **error)
{
    if (out_dir && !pf_batch_make_folder(out_dir, error))
        return FALSE;
    g_autoptr(PfGenerator) generator = pf_cli_load_generator(model_dir, error);
    if (!generator)
        return FALSE;
    g_autofree char *report_path = out_dir ? g_build_filename(out_dir, "report.jsonl", NULL) : NULL;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++) {
        const PfRow *row = &g_array_index(rows, PfRow, i);
        g_autoptr(PfPart) part = NULL;
        g_auto(PfReport) report = run_row(generator, row, out_dir, &part);
        g_autoptr(cJSON) json = pf_report_to_json(&report, row->id);
        each(row, part, &report, json, user_data);
        pf_cli_append_json(lines, json);
        /* After every row, so that an interrupted run has its report. */
        if (report_path && !pf_file_write(report_path, lines->str, lines->len, error))
            return FALSE;
    }
    return TRUE;
}
