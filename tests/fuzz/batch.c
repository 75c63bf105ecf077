/* A file of prompts. */
#include "app/batch.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) rows = pf_batch_read(fuzz_file(data, size), TRUE, &error);
    fuzz_check(rows, error);
    for (guint i = 0; rows && i < rows->len; i++) {
        const PfRow *row = &g_array_index(rows, PfRow, i);
        g_assert_true(*row->id && !strchr(row->id, '/'));
        pf_prompt_check(row->prompt, NULL);
    }
    return 0;
}
