/* Model files that are damaged or belong to something else give errors that say so. */
#include "engine/nn/network.h"
#include "engine/nn/safetensors.h"
#include "tests/nn/support.h"

#include <math.h>

#define TENSOR(name, dtype, shape, offsets) \
    "\"" name "\":{\"dtype\":\"" dtype "\",\"shape\":[" shape "],\"data_offsets\":[" offsets "]}"

static void test_halves(void)
{
    const guint16 halves[] = {0x3c00, 0xc100, 0x0001, 0x7bff, 0xfc00, 0x3fc0, 0xc120};
    g_autofree char *path = pf_test_write_safetensors(
        "halves", "{" TENSOR("f", "F16", "5", "0,10") "," TENSOR("b", "BF16", "2,1", "10,14") "}",
        halves, sizeof halves);
    g_autoptr(PfSafetensors) file = pf_safetensors_open(path, NULL);
    const float expected[] = {1, -2.5f, 0x1p-24f, 65504, -INFINITY, 1.5f, -10};
    float values[G_N_ELEMENTS(expected)];
    pf_tensor_read(pf_safetensors_floats(file, "f", 1, 5, NULL), 0, 1, values);
    pf_tensor_read(pf_safetensors_floats(file, "b", PF_ANY_SIZE, 1, NULL), 0, 2, values + 5);
    for (guint i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpfloat(values[i], ==, expected[i]);

    GError *error = NULL;
    g_assert_null(pf_safetensors_floats(file, "b", 1, 2, &error));
    pf_test_expect_error(&error, PF_ERROR_FILE, "is 2 by 1 where this model needs 1 by 2");
    g_assert_null(pf_safetensors_integers(file, "f", &error));
    pf_test_expect_error(&error, PF_ERROR_FILE, "no integers");
}

static void test_bad_index(void)
{
    static const char *const cases[][2] = {
        {"[]", "not a safetensors file"},
        {"{\"t\": 1}", "not of type"},
        {"{" TENSOR("t", "F64", "1", "0,8") "}", "not of type"},
        {"{" TENSOR("t", "F32", "-2", "0,8") "}", "shape"},
        {"{" TENSOR("t", "F32", "1e9,1e9,1e9", "0,8") "}", "shape"},
        {"{" TENSOR("t", "F32", "3", "0,8") "}", "does not match"},
        {"{" TENSOR("t", "F32", "2", "8,0") "}", "offsets"},
        {"{" TENSOR("t", "F32", "2", "0") "}", "offsets"},
        {"{" TENSOR("t", "F32", "2", "4,12") "}", "cut short"},
        {"{" TENSOR("t", "F32", "1", "0,4") "," TENSOR("t", "F32", "1", "4,8") "}", "twice"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = pf_test_write_safetensors("bad", cases[i][0], "12345678", 8);
        GError *error = NULL;
        g_assert_null(pf_safetensors_open(path, &error));
        pf_test_expect_error(&error, PF_ERROR_FILE, cases[i][1]);
    }
}

static void test_truncated(void)
{
    g_autofree char *whole =
        pf_test_write_safetensors("whole", "{" TENSOR("t", "F32", "2", "0,8") "}", "12345678", 8);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(whole, &bytes, &size, NULL));
    for (gsize length = 0; length < size; length++) {
        g_autofree char *path = pf_test_write("cut", bytes, length);
        GError *error = NULL;
        g_assert_null(pf_safetensors_open(path, &error));
        pf_test_expect_error(&error, PF_ERROR_FILE, "cut short");
    }
}

static void test_bad_model(void)
{
    /* A change to the backbone's config.json, and what the error then says. */
    static const char *const cases[][3] = {
        {"\"llama\"", "\"gpt2\"", "model_type"},
        {"\"silu\"", "\"gelu\"", "hidden_act"},
        {"960", "950", "hidden_size"},
        {": 15", ": 0", "num_attention_heads"},
        {": 5,", ": 4,", "num_key_value_heads"},
        {"rope_theta", "theta", "rope_theta"},
        {"960", "960", "model.embed_tokens.weight"},
    };
    g_autofree char *backbone = pf_test_backbone();
    g_autofree char *original_path = g_build_filename(backbone, "config.json", NULL);
    g_autofree char *original = NULL;
    g_assert_true(g_file_get_contents(original_path, &original, NULL, NULL));
    g_autofree char *folder = pf_test_path("model");
    g_free(pf_test_write_safetensors("model/model.safetensors", "{}", "", 0));
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) config = g_string_new(original);
        g_assert_cmpuint(g_string_replace(config, cases[i][0], cases[i][1], 1), ==, 1);
        g_free(pf_test_write("model/config.json", config->str, -1));
        GError *error = NULL;
        g_assert_null(pf_network_load(folder, NULL, NULL, &error));
        pf_test_expect_error(&error, PF_ERROR_FILE, cases[i][2]);
    }
}

static void test_bad_adapter(void)
{
    static const struct {
        gint32 vocabulary[2];
        const char *words;
    } cases[] = {
        {{5, 5}, "ascending"},
        {{-1, 5}, "ascending"},
        {{5, 49152}, "below 49152"},
        {{5, 6}, "q_proj.lora_a is 1 by 2 where this model needs 1 by 960"},
    };
    const char *index = "{" TENSOR("vocabulary", "I32", "2", "0,8") "," TENSOR(
        "model.layers.0.self_attn.q_proj.lora_a", "F32", "1,2", "0,8") "}";
    g_autofree char *folder = pf_test_backbone();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = pf_test_write_safetensors("adapter", index, cases[i].vocabulary,
                                                          sizeof cases[i].vocabulary);
        GError *error = NULL;
        g_assert_null(pf_network_load(folder, path, NULL, &error));
        pf_test_expect_error(&error, PF_ERROR_FILE, cases[i].words);
    }
}

int main(int argc, char **argv)
{
    pf_test_init(&argc, &argv);
    g_test_add_func("/files/halves", test_halves);
    g_test_add_func("/files/bad-index", test_bad_index);
    g_test_add_func("/files/truncated", test_truncated);
    g_test_add_func("/files/bad-model", test_bad_model);
    g_test_add_func("/files/bad-adapter", test_bad_adapter);
    return pf_test_run();
}
