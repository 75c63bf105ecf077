/* Reading our LoRA adapter, whose format network.h describes. */
#include "engine/nn/adapter.h"

gboolean pf_adapter_attach(const PfSafetensors *adapter, const char *projection, PfWeights *weights,
                           GError **error)
{
    g_autofree char *name_a = g_strconcat(projection, ".lora_a", NULL);
    g_autofree char *name_b = g_strconcat(projection, ".lora_b", NULL);
    weights->lora_a =
        pf_safetensors_floats(adapter, name_a, PF_ANY_SIZE, weights->base->n_columns, error);
    if (!weights->lora_a)
        return FALSE;
    int rank = weights->lora_a->n_rows;
    weights->lora_b = pf_safetensors_floats(adapter, name_b, weights->base->n_rows, rank, error);
    return weights->lora_b != NULL;
}

gint32 *pf_adapter_vocabulary(const PfSafetensors *adapter, int n_tokens, int *n_ids,
                              GError **error)
{
    const PfTensor *tensor = pf_safetensors_integers(adapter, "vocabulary", error);
    if (!tensor)
        return NULL;
    g_autofree gint32 *ids = g_memdup2(tensor->data, tensor->n_columns * sizeof(gint32));
    for (int i = 0; i < tensor->n_columns; i++) {
        if (tensor->n_rows != 1 || ids[i] <= (i ? ids[i - 1] : -1) || ids[i] >= n_tokens) {
            g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                        "The adapter's vocabulary is not an ascending list of token ids below %d",
                        n_tokens);
            return NULL;
        }
    }
    *n_ids = tensor->n_columns;
    return g_steal_pointer(&ids);
}
