/* A table of sizes for the example plate. */
#include "engine/io/table.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfTable) table = pf_table_load(fuzz_file(data, size), fuzz_plate(), &error);
    fuzz_check(table, error);
    for (guint row = 0; table && row < pf_table_count(table); row++) {
        g_autoptr(PfPlan) plan = pf_table_apply(table, row, &error);
        fuzz_check(plan, error);
        g_clear_error(&error);
    }
    return 0;
}
