/* Each layout of model against what transformers gives for the same tiny, seeded weights. */
#include "engine/nn/network.h"
#include "tests/nn/support.h"

#include <glib/gstdio.h>

enum {
    N_OUTPUTS = 2, /* as in tiny_models.py */
    MAX_WIDTH = 128
};

static void expect_near(const float *values, const cJSON *expected, double tolerance)
{
    for (const cJSON *value = expected->child; value; value = value->next, values++)
        g_assert_cmpfloat_with_epsilon(*values, value->valuedouble, tolerance);
}

static void check_layout(const cJSON *layout, PfNetworkOptions options, const char *device,
                         double tolerance)
{
    g_autofree char *folder = pf_test_write_tiny(layout, g_test_get_path());
    g_autoptr(GError) error = NULL;
    g_autoptr(PfNetwork) network = pf_network_load(folder, NULL, &options, &error);
    g_assert_no_error(error);
    g_assert_cmpint(pf_network_max_length(network), ==, 512);

    g_autoptr(GArray) tokens = pf_test_integers(pf_json_member(layout, "tokens"));
    gsize width = pf_network_width(network);
    g_autofree float *rows = g_malloc_n(tokens->len, width * sizeof(float));
    for (guint i = 0; i < tokens->len; i++)
        pf_network_embed(network, g_array_index(tokens, gint32, i), rows + i * width);
    float logits[N_OUTPUTS * MAX_WIDTH], states[N_OUTPUTS * MAX_WIDTH];
    g_autoptr(PfContext) context = pf_context_new(network, tokens->len);
    pf_context_feed_rows(context, rows, tokens->len, N_OUTPUTS, logits, states);
    expect_near(logits, pf_json_member(layout, "logits"), tolerance);
    expect_near(states, pf_json_member(layout, "states"), tolerance);
    g_assert_true(g_str_has_prefix(pf_network_device(network), device));
    g_assert_null(pf_network_notice(network));
}

static void test_layout(gconstpointer layout)
{
    check_layout(layout, (PfNetworkOptions){.unquantised = TRUE}, "CPU (", 5e-5);
    check_layout(layout, (PfNetworkOptions){.cpu_only = TRUE}, "CPU (", 0.06);
    check_layout(layout, (PfNetworkOptions){.gpu_module = PF_EMULATED_CUDA}, "emulated", 2e-4);
}

static void expect_refusal(const char *folder, const char *words)
{
    GError *error = NULL;
    g_assert_null(pf_network_load(folder, NULL, NULL, &error));
    pf_test_expect_error(&error, PF_ERROR_FILE, words);
}

static void test_variants(void)
{
    /* A member of config.json, its new value, and what the error then says. */
    static const char *const cases[][3] = {
        {"model_type", "\"qwen3_moe\"", "\"model_type\" is \"qwen3_moe\""},
        {"quantization_config", "{\"bits\": 4}", "not quantised"},
        {"use_sliding_window", "true", "use_sliding_window"},
        {"layer_types", "[\"full_attention\", \"sliding_attention\"]", "layer_types"},
        {"rope_scaling", "{\"type\": \"yarn\", \"rope_theta\": 1e6, \"factor\": 4}", "yarn"},
        {"rope_parameters", "{\"rope_type\": \"llama3\", \"rope_theta\": 1e6}", "rope_parameters"},
        {"partial_rotary_factor", "0.5", "partial_rotary_factor"},
        {"head_dim", "80", "head_dim"},
        {"head_dim", "64", "q_norm.weight is 1 by 128"},
        {"attention_bias", "true", "q_proj.bias"},
        {"num_hidden_layers", "3", "model.layers.2."},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(cJSON) layout = pf_test_layout("qwen3-sharded");
        cJSON *config = cJSON_GetObjectItem(layout, "config");
        cJSON_DeleteItemFromObject(config, cases[i][0]);
        cJSON_AddItemToObject(config, cases[i][0], cJSON_Parse(cases[i][1]));
        g_autofree char *folder = pf_test_write_tiny(layout, "variant");
        expect_refusal(folder, cases[i][2]);
    }
}

static void test_bad_shards(void)
{
    g_autoptr(cJSON) layout = pf_test_layout("llama3-sharded");
    g_autofree char *folder = pf_test_write_tiny(layout, "shards");
    GError *error = NULL;
    g_assert_null(pf_network_load(folder, NULL, &(PfNetworkOptions){.tokenizer_size = 25}, &error));
    pf_test_expect_error(&error, PF_ERROR_FILE, "knows 24 tokens");

    static const char *const indexes[] = {"{}", "{\"weight_map\": {\"a\": 1}}",
                                          "{\"weight_map\": {\"a\": \"../a.safetensors\"}}"};
    const char *index = "shards/model.safetensors.index.json";
    for (guint i = 0; i < G_N_ELEMENTS(indexes); i++) {
        g_free(pf_test_write(index, indexes[i], -1));
        expect_refusal(folder, "weight_map");
    }
    g_autofree char *path =
        pf_test_write(index, "{\"weight_map\": {\"a\": \"a.safetensors\"}}", -1);
    g_assert_null(pf_network_load(folder, NULL, NULL, &error));
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
    g_clear_error(&error);
    g_assert_no_errno(g_remove(path));
    expect_refusal(folder, "only as safetensors");
}

int main(int argc, char **argv)
{
    pf_test_init(&argc, &argv);
    g_unsetenv("PLANFORM_DEVICE");
    g_autoptr(cJSON) fixture = pf_test_fixture("layouts.json");
    for (cJSON *layout = pf_json_member(fixture, "layouts")->child; layout; layout = layout->next) {
        g_autofree char *path =
            g_strconcat("/layouts/", pf_json_member(layout, "name")->valuestring, NULL);
        g_test_add_data_func(path, layout, test_layout);
    }
    g_test_add_func("/layouts/variants", test_variants);
    g_test_add_func("/layouts/bad-shards", test_bad_shards);
    return pf_test_run();
}
