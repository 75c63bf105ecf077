/* A backbone, and whatever teaches it to write plans: an adapter, or else a primer. */
#pragma once

#include "engine/generate/drafter.h"
#include "engine/generate/generate.h"
#include "engine/generate/heads.h"
#include "engine/generate/primer.h"

/* In symbols. A request is the prompt with all that the model reads before it. */
#define PF_MAX_REQUEST_SYMBOLS 6000
#define PF_MAX_REPLY_SYMBOLS 2000

typedef struct {
    PfAlphabet alphabet;
    PfNetwork *network;
    PfPointerHeads *heads; /* NULL if commands are written as text */
    PfPrimer *primer;      /* NULL if there is an adapter */
    PfDrafter *drafter;
} PfModel;

/* Fills in the zeroed @model, which the caller clears either way. */
gboolean pf_model_load(PfModel *model, const char *folder, GCancellable *cancellable,
                       GError **error);
void pf_model_clear(PfModel *model);

/* Writes the backbone's input for the last symbol of @script to @row. */
void pf_model_embed(const PfModel *model, const PfScript *script, float *row);

/* Returns what the model reads before it replies to @prompt. Fails if that is too long. */
PfScript *pf_model_ask(const PfModel *model, const char *prompt, const PfGenerateOptions *options,
                       GError **error);
