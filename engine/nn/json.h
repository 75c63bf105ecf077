/* Reading the JSON that comes with a model. */
#pragma once

#include "engine/error.h"

#include <cJSON.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* Returns the object in the file at @path, or NULL with @error set. */
cJSON *pf_json_load(const char *path, GError **error);

/* These take NULL for a missing value, so that they nest. */
const cJSON *pf_json_member(const cJSON *object, const char *key);
gboolean pf_json_equals(const cJSON *value, const char *text);

/* Returns @value if it is a whole number from 0 to @limit, and -1 otherwise. */
gint64 pf_json_count(const cJSON *value, gint64 limit);

/* Sets @error to say that @key in @root, from @path, has a value that cannot be run, and what kinds
 * of model are @taken. Returns FALSE. */
gboolean pf_json_refuse(const char *path, const cJSON *root, const char *key, const char *taken,
                        GError **error);
