/* The sizes of a Llama network, from its config.json. */
#include "engine/nn/config.h"

#include "engine/nn/json.h"

/* Far above any real model, and low enough that no size overflows an int. */
enum {
    MAX_SIZE = 1 << 20
};

static int read_size(const cJSON *root, const char *key)
{
    return pf_json_count(pf_json_member(root, key), MAX_SIZE);
}

static gboolean is_width(int size)
{
    return size > 0 && size % PF_WIDTH_STEP == 0;
}

/* Returns the key whose value cannot be run, or NULL. */
static const char *check_variant(const cJSON *root)
{
    static const char *const unsupported[] = {"attention_bias", "mlp_bias", "rope_interleaved",
                                              "rope_scaling"};
    if (!pf_json_equals(pf_json_member(root, "model_type"), "llama"))
        return "model_type";
    if (!pf_json_equals(pf_json_member(root, "hidden_act"), "silu"))
        return "hidden_act";
    if (!cJSON_IsTrue(pf_json_member(root, "tie_word_embeddings")))
        return "tie_word_embeddings";
    for (guint i = 0; i < G_N_ELEMENTS(unsupported); i++) {
        const cJSON *value = pf_json_member(root, unsupported[i]);
        if (value && !cJSON_IsFalse(value) && !cJSON_IsNull(value))
            return unsupported[i];
    }
    return NULL;
}

/* Returns the key whose value cannot be run, or NULL. */
static const char *read_sizes(PfConfig *config, const cJSON *root)
{
    *config = (PfConfig){
        .n_layers = read_size(root, "num_hidden_layers"),
        .n_tokens = read_size(root, "vocab_size"),
        .width = read_size(root, "hidden_size"),
        .mlp_width = read_size(root, "intermediate_size"),
        .heads = {read_size(root, "num_attention_heads"), read_size(root, "num_key_value_heads")},
        .norm_epsilon = cJSON_GetNumberValue(pf_json_member(root, "rms_norm_eps")),
        .rope_theta = cJSON_GetNumberValue(pf_json_member(root, "rope_theta")),
    };
    PfHeads *heads = &config->heads;
    if (config->n_layers < 1)
        return "num_hidden_layers";
    if (config->n_tokens < 1)
        return "vocab_size";
    if (!is_width(config->width))
        return "hidden_size";
    if (!is_width(config->mlp_width))
        return "intermediate_size";
    if (heads->n_query < 1 || config->width % heads->n_query ||
        !is_width(config->width / heads->n_query))
        return "num_attention_heads";
    if (heads->n_key < 1 || heads->n_query % heads->n_key)
        return "num_key_value_heads";
    heads->size = config->width / heads->n_query;
    if (!(config->norm_epsilon > 0))
        return "rms_norm_eps";
    return config->rope_theta > 0 ? NULL : "rope_theta";
}

gboolean pf_config_load(PfConfig *config, const char *path, GError **error)
{
    g_autoptr(cJSON) root = pf_json_load(path, error);
    if (!root)
        return FALSE;
    const char *key = check_variant(root);
    if (!key)
        key = read_sizes(config, root);
    if (key)
        g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                    "%s: \"%s\" is missing or not supported; Planform runs SmolLM2 models", path,
                    key);
    return key == NULL;
}
