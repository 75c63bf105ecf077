/* What a model with no adapter is told before a request: the language, and similar examples. */
#pragma once

#include "engine/nn/tokenizer.h"
#include "engine/plan/plan.h"

typedef struct PfPrimer PfPrimer;

PfPrimer *pf_primer_new(GError **error);
void pf_primer_free(PfPrimer *primer);

/* Returns the gint32 tokens of a conversation that ends with @prompt. @from is the plan that it
 * asks to change, or NULL. */
GArray *pf_primer_encode(const PfPrimer *primer, const PfTokenizer *tokenizer, const char *prompt,
                         const PfPlan *from, GError **error);
