/* Finds the best plan for a prompt: the likeliest one, or a near miss that passes more checks. */
#pragma once

#include "engine/generate/attempt.h"

/* Returns an attempt with a part, which the caller frees. Fails when no step of any built. */
PfAttempt *pf_search(const PfTask *task, GError **error);
