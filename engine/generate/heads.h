/* The label, value and pointer heads. engine/train/heads.py computes the same. */
#pragma once

#include "engine/generate/menu.h"
#include "engine/nn/network.h"
#include "engine/nn/safetensors.h"

typedef struct PfPointerHeads PfPointerHeads;

/* Returns the labels that @adapter was trained with, or NULL if it writes commands as text. */
GStrv pf_heads_labels(const PfSafetensors *adapter);

/* @network must outlive the result. */
PfPointerHeads *pf_heads_load(const PfSafetensors *adapter, const PfNetwork *network, int n_labels,
                              GError **error);
void pf_heads_free(PfPointerHeads *heads);

/* Writes the backbone's input for the last symbol of @script, which is no token, to @row. */
void pf_heads_embed(const PfPointerHeads *heads, const PfScript *script, float *row);

float pf_heads_label_logit(const PfPointerHeads *heads, int label, const float *state);

/* Writes a logit for each item of the menu that @label has after @script. @states has the
 * backbone's final state for each symbol of @script. */
void pf_heads_point(const PfPointerHeads *heads, PfScript *script, int label, const float *states,
                    float *logits);
