/* Choosing rows by the decoder's logits, under the grammar. */
#include "engine/picture/writer.h"

typedef struct {
    GRand *rand;
    double temperature, log_probability;
    float logits[PF_BINS];
    int allowed[PF_BINS], n_allowed; /* for the next choice */
} Writer;

/* Writes the odds of each allowed choice against @best, and returns their sum. */
static double weigh(const Writer *writer, int best, double temperature, float *odds)
{
    double sum = 0;
    for (int i = 0; i < writer->n_allowed; i++) {
        odds[i] = expf((writer->logits[writer->allowed[i]] - writer->logits[best]) / temperature);
        sum += odds[i];
    }
    return sum;
}

static int draw(const Writer *writer, int best)
{
    float odds[PF_BINS];
    double left = g_rand_double(writer->rand) * weigh(writer, best, writer->temperature, odds);
    for (int i = 0; i < writer->n_allowed; i++) {
        left -= odds[i];
        if (left < 0)
            return writer->allowed[i];
    }
    return best;
}

static int choose(Writer *writer)
{
    g_assert(writer->n_allowed > 0);
    int best = writer->allowed[0];
    for (int i = 1; i < writer->n_allowed; i++) {
        if (writer->logits[writer->allowed[i]] > writer->logits[best])
            best = writer->allowed[i];
    }
    int chosen = writer->temperature > 0 ? draw(writer, best) : best;
    float odds[PF_BINS];
    writer->log_probability +=
        writer->logits[chosen] - writer->logits[best] - log(weigh(writer, best, 1, odds));
    writer->n_allowed = 0;
    return chosen;
}

static PfRowCommand write_row(Writer *writer, PfDecoder *decoder, PfRows *rows)
{
    PfDecoderRow *row = &rows->rows[rows->n_rows];
    pf_decoder_score_command(decoder, rows, writer->logits);
    for (int command = 0; command < PF_N_ROW_COMMANDS; command++) {
        if (pf_rows_allow_command(rows, command))
            writer->allowed[writer->n_allowed++] = command;
    }
    row->command = choose(writer);
    for (int field = 0; field < PF_ROW_VALUES && row->command != PF_ROW_END; field++) {
        pf_decoder_score_value(decoder, rows, field, writer->logits);
        for (int value = 0; value < PF_BINS; value++) {
            if (pf_rows_allow_value(rows, field, value))
                writer->allowed[writer->n_allowed++] = value;
        }
        row->values[field] = choose(writer);
    }
    rows->n_rows++;
    return row->command;
}

double pf_decoder_write(PfDecoder *decoder, GRand *rand, double temperature, PfRows *rows)
{
    Writer writer = {rand, temperature};
    *rows = (PfRows){0};
    while (write_row(&writer, decoder, rows) != PF_ROW_END)
        g_assert(rows->n_rows < PF_MAX_ROWS);
    return writer.log_probability;
}
