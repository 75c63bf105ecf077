/* The input of planform serve. Plans are built, but its model is a folder that holds none. */
#include "app/commands.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_assert_nonnull(freopen(fuzz_file(data, size), "r", stdin));
    g_assert_nonnull(freopen("/dev/null", "w", stdout));
    char *arguments[] = {"serve", "--model=" PF_SOURCE_DIR "/tests/fuzz", NULL};
    g_assert_cmpint(pf_command_serve(arguments), ==, PF_STATUS_OK);
    return 0;
}
