/* Stands in for libFuzzer: gives a target each file of a folder once. */
#include "tests/fuzz/fuzz.h"

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, ==, 2);
    g_autoptr(GDir) folder = g_dir_open(argv[1], 0, NULL);
    int n_files = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder)); n_files++) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL);
        g_autofree char *data = NULL;
        gsize size = 0;
        g_assert_true(g_file_get_contents(path, &data, &size, NULL));
        LLVMFuzzerTestOneInput((const uint8_t *)data, size);
    }
    g_assert_cmpint(n_files, >, 0);
    return 0;
}
