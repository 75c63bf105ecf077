/* Reading config.json. Each step returns the key whose value cannot be run, or NULL. */
#include "engine/nn/config.h"

#include "engine/nn/json.h"

/* Far above any real model, and low enough that no size overflows an int. */
enum {
    MAX_SIZE = 1 << 20,
    MAX_LENGTH = 1 << 30
};

static const struct {
    const char *model_type;
    gboolean qkv_bias, head_norms;
    int head_size; /* without head_dim; 0 shares out the width */
} families[] = {
    {"llama"},
    {"qwen2", .qkv_bias = TRUE},
    {"qwen3", .head_norms = TRUE, .head_size = 128},
};

static gboolean is_set(const cJSON *object, const char *key)
{
    const cJSON *value = pf_json_member(object, key);
    return value && !cJSON_IsFalse(value) && !cJSON_IsNull(value);
}

static int read_size(const cJSON *root, const char *key, int otherwise)
{
    return is_set(root, key) ? pf_json_count(pf_json_member(root, key), MAX_SIZE) : otherwise;
}

/* Not a number if it is missing. */
static double read_number(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(pf_json_member(object, key));
}

static gboolean is_width(int size)
{
    return size > 0 && size % PF_WIDTH_STEP == 0;
}

static const char *check_variant(const cJSON *root)
{
    static const char *const unsupported[] = {"quantization_config", "rope_interleaved",
                                              "use_sliding_window"};
    if (!pf_json_equals(pf_json_member(root, "hidden_act"), "silu"))
        return "hidden_act";
    for (guint i = 0; i < G_N_ELEMENTS(unsupported); i++) {
        if (is_set(root, unsupported[i]))
            return unsupported[i];
    }
    const cJSON *types = pf_json_member(root, "layer_types");
    for (const cJSON *type = types ? types->child : NULL; type; type = type->next) {
        if (!pf_json_equals(type, "full_attention"))
            return "layer_types";
    }
    return NULL;
}

static const char *read_family(PfConfig *config, const cJSON *root)
{
    for (guint i = 0; i < G_N_ELEMENTS(families); i++) {
        if (!pf_json_equals(pf_json_member(root, "model_type"), families[i].model_type))
            continue;
        *config = (PfConfig){
            .shape.heads.size = read_size(root, "head_dim", families[i].head_size),
            .tied_head = is_set(root, "tie_word_embeddings"),
            .head_norms = families[i].head_norms,
            .qkv_bias = families[i].qkv_bias || is_set(root, "attention_bias"),
            .output_bias = !families[i].qkv_bias && is_set(root, "attention_bias"),
            .mlp_bias = is_set(root, "mlp_bias"),
        };
        return check_variant(root);
    }
    return "model_type";
}

static const char *read_sizes(PfConfig *config, const cJSON *root)
{
    PfLlamaShape *shape = &config->shape;
    shape->n_layers = read_size(root, "num_hidden_layers", 0);
    shape->width = read_size(root, "hidden_size", 0);
    shape->mlp_width = read_size(root, "intermediate_size", 0);
    shape->norm_epsilon = read_number(root, "rms_norm_eps");
    config->n_tokens = read_size(root, "vocab_size", 0);
    config->max_length = pf_json_count(pf_json_member(root, "max_position_embeddings"), MAX_LENGTH);
    if (shape->n_layers < 1)
        return "num_hidden_layers";
    if (!is_width(shape->width))
        return "hidden_size";
    if (!is_width(shape->mlp_width))
        return "intermediate_size";
    if (!(shape->norm_epsilon > 0))
        return "rms_norm_eps";
    if (config->n_tokens < 1)
        return "vocab_size";
    return config->max_length < 1 ? "max_position_embeddings" : NULL;
}

static const char *read_heads(PfHeads *heads, int width, const cJSON *root)
{
    heads->n_query = read_size(root, "num_attention_heads", 0);
    heads->n_key = read_size(root, "num_key_value_heads", heads->n_query);
    if (heads->n_query < 1 || heads->n_query > MAX_SIZE / PF_MAX_HEAD_SIZE)
        return "num_attention_heads";
    if (heads->n_key < 1 || heads->n_query % heads->n_key)
        return "num_key_value_heads";
    if (heads->size == 0)
        heads->size = width / heads->n_query;
    if (!is_width(heads->size) || heads->size > PF_MAX_HEAD_SIZE)
        return is_set(root, "head_dim") ? "head_dim" : "num_attention_heads";
    return NULL;
}

/* Transformers 5 writes in rope_parameters what 4 wrote in rope_scaling and rope_theta. */
static const char *read_rope(PfRope *rope, const cJSON *root)
{
    const char *key = is_set(root, "rope_scaling") ? "rope_scaling" : "rope_parameters";
    const cJSON *group = pf_json_member(root, key);
    rope->theta = read_number(is_set(group, "rope_theta") ? group : root, "rope_theta");
    if (!(rope->theta > 0))
        return "rope_theta";
    const char *partial = "partial_rotary_factor";
    if (read_number(root, partial) < 1 || read_number(group, partial) < 1)
        return partial;

    if (is_set(root, key) && !cJSON_IsObject(group))
        return key;
    const cJSON *type = pf_json_member(group, is_set(group, "rope_type") ? "rope_type" : "type");
    if (!type || pf_json_equals(type, "default"))
        return NULL;
    rope->slowdown = read_number(group, "factor");
    rope->trained_length = read_number(group, "original_max_position_embeddings");
    rope->low_turns = read_number(group, "low_freq_factor");
    rope->high_turns = read_number(group, "high_freq_factor");
    gboolean valid =
        rope->slowdown > 0 && rope->trained_length > 0 && rope->high_turns > rope->low_turns;
    return pf_json_equals(type, "llama3") && valid ? NULL : key;
}

gboolean pf_config_load(PfConfig *config, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "config.json", NULL);
    g_autoptr(cJSON) root = pf_json_load(path, error);
    if (!root)
        return FALSE;
    const char *key = read_family(config, root);
    key = key ? key : read_sizes(config, root);
    key = key ? key : read_heads(&config->shape.heads, config->shape.width, root);
    key = key ? key : read_rope(&config->shape.rope, root);
    return !key || pf_json_refuse(
                       path, root, key,
                       "Llama, Qwen2.5 and Qwen3 models that are dense and not quantised", error);
}
