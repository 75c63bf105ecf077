/* The planform program: a subcommand, or else the window. */
#include "app/commands.h"
#include "engine/io/file.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

static const char summary[] =
    "Opens the window. These subcommands need no display, and each has its own --help:\n"
    "\n"
    "  generate   A prompt, or a file of them, to parts\n"
    "  reconstruct  Pictures of a part to the part\n"
    "  build      A plan to a part, or to a family of them\n"
    "  compare    How well a part agrees with its truth\n"
    "  eval       The same for a suite of prompts or parts\n"
    "  dataset    Training pairs from recipes\n"
    "  transcribe Training pairs to what the trainer reads\n"
    "  describe   A DeepCAD design to a prompt\n"
    "  vectors    A DeepCAD design to its rows of integers\n"
    "  serve      Building and generating for another program\n"
    "  install-freecad  Installs the FreeCAD workbench\n"
    "\n"
    "Exit codes: 0 ok; 1 failed; 2 wrong usage; 3 written, but in doubt.";

/* It is a program of its own, since loading GTK takes longer than most builds do. */
static PfStatus become_window(char **files, const char *model_dir)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *program = pf_program_find("planform-window", &error);
    if (program) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_strv_builder_add_many(builder, "planform", model_dir ? model_dir : "", NULL);
        g_strv_builder_addv(builder, (const char **)files);
        g_auto(GStrv) arguments = g_strv_builder_end(builder);
        execv(program, arguments);
        g_set_error(&error, PF_ERROR, PF_ERROR_FILE, "cannot run “%s”: %s", program,
                    g_strerror(errno));
    }
    return pf_cli_fail(error);
}

static PfStatus open_window(char **arguments)
{
    g_autofree char *model_dir = NULL;
    gboolean version = FALSE;
    const GOptionEntry entries[] = {
        PF_MODEL_OPTION(&model_dir),
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version"},
        {NULL},
    };
    g_auto(GStrv) files = pf_cli_parse(arguments, "[FILE.plan | IMAGE...]", summary, entries);
    if (!files)
        return PF_STATUS_USAGE;
    if (version) {
        puts("planform " PF_VERSION);
        return PF_STATUS_OK;
    }
    if (*files && !pf_files_are_pictures((const char *const *)files) &&
        (files[1] || (!strchr(*files, '.') && !g_file_test(*files, G_FILE_TEST_EXISTS))))
        return pf_cli_usage("“%s” is not a subcommand, and the window opens one plan, or pictures",
                            *files);
    return become_window(files, model_dir);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        PfSubcommand *run;
    } subcommands[] = {
        {"generate", pf_command_generate},
        {"reconstruct", pf_command_reconstruct},
        {"build", pf_command_build},
        {"compare", pf_command_compare},
        {"eval", pf_command_eval},
        {"dataset", pf_command_dataset},
        {"transcribe", pf_command_transcribe},
        {"describe", pf_command_describe},
        {"vectors", pf_command_vectors},
        {"serve", pf_command_serve},
        {"install-freecad", pf_command_install_freecad},
    };
    /* Only the character set: numbers are printed with a point everywhere. */
    setlocale(LC_CTYPE, "");
    setvbuf(stdout, NULL, _IOLBF, 0);
    g_set_prgname("planform");
    for (gsize i = 0; argc > 1 && i < G_N_ELEMENTS(subcommands); i++)
        if (g_str_equal(argv[1], subcommands[i].name))
            return (int)subcommands[i].run(argv + 1);
    return (int)open_window(argv);
}
