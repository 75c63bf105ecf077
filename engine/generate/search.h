/* Finds the best plan for a prompt: the likeliest one, or a near miss that passes more checks. */
#pragma once

#include "engine/generate/attempt.h"

/* The model is unsure of a step whose geometry it gives a lower probability than this. */
#define PF_SURE 0.9

/* Returns an attempt with a part, which the caller frees. Fails when no step of any built. */
PfAttempt *pf_search(const PfModel *model, const char *prompt, const PfGenerateOptions *options,
                     GError **error);
