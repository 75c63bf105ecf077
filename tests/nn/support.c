/* Files that the network tests share: the backbone, fixtures, and ones made for the occasion. */
#include "tests/nn/support.h"

#include "engine/nn/hub.h"

#include <glib/gstdio.h>

enum {
    N_LAYERS = 32,
    N_TOKENS = 49152,
    WIDTH = 960,
    KEY_WIDTH = 320,
    MLP_WIDTH = 2560
};

static char *scratch;

void pf_test_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    /* Desktop modules warn when there is no session bus, and in a test a warning is fatal. */
    g_setenv("GIO_USE_VFS", "local", TRUE);
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
    scratch = g_dir_make_tmp("planform-nn-XXXXXX", NULL);
    g_assert_nonnull(scratch);
}

static void remove_tree(const char *path)
{
    g_autoptr(GDir) dir =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_assert_no_errno(g_remove(path));
}

int pf_test_run(void)
{
    int status = g_test_run();
    remove_tree(scratch);
    return status;
}

char *pf_test_backbone(void)
{
    g_autoptr(GError) error = NULL;
    char *folder = pf_hub_fetch_backbone(NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    return folder;
}

char *pf_test_path(const char *name)
{
    return g_build_filename(scratch, name, NULL);
}

char *pf_test_write(const char *name, const void *data, gssize size)
{
    char *path = pf_test_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_assert_true(g_file_set_contents(path, data, size, NULL));
    return path;
}

char *pf_test_write_safetensors(const char *name, const char *index, const void *data, gsize size)
{
    guint64 length = strlen(index);
    g_autoptr(GString) file = g_string_new_len((const char *)&length, sizeof length);
    g_string_append(file, index);
    g_string_append_len(file, data, size);
    return pf_test_write(name, file->str, file->len);
}

/* Float16 values of either sign, from 1/128 to 1/32, from a linear congruential generator. */
static void append_factor(GString *index, GString *data, const char *name, int n_rows,
                          int n_columns, guint32 *state)
{
    gsize begin = data->len;
    for (int i = 0; i < n_rows * n_columns; i++) {
        *state = *state * 1664525U + 1013904223U;
        guint16 half = (*state >> 16 & 0x87ff) | 0x2000;
        g_string_append_len(data, (const char *)&half, sizeof half);
    }
    g_string_append_printf(
        index, "\"%s\":{\"dtype\":\"F16\",\"shape\":[%d,%d],\"data_offsets\":[%zu,%zu]},", name,
        n_rows, n_columns, begin, data->len);
}

char *pf_test_write_adapter(int rank, int token_step)
{
    static const struct {
        const char *name;
        int out, in;
    } projections[] = {
        {"self_attn.q_proj", WIDTH, WIDTH},     {"self_attn.k_proj", KEY_WIDTH, WIDTH},
        {"self_attn.v_proj", KEY_WIDTH, WIDTH}, {"self_attn.o_proj", WIDTH, WIDTH},
        {"mlp.gate_proj", MLP_WIDTH, WIDTH},    {"mlp.up_proj", MLP_WIDTH, WIDTH},
        {"mlp.down_proj", WIDTH, MLP_WIDTH},
    };
    g_autoptr(GString) index = g_string_new("{");
    g_autoptr(GString) data = g_string_new(NULL);
    guint32 state = 1;
    for (int layer = 0; layer < N_LAYERS; layer++) {
        for (guint i = 0; i < G_N_ELEMENTS(projections); i++) {
            const char *name = projections[i].name;
            g_autofree char *a = g_strdup_printf("model.layers.%d.%s.lora_a", layer, name);
            g_autofree char *b = g_strdup_printf("model.layers.%d.%s.lora_b", layer, name);
            append_factor(index, data, a, rank, projections[i].in, &state);
            append_factor(index, data, b, projections[i].out, rank, &state);
        }
    }
    gsize begin = data->len;
    for (gint32 id = 0; id < N_TOKENS; id += token_step)
        g_string_append_len(data, (const char *)&id, sizeof id);
    g_string_append_printf(
        index, "\"vocabulary\":{\"dtype\":\"I32\",\"shape\":[%zu],\"data_offsets\":[%zu,%zu]}}",
        (data->len - begin) / sizeof(gint32), begin, data->len);
    return pf_test_write_safetensors("adapter.safetensors", index->str, data->str, data->len);
}

cJSON *pf_test_fixture(const char *name)
{
    g_autofree char *path = g_build_filename(PF_SOURCE_DIR, "tests", "nn", "fixtures", name, NULL);
    g_autoptr(GError) error = NULL;
    cJSON *fixture = pf_json_load(path, &error);
    g_assert_no_error(error);
    return fixture;
}

void pf_test_expect_error(GError **error, PfErrorCode code, const char *words)
{
    g_assert_error(*error, PF_ERROR, (int)code);
    if (!strstr((*error)->message, words))
        g_error("\"%s\" does not say \"%s\"", (*error)->message, words);
    g_clear_error(error);
}
