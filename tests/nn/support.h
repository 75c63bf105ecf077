/* Files that the network tests share: the backbone, fixtures, and ones made for the occasion. */
#pragma once

#include "engine/nn/json.h"

/* g_test_init(), and a scratch folder that pf_test_run() removes. */
void pf_test_init(int *argc, char ***argv);
int pf_test_run(void);

/* These return new strings. The backbone is downloaded if need be. */
char *pf_test_backbone(void);
char *pf_test_path(const char *name);
char *pf_test_write(const char *name, const void *data, gssize size);
char *pf_test_write_safetensors(const char *name, const char *index, const void *data, gsize size);

/* Writes a seeded adapter for the backbone, the same one that make_fixtures.py merges. Its
 * vocabulary is every @token_step'th of the first 49152 ids. */
char *pf_test_write_adapter(int rank, int token_step);

cJSON *pf_test_fixture(const char *name);

/* Returns a new array of gint32. */
GArray *pf_test_integers(const cJSON *list);

/* A row of layouts.json, and the model that it describes, written to @folder in the scratch folder.
 * Returns the model's path. */
cJSON *pf_test_layout(const char *name);
char *pf_test_write_tiny(const cJSON *layout, const char *folder);

/* Asserts that @error is one of ours and that its message contains @words, and clears it. */
void pf_test_expect_error(GError **error, PfErrorCode code, const char *words);
