/* Runs the network on a script, and ranks the symbols that may come next. */
#include "engine/generate/writer.h"

#include <math.h>

#define MAX_DRAFT 7
/* A runner-up this far below the best, in log-probability, is not worth a second attempt. */
#define HOPELESS 12
/* A model that the grammar refuses this often at one place has lost its way. */
#define MAX_TRIES 2000

struct PfWriter {
    const PfModel *model;
    PfContext *context;
    const gint32 *vocabulary;
    gsize n_vocabulary, width;
    GArray *fed;   /* PfSymbol: what the context holds, guesses included */
    float *states; /* [capacity, width], if there are heads */
    float *logits; /* [n_rows, n_vocabulary], for the last symbols fed */
    guint n_rows;
};

typedef struct {
    PfSymbol symbol;
    float log_probability;
    gboolean whole; /* or else a pointing label, whose item is not chosen yet */
} Candidate;

PfWriter *pf_writer_new(const PfModel *model)
{
    int capacity = PF_MAX_REQUEST_SYMBOLS + PF_MAX_REPLY_SYMBOLS + MAX_DRAFT, n_vocabulary;
    PfWriter *writer = g_new0(PfWriter, 1);
    writer->model = model;
    writer->context = pf_context_new(model->network, capacity);
    writer->vocabulary = pf_network_vocabulary(model->network, &n_vocabulary);
    writer->n_vocabulary = n_vocabulary;
    writer->width = pf_network_width(model->network);
    writer->fed = g_array_new(FALSE, FALSE, sizeof(PfSymbol));
    writer->states = model->heads ? g_new(float, capacity * writer->width) : NULL;
    return writer;
}

void pf_writer_free(PfWriter *writer)
{
    pf_context_free(writer->context);
    g_array_unref(writer->fed);
    g_free(writer->states);
    g_free(writer->logits);
    g_free(writer);
}

/* Runs the symbols of @script from number @first on, and keeps logits for the last @n_rows. */
static void feed(PfWriter *writer, const PfScript *script, int first, int n_rows)
{
    const PfModel *model = writer->model;
    int n = script->length - first;
    g_autofree float *rows = g_new(float, n * writer->width);
    for (int i = n; i-- > 0; script = script->parent)
        pf_model_embed(model, script, rows + i * writer->width);
    writer->n_rows = model->heads ? n : n_rows;
    writer->logits = g_renew(float, writer->logits, writer->n_rows * writer->n_vocabulary);
    pf_context_truncate(writer->context, first);
    pf_context_feed_rows(writer->context, rows, n, (int)writer->n_rows, writer->logits,
                         model->heads ? writer->states + first * writer->width : NULL);
}

static const float *logits_after(PfWriter *writer, PfScript *script)
{
    g_autoptr(GArray) wanted = pf_script_symbols(script);
    guint length = wanted->len, common = 0;
    while (common < MIN(length, writer->fed->len) &&
           g_array_index(wanted, PfSymbol, common) == g_array_index(writer->fed, PfSymbol, common))
        common++;
    if (common < length || length + writer->n_rows <= writer->fed->len) {
        g_autoptr(PfScript) guessed = pf_drafter_extend(writer->model->drafter, script, MAX_DRAFT);
        feed(writer, guessed, (int)MIN(common, length - 1), guessed->length - script->length + 1);
        g_array_unref(writer->fed);
        writer->fed = pf_script_symbols(guessed);
    }
    return writer->logits + (length + writer->n_rows - writer->fed->len - 1) * writer->n_vocabulary;
}

static Candidate *candidate_at(const GArray *candidates, guint i)
{
    return &g_array_index(candidates, Candidate, i);
}

static void add_candidate(GArray *candidates, int label, int index, float logit)
{
    Candidate candidate = {pf_symbol(label, index), logit, !pf_label_points(label)};
    g_array_append_val(candidates, candidate);
}

