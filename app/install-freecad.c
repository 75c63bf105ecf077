/* planform install-freecad: copies the workbench to where FreeCAD looks for add-ons. */
#include "app/commands.h"
#include "engine/io/file.h"

#include <stdio.h>

#define MAX_FILE_BYTES (1 << 20)

static gboolean copy_folder(const char *from, const char *to, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(from, 0, error);
    if (!folder)
        return FALSE;
    g_mkdir_with_parents(to, 0755);
    gboolean copied = TRUE;
    for (const char *name; copied && (name = g_dir_read_name(folder));) {
        g_autofree char *source = g_build_filename(from, name, NULL);
        g_autofree char *target = g_build_filename(to, name, NULL);
        if (g_file_test(source, G_FILE_TEST_IS_DIR)) {
            copied = g_str_equal(name, "__pycache__") || copy_folder(source, target, error);
            continue;
        }
        gsize length;
        g_autofree char *contents = pf_file_read(source, MAX_FILE_BYTES, &length, error);
        copied = contents && pf_file_write(target, contents, length, error);
    }
    return copied;
}

/* The workbench finds this program by the path that is left beside it. */
static gboolean install(const char *modules, GError **error)
{
    g_autofree char *target = g_build_filename(modules, "Planform", NULL);
    g_autofree char *note = g_build_filename(target, "program.txt", NULL);
    g_autofree char *program = pf_program_find("planform", error);
    g_autofree char *plugin = program ? pf_program_find("plugin", error) : NULL;
    if (!plugin || !copy_folder(plugin, target, error) ||
        !pf_file_write(note, program, strlen(program), error))
        return FALSE;
    printf("Installed in %s\n", target);
    return TRUE;
}

/* From 1.1 on, each version of FreeCAD has a folder of its own, such as v1-1. */
static gboolean install_for_user(GError **error)
{
    g_autofree char *data = g_build_filename(g_get_user_data_dir(), "FreeCAD", NULL);
    g_autofree char *shared = g_build_filename(data, "Mod", NULL);
    g_autoptr(GDir) folder = g_dir_open(data, 0, NULL);
    gboolean installed = install(shared, error);
    for (const char *name; installed && folder && (name = g_dir_read_name(folder));) {
        g_autofree char *own = g_build_filename(data, name, "Mod", NULL);
        installed = !g_regex_match_simple("^v\\d+-\\d+$", name, 0, 0) || install(own, error);
    }
    return installed;
}

PfStatus pf_command_install_freecad(char **arguments)
{
    g_autofree char *modules = NULL;
    const GOptionEntry entries[] = {
        {"dir", 0, 0, G_OPTION_ARG_FILENAME, &modules,
         "FreeCAD's Mod folder, if it is not the usual one", "DIR"},
        {NULL},
    };
    g_auto(GStrv) rest = pf_cli_parse(arguments, "install-freecad",
                                      "Installs the FreeCAD workbench for this user.", entries);
    if (!rest || *rest)
        return rest ? pf_cli_usage("install-freecad takes no file") : PF_STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    return (modules ? install(modules, &error) : install_for_user(&error)) ? PF_STATUS_OK
                                                                           : pf_cli_fail(error);
}
