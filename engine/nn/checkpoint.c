/* Finding a network's tensors under the names that transformers gives them. */
#include "engine/nn/checkpoint.h"

#include "engine/nn/adapter.h"
#include "engine/nn/shards.h"

typedef struct {
    const char *name;
    PfWeights *weights;
    int n_rows, n_columns;
    gboolean biased;
} Projection;

static const PfTensor *find(const PfCheckpoint *checkpoint, const char *prefix, const char *suffix,
                            int n_rows, int n_columns, GError **error)
{
    g_autofree char *name = g_strconcat(prefix, suffix, NULL);
    return pf_safetensors_floats(checkpoint->model, name, n_rows, n_columns, error);
}

static gboolean find_projection(PfCheckpoint *checkpoint, const char *layer,
                                const Projection *projection, GError **error)
{
    g_autofree char *name = g_strconcat(layer, projection->name, NULL);
    PfWeights *weights = projection->weights;
    int n_rows = weights->n_rows = projection->n_rows;
    checkpoint->n_weights += (guint64)n_rows * projection->n_columns;
    weights->base = find(checkpoint, name, ".weight", n_rows, projection->n_columns, error);
    if (!weights->base)
        return FALSE;
    if (projection->biased && !(weights->bias = find(checkpoint, name, ".bias", 1, n_rows, error)))
        return FALSE;
    return !checkpoint->adapter || pf_adapter_attach(checkpoint->adapter, name, weights, error);
}

static gboolean find_projections(PfCheckpoint *checkpoint, const char *prefix,
                                 PfLayerWeights *layer, GError **error)
{
    const PfConfig *config = &checkpoint->config;
    PfHeads heads = config->shape.heads;
    int width = config->shape.width, mlp_width = config->shape.mlp_width;
    int query_width = heads.n_query * heads.size, key_width = heads.n_key * heads.size;
    const Projection projections[] = {
        {"self_attn.q_proj", &layer->qkv[0], query_width, width, config->qkv_bias},
        {"self_attn.k_proj", &layer->qkv[1], key_width, width, config->qkv_bias},
        {"self_attn.v_proj", &layer->qkv[2], key_width, width, config->qkv_bias},
        {"self_attn.o_proj", &layer->output, width, query_width, config->output_bias},
        {"mlp.gate_proj", &layer->gate_up[0], mlp_width, width, config->mlp_bias},
        {"mlp.up_proj", &layer->gate_up[1], mlp_width, width, config->mlp_bias},
        {"mlp.down_proj", &layer->down, width, mlp_width, config->mlp_bias},
    };
    for (guint i = 0; i < G_N_ELEMENTS(projections); i++) {
        if (!find_projection(checkpoint, prefix, &projections[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean find_layer(PfCheckpoint *checkpoint, int index, GError **error)
{
    const PfConfig *config = &checkpoint->config;
    PfLayerWeights *layer = &checkpoint->weights.layers[index];
    int head_size = config->head_norms ? config->shape.heads.size : 0;
    const struct {
        const char *name;
        const PfTensor **tensor;
        int size;
    } gains[] = {
        {"input_layernorm.weight", &layer->attention_gain, config->shape.width},
        {"post_attention_layernorm.weight", &layer->mlp_gain, config->shape.width},
        {"self_attn.q_norm.weight", &layer->query_gain, head_size},
        {"self_attn.k_norm.weight", &layer->key_gain, head_size},
    };
    g_autofree char *prefix = g_strdup_printf("model.layers.%d.", index);
    for (guint i = 0; i < G_N_ELEMENTS(gains) && gains[i].size > 0; i++) {
        *gains[i].tensor = find(checkpoint, prefix, gains[i].name, 1, gains[i].size, error);
        if (!*gains[i].tensor)
            return FALSE;
    }
    return find_projections(checkpoint, prefix, layer, error);
}

static gboolean find_head(PfCheckpoint *checkpoint, GError **error)
{
    PfWeights *head = &checkpoint->weights.head;
    int n_tokens = checkpoint->config.n_tokens, width = checkpoint->config.shape.width;
    head->base = checkpoint->config.tied_head
                     ? checkpoint->embedding
                     : find(checkpoint, "lm_head", ".weight", n_tokens, width, error);
    if (!head->base)
        return FALSE;
    if (checkpoint->adapter) {
        checkpoint->vocabulary =
            pf_adapter_vocabulary(checkpoint->adapter, n_tokens, &head->n_rows, error);
    } else {
        checkpoint->vocabulary = g_new(gint32, n_tokens);
        for (; head->n_rows < n_tokens; head->n_rows++)
            checkpoint->vocabulary[head->n_rows] = head->n_rows;
    }
    head->rows = checkpoint->vocabulary;
    checkpoint->n_weights += (guint64)head->n_rows * width;
    return head->rows != NULL;
}

static gboolean find_weights(PfCheckpoint *checkpoint, GError **error)
{
    PfLlamaWeights *weights = &checkpoint->weights;
    weights->shape = checkpoint->config.shape;
    weights->layers = g_new0(PfLayerWeights, weights->shape.n_layers);
    int n_tokens = checkpoint->config.n_tokens, width = weights->shape.width;
    checkpoint->embedding =
        find(checkpoint, "model.embed_tokens", ".weight", n_tokens, width, error);
    if (!checkpoint->embedding || !find_head(checkpoint, error))
        return FALSE;
    for (int i = 0; i < weights->shape.n_layers; i++) {
        if (!find_layer(checkpoint, i, error))
            return FALSE;
    }
    weights->final_gain = find(checkpoint, "model.norm", ".weight", 1, width, error);
    return weights->final_gain != NULL;
}

PfCheckpoint *pf_checkpoint_open(const char *folder, const char *adapter_path, GError **error)
{
    g_autoptr(PfCheckpoint) checkpoint = g_new0(PfCheckpoint, 1);
    if (!pf_config_load(&checkpoint->config, folder, error))
        return NULL;
    if (adapter_path && !(checkpoint->adapter = pf_safetensors_open(adapter_path, error)))
        return NULL;
    g_auto(GStrv) shards = pf_shards_list(folder, error);
    if (!shards || !(checkpoint->model = pf_safetensors_open_shards(folder, shards, error)))
        return NULL;
    return find_weights(checkpoint, error) ? g_steal_pointer(&checkpoint) : NULL;
}

void pf_checkpoint_free(PfCheckpoint *checkpoint)
{
    g_clear_pointer(&checkpoint->model, pf_safetensors_free);
    g_clear_pointer(&checkpoint->adapter, pf_safetensors_free);
    g_free(checkpoint->weights.layers);
    g_free(checkpoint->vocabulary);
    g_free(checkpoint);
}