static guint find_best(const GArray *candidates)
{
    guint best = 0;
    for (guint i = 1; i < candidates->len; i++)
        if (candidate_at(candidates, i)->log_probability >
            candidate_at(candidates, best)->log_probability)
            best = i;
    return best;
}

/* Turns logits into shares of the log-probability @total. */
static void share_out(GArray *candidates, float total)
{
    float top = candidate_at(candidates, find_best(candidates))->log_probability, sum = 0;
    for (guint i = 0; i < candidates->len; i++)
        sum += expf(candidate_at(candidates, i)->log_probability - top);
    for (guint i = 0; i < candidates->len; i++)
        candidate_at(candidates, i)->log_probability += total - top - logf(sum);
}

/* Items that give the same geometry are one choice, so their probabilities add up. */
static void add_items(const PfWriter *writer, PfScript *script, Candidate pointer,
                      GArray *candidates)
{
    int label = pf_symbol_label(pointer.symbol);
    const PfMenu *menu = pf_script_menu(script, label);
    guint n = menu->items->len;
    if (!n)
        return;
    g_autofree float *logits = g_new(float, n);
    pf_heads_point(writer->model->heads, script, label, writer->states, logits);
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < n; i++)
        add_candidate(items, label, (int)i, logits[i]);
    share_out(items, pointer.log_probability);
    for (guint group = 0; group < n; group++) {
        guint best = group;
        double sum = 0;
        for (guint i = group; i < n; i++) {
            if (pf_menu_item(menu, i)->group != (int)group)
                continue;
            best = logits[i] > logits[best] ? i : best;
            sum += expf(candidate_at(items, i)->log_probability);
        }
        Candidate merged = {pf_symbol(label, (int)best), (float)log(sum), TRUE};
        if (sum > 0)
            g_array_append_val(candidates, merged);
    }
}

static GArray *list_candidates(PfWriter *writer, PfScript *script)
{
    const PfPointerHeads *heads = writer->model->heads;
    const float *logits = logits_after(writer, script),
                *state = heads ? writer->states + (script->length - 1) * writer->width : NULL;
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    if (script->next == PF_NEXT_TEXT) {
        for (gsize i = 0; i < writer->n_vocabulary; i++)
            add_candidate(candidates, PF_LABEL_TEXT, writer->vocabulary[i], logits[i]);
        if (heads)
            add_candidate(candidates, PF_LABEL_COMMANDS, 0,
                          pf_heads_label_logit(heads, PF_LABEL_COMMANDS, state));
    } else if (script->next == PF_NEXT_LABEL) {
        for (int label = PF_LABEL_END; script->alphabet->labels[label]; label++)
            add_candidate(candidates, label, 0, pf_heads_label_logit(heads, label, state));
    } else {
        add_candidate(candidates, PF_LABEL_ENTITY, 0, 0);
    }
    share_out(candidates, 0);
    return candidates;
}

int pf_writer_options(PfWriter *writer, PfScript *script, PfOption options[PF_N_OPTIONS])
{
    g_autoptr(GArray) candidates = list_candidates(writer, script);
    int found = 0;
    /* Asking the grammar about the likeliest symbols first spares it nearly all of the others. */
    for (int tries = 0; candidates->len && found < PF_N_OPTIONS && tries < MAX_TRIES; tries++) {
        guint index = find_best(candidates);
        Candidate best = *candidate_at(candidates, index);
        if (found && best.log_probability < options[0].log_probability - HOPELESS)
            break;
        g_array_remove_index_fast(candidates, index);
        PfScript *next = best.whole ? pf_script_append(script, best.symbol, TRUE) : NULL;
        if (next)
            options[found++] = (PfOption){next, best.log_probability};
        else if (!best.whole && (script->next == PF_NEXT_ENTITY) ==
                                    (pf_symbol_label(best.symbol) == PF_LABEL_ENTITY))
            add_items(writer, script, best, candidates);
    }
    return found;
}
