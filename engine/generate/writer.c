/* Runs the network on a prompt and a plan so far, and ranks the tokens that the grammar allows. */
#include "engine/generate/writer.h"

#include <math.h>

#define START_TOKEN 1
#define MAX_DRAFT 5
/* A runner-up this far below the best, in log-probability, is not worth a second attempt. */
#define HOPELESS 12

struct PfWriter {
    const PfModel *model;
    PfContext *context;
    const gint32 *vocabulary;
    int n_vocabulary;
    GArray *prompt; /* gint32 */
    GArray *fed;    /* what the context holds, guesses included */
    float *logits;  /* [n_rows, n_vocabulary], for the last tokens fed */
    guint n_rows;
};

PfWriter *pf_writer_new(const PfModel *model, const char *prompt, GError **error)
{
    g_autoptr(GArray) tokens = pf_tokenizer_encode(model->tokenizer, prompt);
    if (tokens->len > PF_MAX_PROMPT_TOKENS) {
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL,
                    "the request is %u tokens long, and the limit is %d (about 800 words)",
                    tokens->len, PF_MAX_PROMPT_TOKENS);
        return NULL;
    }
    g_array_prepend_vals(tokens, &(gint32){START_TOKEN}, 1);
    g_array_append_vals(tokens, &(gint32){PF_END_TOKEN}, 1);

    PfWriter *writer = g_new0(PfWriter, 1);
    writer->model = model;
    writer->context = pf_context_new(model->network, tokens->len + PF_MAX_PLAN_TOKENS + MAX_DRAFT);
    writer->vocabulary = pf_network_vocabulary(model->network, &writer->n_vocabulary);
    writer->prompt = g_steal_pointer(&tokens);
    writer->fed = g_array_new(FALSE, FALSE, sizeof(gint32));
    writer->logits = g_new(float, (1 + MAX_DRAFT) * writer->n_vocabulary);
    return writer;
}

void pf_writer_free(PfWriter *writer)
{
    pf_context_free(writer->context);
    g_array_unref(writer->prompt);
    g_array_unref(writer->fed);
    g_free(writer->logits);
    g_free(writer);
}

static const float *logits_after(PfWriter *writer, const GArray *plan_tokens)
{
    g_autoptr(GArray) wanted =
        g_array_append_vals(g_array_copy(writer->prompt), plan_tokens->data, plan_tokens->len);
    guint length = wanted->len, common = 0;
    while (common < MIN(length, writer->fed->len) &&
           g_array_index(wanted, gint32, common) == g_array_index(writer->fed, gint32, common))
        common++;
    if (common < length || length + writer->n_rows <= writer->fed->len) {
        common = MIN(common, length - 1);
        pf_drafter_extend(writer->model->drafter, wanted, MAX_DRAFT);
        writer->n_rows = wanted->len - length + 1;
        pf_context_truncate(writer->context, common);
        pf_context_feed(writer->context, &g_array_index(wanted, gint32, common),
                        wanted->len - common, writer->n_rows, writer->logits);
        g_array_unref(writer->fed);
        writer->fed = g_steal_pointer(&wanted);
    }
    return writer->logits +
           (gsize)(length + writer->n_rows - writer->fed->len - 1) * writer->n_vocabulary;
}

static int largest(const float *values, int n)
{
    int best = 0;
    for (int i = 1; i < n; i++)
        best = values[i] > values[best] ? i : best;
    return best;
}

static gboolean allowed(const PfWriter *writer, const PfGrammar *grammar, gint32 token)
{
    return token == PF_END_TOKEN
               ? pf_grammar_at_end(grammar)
               : pf_grammar_allows(grammar, pf_tokenizer_bytes(writer->model->tokenizer, token));
}

int pf_writer_options(PfWriter *writer, const GArray *plan_tokens, const PfGrammar *grammar,
                      PfOption options[PF_N_OPTIONS])
{
    int n = writer->n_vocabulary, found = 0;
    g_autofree float *logits = g_memdup2(logits_after(writer, plan_tokens), n * sizeof(float));
    float top = logits[largest(logits, n)], total = 0;
    for (int i = 0; i < n; i++)
        total += expf(logits[i] - top);

    /* Asking the grammar about the likeliest tokens first spares it nearly all of the others. */
    for (int tried = 0; tried < n && found < PF_N_OPTIONS; tried++) {
        int best = largest(logits, n);
        PfOption option = {writer->vocabulary[best], logits[best] - top - logf(total)};
        if (found && option.log_probability < options[0].log_probability - HOPELESS)
            break;
        if (allowed(writer, grammar, option.token))
            options[found++] = option;
        logits[best] = -INFINITY;
    }
    return found;
}
