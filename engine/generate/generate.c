/* Checks a request, and takes it through the model. */
#include "engine/generate/generate.h"

#include "engine/generate/outcome.h"
#include "engine/generate/search.h"
#include "engine/metrics/compare.h"
#include "engine/nn/hub.h"

#define MAX_PROMPT_BYTES 16384
#define MAX_ALTERNATIVES 3

struct PfGenerator {
    PfModel model;
    PfWriter *writer;
};

static const PfGenerateOptions default_options = {0};

PfGenerator *pf_generator_new(const char *model, const PfGenerateOptions *options, GError **error)
{
    options = options ? options : &default_options;
    g_autofree char *folder = pf_model_fetch(model, options, error);
    if (!folder)
        return NULL;
    if (options->progress)
        options->progress("Loading the model", -1, options->user_data);
    g_autoptr(PfGenerator) generator = g_new0(PfGenerator, 1);
    if (!pf_model_load(&generator->model, folder, options->cancellable, error))
        return NULL;
    generator->writer = pf_writer_new(&generator->model);
    return g_steal_pointer(&generator);
}

char *pf_model_fetch(const char *model, const PfGenerateOptions *options, GError **error)
{
    return model ? pf_hub_fetch(model, options->cancellable, options->progress, options->user_data,
                                error)
                 : pf_hub_fetch_backbone(options->cancellable, options->progress,
                                         options->user_data, error);
}

void pf_generator_free(PfGenerator *generator)
{
    g_clear_pointer(&generator->writer, pf_writer_free);
    pf_model_clear(&generator->model);
    g_free(generator);
}

const char *pf_generator_device(const PfGenerator *generator)
{
    return pf_network_device(generator->model.network);
}

const char *pf_generator_notice(const PfGenerator *generator)
{
    return pf_network_notice(generator->model.network);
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

gboolean pf_prompt_check(const char *prompt, GError **error)
{
    g_autofree char *clean = clean_prompt(prompt, error);
    return clean != NULL;
}

static gboolean check_selection(const PfGenerateOptions *options, GError **error)
{
    const char *name = options->selection;
    PfReference unused;
    return !name ||
           (options->from &&
            (pf_reference_read_after(options->from, PF_REFERENCE_FACE, name, &unused) ||
             pf_reference_read_after(options->from, PF_REFERENCE_EDGES, name, &unused))) ||
           pf_fail(error, PF_ERROR_PLAN,
                   "“%s” names no face or edges of the plan; try part.top or part.top_edges", name);
}

/* Whether the solid of @part is none of the @known PfSpecimens, which it then joins. */
static gboolean is_new(GPtrArray *known, const PfPart *part, gboolean in_place)
{
    g_autoptr(PfSpecimen) specimen = pf_specimen_of_part(part, NULL);
    for (guint i = 0; specimen && i < known->len; i++)
        if (pf_specimens_same(specimen, known->pdata[i], in_place))
            return FALSE;
    if (!specimen)
        return FALSE;
    g_ptr_array_add(known, g_steal_pointer(&specimen));
    return TRUE;
}

static void list_alternatives(const GPtrArray *attempts, const char *prompt,
                              const PfGenerateOptions *options)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func((GDestroyNotify)pf_specimen_free);
    for (guint i = 0; i < attempts->len && options->alternatives->len < MAX_ALTERNATIVES; i++) {
        const PfAttempt *attempt = attempts->pdata[i];
        gboolean wanted =
            (attempt->audit || !i) && is_new(known, attempt->script->part, options->from != NULL);
        PfPart *part = wanted && i ? pf_outcome_write(attempt, prompt, options, NULL) : NULL;
        if (part)
            g_ptr_array_add(options->alternatives, part);
    }
}

PfPart *pf_generate(PfGenerator *generator, const char *prompt, const PfGenerateOptions *options,
                    GError **error)
{
    options = options ? options : &default_options;
    g_autofree char *clean = check_selection(options, error) ? clean_prompt(prompt, error) : NULL;
    g_autoptr(GPtrArray) attempts =
        clean ? pf_search(&generator->model, generator->writer, clean, options, error) : NULL;
    PfPart *part = attempts ? pf_outcome_write(attempts->pdata[0], clean, options, error) : NULL;
    if (part && *pf_part_doubts(part) && options->alternatives && attempts->len > 1)
        list_alternatives(attempts, clean, options);
    return part;
}
