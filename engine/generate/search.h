/* Finds the best plan for a prompt: the likeliest one, or a near miss that passes more checks. */
#pragma once

#include "engine/generate/confirm.h"

/* Returns an attempt with a part, which the caller
 * frees. Fails when the request is declined, or no step of any attempt built. */
PfAttempt *pf_search(const PfModel *model, PfWriter *writer, const char *prompt,
                     const PfGenerateOptions *options, GError **error);
