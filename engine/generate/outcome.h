/* Turns the model's best attempt into a document, with its prompt and its doubts. */
#pragma once

#include "engine/generate/attempt.h"

/* @attempt has a part. The text of a plan that is being changed is kept wherever it can be. */
PfPart *pf_outcome_write(const PfAttempt *attempt, const char *prompt,
                         const PfGenerateOptions *options, GError **error);
