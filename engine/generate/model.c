/* Loads a model, and puts a request as that model expects it. */
#include "engine/generate/model.h"

#include "engine/generate/transcribe.h"
#include "engine/io/file.h"
#include "engine/nn/config.h"
#include "engine/plan/marks.h"
#include "engine/plan/parser.h"

#define ADAPTER_FILE "adapter.safetensors"
/* Of the backbone that our adapter was trained on. */
#define OUR_LAYERS 32
#define OUR_WIDTH 960

#define MAX_PROMPT_TOKENS 1500
#define MAX_STEPS_TO_CHANGE 60
#define MAX_BYTES_TO_CHANGE 65536
/* Of a plan's first prompt, in characters. It only lends its words to the plan. */
#define MAX_RECALLED 2000

/* An adapter beside the backbone, such as one that a user has trained, replaces ours. Returns NULL
 * if there is none for this backbone. */
static char *find_adapter(const char *folder, const PfLlamaShape *shape)
{
    g_autofree char *beside = g_build_filename(folder, ADAPTER_FILE, NULL);
    if (g_file_test(beside, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&beside);
    return shape->n_layers == OUR_LAYERS && shape->width == OUR_WIDTH
               ? pf_resource_path("model/" ADAPTER_FILE)
               : NULL;
}

static gboolean read_adapter(PfModel *model, const char *path, GError **error)
{
    g_autoptr(PfSafetensors) adapter = pf_safetensors_open(path, error);
    if (!adapter)
        return FALSE;
    const PfTensor *drafts = pf_safetensors_integers(adapter, "drafts", NULL);
    guint n_drafts = drafts ? drafts->n_columns : 0;
    g_autofree PfSymbol *sample =
        g_memdup2(drafts ? drafts->data : NULL, n_drafts * sizeof(PfSymbol));
    model->drafter = pf_drafter_new(sample, n_drafts);
    GStrv labels = model->alphabet.labels = pf_heads_labels(adapter);
    if (labels)
        model->heads = pf_heads_load(adapter, model->network, (int)g_strv_length(labels), error);
    return !labels || model->heads;
}

gboolean pf_model_load(PfModel *model, const char *folder, GCancellable *cancellable,
                       GError **error)
{
    PfConfig config;
    if (!pf_config_load(&config, folder, error) ||
        !pf_alphabet_load(&model->alphabet, folder, error))
        return FALSE;
    g_autofree char *adapter = find_adapter(folder, &config.shape);
    PfNetworkOptions options = {.cancellable = cancellable,
                                .tokenizer_size = pf_tokenizer_size(model->alphabet.tokenizer)};
    model->network = pf_network_load(folder, adapter, &options, error);
    if (!model->network)
        return FALSE;
    if (adapter)
        return read_adapter(model, adapter, error);
    model->drafter = pf_drafter_new(NULL, 0);
    model->primer = pf_primer_new(error);
    return model->primer != NULL;
}

void pf_model_clear(PfModel *model)
{
    pf_alphabet_clear(&model->alphabet);
    g_clear_pointer(&model->heads, pf_heads_free);
    g_clear_pointer(&model->primer, pf_primer_free);
    g_clear_pointer(&model->network, pf_network_free);
    g_clear_pointer(&model->drafter, pf_drafter_free);
}

void pf_model_embed(const PfModel *model, const PfScript *script, float *row)
{
    if (pf_symbol_label(script->symbol) == PF_LABEL_TEXT)
        pf_network_embed(model->network, script->symbol, row);
    else
        pf_heads_embed(model->heads, script, row);
}

/* A trained model reads the plan to change as if it had written it. */
static PfScript *ask_trained(PfScript *empty, const char *prompt, const PfGenerateOptions *options,
                             GError **error)
{
    const PfPlan *plan = options->from;
    if (!plan)
        return pf_script_ask(empty, prompt);
    const char *first = plan->prompts->len ? plan->prompts->pdata[0] : "";
    g_autofree char *recalled =
        g_utf8_substring(first, 0, MIN(g_utf8_strlen(first, -1), MAX_RECALLED));
    g_autoptr(PfScript) history = pf_script_ask(empty, recalled);
    return pf_transcribe_plan(&history, plan, options->cancellable, error)
               ? pf_script_ask(history, prompt)
               : NULL;
}

/* The model is never shown the word "estimated", which it may not write. */
static PfSource unless_estimated(const PfParameter *parameter, gconstpointer unused)
{
    return parameter->source == PF_SOURCE_ESTIMATED ? PF_SOURCE_STATED : parameter->source;
}

static PfScript *ask_primed(const PfPrimer *primer, PfScript *empty, const char *prompt,
                            const PfPlan *from, GError **error)
{
    g_autoptr(GString) text =
        from ? g_string_append_c(pf_plan_mark(from, unless_estimated, NULL), '\n') : NULL;
    g_autoptr(PfPlan) ended = from ? pf_plan_parse(text->str, -1, NULL) : NULL;
    g_autoptr(GArray) tokens =
        pf_primer_encode(primer, empty->alphabet->tokenizer, prompt, ended, error);
    return tokens ? pf_script_give(empty, tokens, ended) : NULL;
}

static gboolean check_size(const PfModel *model, const char *prompt, const PfPlan *from,
                           GError **error)
{
    g_autoptr(GArray) tokens = pf_tokenizer_encode(model->alphabet.tokenizer, prompt);
    if (tokens->len > MAX_PROMPT_TOKENS)
        return pf_fail(error, PF_ERROR_MODEL,
                       "the request is %u tokens long, and the limit is %d (about 800 words)",
                       tokens->len, MAX_PROMPT_TOKENS);
    return !from ||
           (from->steps->len <= MAX_STEPS_TO_CHANGE && strlen(from->text) <= MAX_BYTES_TO_CHANGE) ||
           pf_fail(error, PF_ERROR_MODEL,
                   "a prompt can change a plan of at most %d steps and %d bytes",
                   MAX_STEPS_TO_CHANGE, MAX_BYTES_TO_CHANGE);
}

PfScript *pf_model_ask(const PfModel *model, const char *prompt, const PfGenerateOptions *options,
                       GError **error)
{
    if (!check_size(model, prompt, options->from, error))
        return NULL;
    g_autofree char *whole =
        g_strconcat(prompt, options->selection ? "\nSelected: " : NULL, options->selection, NULL);
    g_autoptr(PfScript) empty = pf_script_new(&model->alphabet);
    g_autoptr(PfScript) request =
        model->primer ? ask_primed(model->primer, empty, whole, options->from, error)
                      : ask_trained(empty, whole, options, error);
    int limit = MIN(PF_MAX_REQUEST_SYMBOLS, pf_network_max_length(model->network) / 4 * 3);
    if (!request || request->length <= limit)
        return g_steal_pointer(&request);
    g_set_error(error, PF_ERROR, PF_ERROR_MODEL,
                "the plan and the request are %d tokens long, and the limit is %d", request->length,
                limit);
    return NULL;
}
