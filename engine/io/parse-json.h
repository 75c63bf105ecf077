/* JSON from outside, read within limits. */
#pragma once

#include "engine/error.h"

#include <cJSON.h>

/* Returns the one value in @text, whose @length bytes have a NUL after them, or NULL with @error
 * set. Texts that are kept together share one limit through their @n_values, which may be NULL. */
cJSON *pf_json_parse(const char *text, gsize length, gsize *n_values, GError **error);
