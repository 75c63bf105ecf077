/* Reading a DINOv2's config.json. Each step returns the key whose value cannot be run, or NULL. */
#include "engine/nn/dino-config.h"

#include "engine/nn/json.h"

/* Far above any real model, and low enough that no size overflows an int. */
enum {
    MAX_SIZE = 1 << 13,
    MAX_MLP_RATIO = 16
};

static int read_size(const cJSON *root, const char *key)
{
    return pf_json_count(pf_json_member(root, key), MAX_SIZE);
}

static const char *check_variant(const cJSON *root)
{
    if (!pf_json_equals(pf_json_member(root, "model_type"), "dinov2"))
        return "model_type";
    if (!pf_json_equals(pf_json_member(root, "hidden_act"), "gelu"))
        return "hidden_act";
    if (cJSON_IsTrue(pf_json_member(root, "use_swiglu_ffn")))
        return "use_swiglu_ffn";
    if (cJSON_IsFalse(pf_json_member(root, "qkv_bias")))
        return "qkv_bias";
    if (read_size(root, "num_channels") != 3)
        return "num_channels";
    return read_size(root, "patch_size") != PF_DINO_PATCH ? "patch_size" : NULL;
}

static const char *read_sizes(PfDinoConfig *config, const cJSON *root)
{
    int width = read_size(root, "hidden_size"), n_heads = read_size(root, "num_attention_heads");
    int ratio = pf_json_count(pf_json_member(root, "mlp_ratio"), MAX_MLP_RATIO);
    if (width < 1 || width % PF_WIDTH_STEP)
        return "hidden_size";
    if (n_heads < 1 || width % (n_heads * PF_WIDTH_STEP) || width / n_heads > PF_MAX_HEAD_SIZE)
        return "num_attention_heads";
    if (ratio < 1)
        return "mlp_ratio";
    *config = (PfDinoConfig){
        .n_layers = read_size(root, "num_hidden_layers"),
        .width = width,
        .mlp_width = ratio * width,
        .heads = {n_heads, n_heads, width / n_heads},
        .trained_side = read_size(root, "image_size") / PF_DINO_PATCH,
        .norm_epsilon = cJSON_GetNumberValue(pf_json_member(root, "layer_norm_eps")),
    };
    if (config->n_layers < 1)
        return "num_hidden_layers";
    if (config->trained_side < 1)
        return "image_size";
    return config->norm_epsilon > 0 ? NULL : "layer_norm_eps";
}

gboolean pf_dino_config_load(PfDinoConfig *config, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "config.json", NULL);
    g_autoptr(cJSON) root = pf_json_load(path, error);
    if (!root)
        return FALSE;
    const char *key = check_variant(root);
    key = key ? key : read_sizes(config, root);
    return !key ||
           pf_json_refuse(
               path, root, key,
               "DINOv2 small, base and large, without registers, as encoders of pictures", error);
}
