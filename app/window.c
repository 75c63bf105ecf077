/* planform-window, which planform turns into when it has no subcommand. */
#include "ui/application.h"

#include <stdio.h>

/* Its arguments are a plan's path and the model's folder, and either may be empty. */
int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("planform-window is started by planform, and has no use by itself.\n", stderr);
        return 2;
    }
    g_set_prgname("planform");
    return pf_ui_run(*argv[1] ? argv[1] : NULL, *argv[2] ? argv[2] : NULL);
}
