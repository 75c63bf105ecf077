/* The picture decoder's rows, as far as their plan's text. Each byte is a command or a value, or
 * else the next one that the grammar allows. */
#include "engine/picture/rows.h"
#include "engine/picture/convert.h"
#include "tests/fuzz/fuzz.h"

static void add_row(PfRows *rows, const uint8_t *bytes)
{
    PfDecoderRow *row = &rows->rows[rows->n_rows];
    int command = bytes[0];
    for (; !pf_rows_allow_command(rows, command % PF_N_ROW_COMMANDS); command++)
        g_assert_cmpint(command, <, bytes[0] + PF_N_ROW_COMMANDS);
    row->command = command % PF_N_ROW_COMMANDS;
    for (int field = 0; row->command != PF_ROW_END && field < PF_ROW_VALUES; field++) {
        int value = bytes[1 + field];
        for (; !pf_rows_allow_value(rows, field, value % PF_BINS); value++)
            g_assert_cmpint(value, <, bytes[1 + field] + PF_BINS);
        row->values[field] = value % PF_BINS;
    }
    rows->n_rows++;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t bytes[PF_MAX_ROWS][1 + PF_ROW_VALUES] = {0};
    memcpy(bytes, data, MIN(size, sizeof bytes));
    PfRows rows = {0};
    do {
        g_assert_cmpint(rows.n_rows, <, PF_MAX_ROWS);
        add_row(&rows, bytes[rows.n_rows]);
    } while (rows.rows[rows.n_rows - 1].command != PF_ROW_END);
    PfPrisms prisms;
    PfLens lens;
    pf_rows_read(&rows, &prisms, &lens);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_prisms_plan(&prisms, fuzz_without_building(), &error);
    fuzz_check(plan, error);
    return 0;
}
