/* Loads the model, and turns its best attempt into a document with its prompt and its doubts. */
#include "engine/generate/generate.h"

#include "engine/generate/search.h"
#include "engine/io/file.h"
#include "engine/nn/hub.h"
#include "engine/plan/parser.h"

#define ADAPTER_FILE "adapter.safetensors"
#define DRAFTS_PATH PF_RESOURCE_DIR "/model/drafts.txt"
#define MAX_PROMPT_BYTES 16384

struct PfGenerator {
    PfModel model;
};

static const PfGenerateOptions default_options = {0};

/* An adapter beside the backbone, such as one that a user has trained, replaces ours. */
static char *find_adapter(const char *folder)
{
    g_autofree char *beside = g_build_filename(folder, ADAPTER_FILE, NULL);
    return g_file_test(beside, G_FILE_TEST_EXISTS)
               ? g_steal_pointer(&beside)
               : g_strdup(PF_RESOURCE_DIR "/model/" ADAPTER_FILE);
}

static gboolean load(PfModel *model, const char *folder, GCancellable *cancellable, GError **error)
{
    g_autofree char *tokenizer_path = g_build_filename(folder, "tokenizer.json", NULL);
    model->tokenizer = pf_tokenizer_load(tokenizer_path, error);
    g_autofree char *drafts =
        model->tokenizer ? pf_file_read(DRAFTS_PATH, PF_MAX_PLAN_BYTES, NULL, error) : NULL;
    if (!drafts)
        return FALSE;
    g_autoptr(GArray) sample = pf_tokenizer_encode(model->tokenizer, drafts);
    model->drafter = pf_drafter_new(sample);
    g_autofree char *adapter = find_adapter(folder);
    model->network =
        pf_network_load(folder, adapter, &(PfNetworkOptions){.cancellable = cancellable}, error);
    return model->network != NULL;
}

PfGenerator *pf_generator_new(const char *model_dir, const PfGenerateOptions *options,
                              GError **error)
{
    options = options ? options : &default_options;
    g_autofree char *folder = model_dir
                                  ? g_strdup(model_dir)
                                  : pf_hub_fetch_backbone(options->cancellable, options->progress,
                                                          options->user_data, error);
    if (!folder)
        return NULL;
    if (options->progress)
        options->progress("Loading the model", -1, options->user_data);
    g_autoptr(PfGenerator) generator = g_new0(PfGenerator, 1);
    return load(&generator->model, folder, options->cancellable, error)
               ? g_steal_pointer(&generator)
               : NULL;
}

void pf_generator_free(PfGenerator *generator)
{
    g_clear_pointer(&generator->model.tokenizer, pf_tokenizer_free);
    g_clear_pointer(&generator->model.network, pf_network_free);
    g_clear_pointer(&generator->model.drafter, pf_drafter_free);
    g_free(generator);
}

static GPtrArray *list_doubts(const PfAttempt *attempt, const PfAudit *audit)
{
    GPtrArray *doubts = g_ptr_array_new_with_free_func(g_free);
    if (attempt->failure)
        g_ptr_array_add(doubts,
                        g_strdup_printf("The part is unfinished: its next step failed (%s).",
                                        pf_error_cause(attempt->failure)));
    pf_audit_describe(audit, doubts);
    const GPtrArray *steps = pf_part_plan(attempt->part)->steps;
    for (guint i = 0; i < steps->len; i++)
        if (pf_attempt_confidence(attempt, i) < PF_SURE)
            g_ptr_array_add(doubts, g_strdup_printf("The model was unsure of step %u, “%s”.", i + 1,
                                                    ((PfStep *)steps->pdata[i])->sentence));
    return doubts;
}

static void append_quoted(GString *text, const char *keyword, const char *value)
{
    g_autofree char *quoted = pf_plan_quote(value);
    g_string_append_printf(text, "%s %s\n", keyword, quoted);
}

static PfPlan *write_document(const char *prompt, const PfAttempt *attempt, GError **error)
{
    g_autoptr(PfAudit) audit = pf_audit_new(prompt, attempt->part);
    g_autoptr(GPtrArray) doubts = list_doubts(attempt, audit);
    g_autoptr(GString) steps = g_string_new(pf_part_plan(attempt->part)->text);
    for (guint i = audit->assumed->len; i-- > 0;)
        g_string_insert(steps, ((PfParameter *)audit->assumed->pdata[i])->text_end, " assumed");
    g_string_replace(steps, "\nstep ", "\n\nstep ", 0);

    g_autoptr(GString) text = g_string_new(PF_PLAN_HEADER);
    append_quoted(text, "prompt", prompt);
    for (guint i = 0; i < doubts->len; i++)
        append_quoted(text, "doubt", doubts->pdata[i]);
    g_string_append(text, steps->str + strlen(PF_PLAN_HEADER));
    return pf_plan_parse(text->str, -1, error);
}

/* Line ends and the blanks that come with pasted text must not change the part. */
static char *clean_prompt(const char *prompt, GError **error)
{
    if (strlen(prompt) > MAX_PROMPT_BYTES || !g_utf8_validate(prompt, -1, NULL)) {
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL,
                    "the request must be UTF-8 text of at most %d bytes", MAX_PROMPT_BYTES);
        return NULL;
    }
    g_autoptr(GRegex) line_ends = g_regex_new("\\h*(\\R\\h*)+", 0, 0, NULL);
    g_autoptr(GRegex) blanks = g_regex_new("[\\h\\x{FEFF}]+", 0, 0, NULL);
    g_autofree char *lines = g_regex_replace_literal(line_ends, prompt, -1, 0, "\n", 0, NULL);
    g_autofree char *clean =
        g_strstrip(g_regex_replace_literal(blanks, lines, -1, 0, " ", 0, NULL));
    if (*clean)
        return g_steal_pointer(&clean);
    g_set_error_literal(error, PF_ERROR, PF_ERROR_MODEL, "the request is empty; describe a part");
    return NULL;
}

PfPart *pf_generate(PfGenerator *generator, const char *prompt, const PfGenerateOptions *options,
                    GError **error)
{
    g_autofree char *clean = clean_prompt(prompt, error);
    g_autoptr(PfAttempt) attempt =
        clean ? pf_search(&generator->model, clean, options ? options : &default_options, error)
              : NULL;
    g_autoptr(PfPlan) plan = attempt ? write_document(clean, attempt, error) : NULL;
    return plan ? pf_part_build(plan, NULL, error) : NULL;
}
