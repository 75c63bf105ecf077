/* The model at work on one prompt: it ranks what could follow any plan so far. */
#pragma once

#include "engine/generate/drafter.h"
#include "engine/generate/grammar.h"
#include "engine/nn/network.h"
#include "engine/nn/tokenizer.h"

#define PF_MAX_PROMPT_TOKENS 1500
#define PF_MAX_PLAN_TOKENS 1200
#define PF_N_OPTIONS 3
/* Ends the prompt, and then the plan. */
#define PF_END_TOKEN 2

typedef struct {
    PfTokenizer *tokenizer;
    PfNetwork *network;
    PfDrafter *drafter;
} PfModel;

typedef struct {
    gint32 token;
    float log_probability; /* among all tokens, so one that the grammar forced is unlikely */
} PfOption;

typedef struct PfWriter PfWriter;

/* Fails if the prompt is too long. */
PfWriter *pf_writer_new(const PfModel *model, const char *prompt, GError **error);
void pf_writer_free(PfWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfWriter, pf_writer_free)

/* Fills @options with the likeliest tokens that @grammar allows after the gint32 @plan_tokens,
 * best first, and returns how many there are. Work on a shared beginning is reused. */
int pf_writer_options(PfWriter *writer, const GArray *plan_tokens, const PfGrammar *grammar,
                      PfOption options[PF_N_OPTIONS]);
