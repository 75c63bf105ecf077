/* planform-window, which planform turns into when it has no subcommand. */
#include "ui/application.h"

#include <stdio.h>

/* Its arguments are the model's folder, which may be empty, and the files to open. */
int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("planform-window is started by planform, and has no use by itself.\n", stderr);
        return 2;
    }
    g_set_prgname("planform");
    return pf_ui_run((const char *const *)argv + 2, *argv[1] ? argv[1] : NULL);
}
