/* Finds the best plan for a prompt: the likeliest one, or a near miss that passes more checks. */
#pragma once

#include "engine/generate/confirm.h"

/* Returns PfAttempts, the best first, which has a part. Fails when the request is declined, or no
 * step of any attempt built. */
GPtrArray *pf_search(const PfModel *model, PfWriter *writer, const char *prompt,
                     const PfGenerateOptions *options, GError **error);
