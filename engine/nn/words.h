/* How a tokenizer cuts text into words before it merges their bytes. */
#pragma once

#include "engine/nn/json.h"

/* Returns a new expression that matches each word in turn, for the "pre_tokenizer" of a
 * tokenizer.json, or NULL if that is not one of the kinds that are known. */
GRegex *pf_words_regex_new(const cJSON *pre_tokenizer);
