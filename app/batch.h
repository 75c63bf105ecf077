/* Files of prompts, one JSON object a line, for generate --batch and eval. */
#pragma once

#include "app/report.h"
#include "engine/generate/generate.h"

typedef struct {
    cJSON *json;
    char *id;           /* safe as a file's name, and unique */
    const char *prompt; /* may be NULL if it was not needed */
    int line;
} PfRow;

/* Returns the PfRows. The whole file is checked before any of it is run. */
GArray *pf_batch_read(const char *path, gboolean need_prompts, GError **error);

/* Called with each row's outcome, and the JSON for it, which it may add to. @part is NULL if none
 * was built. */
typedef void PfRowFunc(const PfRow *row, const PfPart *part, const PfReport *report, cJSON *json,
                       gpointer user_data);

/* Loads the model, with progress and any notice on standard error. */
PfGenerator *pf_cli_load_generator(const char *model, GError **error);

gboolean pf_batch_make_folder(const char *out_dir, GError **error);

/* Generates every row. With an @out_dir, writes ID.plan, ID.step and report.jsonl there. */
gboolean pf_batch_run(const GArray *rows, const char *model_dir, const char *out_dir,
                      PfRowFunc *each, gpointer user_data, GError **error);
