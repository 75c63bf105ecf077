/* The label, value and pointer heads. */
#include "engine/generate/heads.h"

#include "engine/generate/encoders.h"

#include <float.h>
#include <math.h>

struct PfPointerHeads {
    const PfNetwork *network;
    int width;
    GPtrArray *arrays;
    const float *label_inputs, *label_outputs; /* [labels, width] */
    const float *tags;                         /* [PF_N_TAGS, PF_KEY_WIDTH] */
    const float *log_temperatures;             /* of values, and of the rest */
    PfEncoders encoders;
    PfDense members, name, definition; /* these add up to an item's key */
    PfDense queries[2];                /* the value head and the pointer head */
    PfDense feedback, summary;         /* of an item and of the solid, into the backbone */
};

GStrv pf_heads_labels(const PfSafetensors *adapter)
{
    const PfTensor *codes = pf_safetensors_integers(adapter, "heads.labels", NULL);
    if (!codes)
        return NULL;
    g_autofree char *text = g_new0(char, codes->n_columns + 1);
    for (int i = 0; i < codes->n_columns; i++)
        text[i] = (char)codes->data[i * sizeof(gint32)];
    return g_strsplit(text, " ", -1);
}

PfPointerHeads *pf_heads_load(const PfSafetensors *adapter, const PfNetwork *network, int n_labels,
                              GError **error)
{
    int width = pf_network_width(network);
    PfLayerReader reader = {adapter, g_ptr_array_new_with_free_func(g_free)};
    PfPointerHeads *heads = g_new(PfPointerHeads, 1);
    *heads = (PfPointerHeads){
        network,
        width,
        reader.arrays,
        pf_layer_floats(&reader, "heads", "label_inputs", MAX(n_labels, PF_FIRST_WORD), width),
        pf_layer_floats(&reader, "heads", "label_outputs", n_labels, width),
        pf_layer_floats(&reader, "heads", "tags", PF_N_TAGS, PF_KEY_WIDTH),
        pf_layer_floats(&reader, "heads", "log_temperatures", 1, 2),
        pf_encoders_read(&reader),
        pf_layer_dense(&reader, "heads", "members", PF_HIDDEN_WIDTH, PF_KEY_WIDTH),
        pf_layer_dense(&reader, "heads", "name", width, PF_KEY_WIDTH),
        pf_layer_dense(&reader, "heads", "definition", width, PF_KEY_WIDTH),
        {pf_layer_dense(&reader, "heads", "value_head", width, PF_KEY_WIDTH),
         pf_layer_dense(&reader, "heads", "pointer_head", width, PF_KEY_WIDTH)},
        pf_layer_dense(&reader, "heads", "feedback", PF_KEY_WIDTH, width),
        pf_layer_dense(&reader, "heads", "summary", PF_HIDDEN_WIDTH, width),
    };
    if (!reader.error)
        return heads;
    g_propagate_error(error, reader.error);
    pf_heads_free(heads);
    return NULL;
}

void pf_heads_free(PfPointerHeads *heads)
{
    g_ptr_array_unref(heads->arrays);
    g_free(heads);
}

/* Adds @dense of the mean embedding of @members, or of all of @scene if they are NULL. */
static void add_pooled(const PfPointerHeads *heads, const PfDense *dense, PfScene *scene,
                       GVariant *members, float *out)
{
    if (!scene->embeddings)
        scene->embeddings = pf_encode_scene(&heads->encoders, scene);
    gsize n = scene->n_elements;
    const guint32 *list = members ? g_variant_get_fixed_array(members, &n, sizeof(guint32)) : NULL;
    float mean[PF_HIDDEN_WIDTH] = {0};
    for (gsize i = 0; i < n; i++)
        pf_add_scaled(mean, scene->embeddings + (list ? list[i] : i) * PF_HIDDEN_WIDTH,
                      1 / (float)n, PF_HIDDEN_WIDTH);
    pf_dense_add(dense, mean, out);
}

static void add_facts(const PfPointerHeads *heads, PfScene *scene, const PfMenu *menu,
                      const PfItem *item, float *key)
{
    for (int i = 0; i < PF_ITEM_TAGS; i++)
        pf_add_scaled(key, heads->tags + (gsize)item->tags[i] * PF_KEY_WIDTH, 1, PF_KEY_WIDTH);
    if (item->order < 0) {
        add_pooled(heads, &heads->members, scene, item->members, key);
        return;
    }
    double largest = 0;
    for (guint i = 0; i < menu->items->len; i++)
        largest = fmax(largest, fabs(pf_menu_item(menu, i)->value));
    pf_encode_parameter(&heads->encoders, item->value, largest, item->order, key);
}

static void add_name(const PfPointerHeads *heads, const PfItem *item, float *out)
{
    g_autofree float *row = g_new(float, heads->width);
    for (guint i = 0; i < item->tokens->len; i++) {
        pf_network_embed(heads->network, g_array_index(item->tokens, gint32, i), row);
        pf_add_scaled(out, row, 1 / sqrtf((float)item->tokens->len), heads->width);
    }
}

void pf_heads_embed(const PfPointerHeads *heads, const PfScript *script, float *row)
{
    int label = pf_symbol_label(script->symbol);
    memcpy(row, heads->label_inputs + (gsize)label * heads->width, heads->width * sizeof(float));
    const PfItem *item = pf_script_item(script);
    if (item) {
        float facts[PF_KEY_WIDTH] = {0};
        add_facts(heads, script->scene, script->parent->menus[label], item, facts);
        pf_dense_add(&heads->feedback, facts, row);
        add_name(heads, item, row);
    } else if (label == PF_LABEL_END) {
        add_pooled(heads, &heads->summary, script->scene, NULL, row);
    }
}

float pf_heads_label_logit(const PfPointerHeads *heads, int label, const float *state)
{
    return pf_dot(heads->label_outputs + (gsize)label * heads->width, state, heads->width);
}

/* Adds @dense of @in at a mean square of 1. */
static void add_normalised(const PfDense *dense, const float *in, float *out)
{
    int n = dense->n_inputs;
    g_autofree float *unit = g_new0(float, n);
    pf_add_scaled(unit, in, 1 / sqrtf(pf_dot(in, in, n) / (float)n + FLT_EPSILON), n);
    pf_dense_add(dense, unit, out);
}

void pf_heads_point(const PfPointerHeads *heads, PfScript *script, int label, const float *states,
                    float *logits)
{
    const PfMenu *menu = pf_script_menu(script, label);
    gsize width = heads->width;
    int head = label >= PF_LABEL_STEP;
    float query[PF_KEY_WIDTH] = {0};
    add_normalised(&heads->queries[head], states + (script->length - 1) * width, query);
    for (guint i = 0; i < menu->items->len; i++) {
        const PfItem *item = pf_menu_item(menu, i);
        float key[PF_KEY_WIDTH] = {0};
        g_autofree float *name = g_new0(float, width);
        add_facts(heads, script->scene, menu, item, key);
        add_name(heads, item, name);
        add_normalised(&heads->name, name, key);
        if (item->defined_at >= 0)
            add_normalised(&heads->definition, states + item->defined_at * width, key);
        float norms = sqrtf(pf_dot(query, query, PF_KEY_WIDTH) * pf_dot(key, key, PF_KEY_WIDTH));
        logits[i] = pf_dot(query, key, PF_KEY_WIDTH) / norms / expf(heads->log_temperatures[head]);
    }
}
