/* Prints what the heads compute for one pair, given made-up states, for test_runtime.py. */
#include "engine/generate/model.h"
#include "engine/generate/transcribe.h"

#include <cJSON.h>
#include <math.h>
#include <stdio.h>

static void add_logits(const PfModel *model, PfScript *script, const float *states, cJSON *all)
{
    int label = pf_symbol_label(script->symbol);
    guint n = pf_script_menu(script->parent, label)->items->len;
    g_autofree float *logits = g_new0(float, n);
    pf_heads_point(model->heads, script->parent, label, states, logits);
    while (n--)
        cJSON_InsertItemInArray(all, 0, cJSON_CreateNumber(logits[n]));
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    PfModel model = {0};
    g_assert_cmpint(argc, ==, 4);
    pf_model_load(&model, argv[1], NULL, &error);
    g_assert_no_error(error);
    g_autoptr(PfScript) whole = pf_model_ask(&model, argv[2], &(PfGenerateOptions){0}, NULL);
    pf_transcribe_reply(&whole, argv[3], &error);
    g_assert_no_error(error);

    int width = pf_network_width(model.network);
    g_autofree float *states = g_new(float, (gsize)whole->length *width);
    for (int i = 0; i < whole->length * width; i++)
        states[i] = (float)sin((double)i * i);
    cJSON *json = cJSON_CreateObject(), *inputs = cJSON_AddArrayToObject(json, "inputs"),
          *logits = cJSON_AddArrayToObject(json, "logits");
    g_autofree float *row = g_new(float, width);
    for (PfScript *script = whole->parent; script->parent; script = script->parent) {
        pf_model_embed(&model, script, row);
        cJSON_InsertItemInArray(inputs, 0, cJSON_CreateFloatArray(row, width));
        if (pf_script_item(script))
            add_logits(&model, script, states, logits);
    }
    g_autofree char *text = cJSON_PrintUnformatted(json);
    puts(text);
    cJSON_Delete(json);
    pf_model_clear(&model);
    return 0;
}
