/* planform describe: a sketch-and-extrude part in words. */
#include "engine/dataset/describe.h"
#include "app/commands.h"
#include "engine/import/import.h"

#include <stdio.h>

PfStatus pf_command_describe(char **arguments)
{
    gboolean json = FALSE, faithful = FALSE;
    const GOptionEntry entries[] = {PF_JSON_OPTION(&json), {NULL}};
    g_auto(GStrv) files = pf_cli_parse(arguments, "describe FILE",
                                       "Prints a prompt from which a DeepCAD .json design, or a "
                                       "plan like one, can be rebuilt in place.",
                                       entries);
    if (!files)
        return PF_STATUS_USAGE;
    if (g_strv_length(files) != 1)
        return pf_cli_usage("describe takes one plan or design");
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPart) part = pf_import_part(*files, NULL, &error);
    g_autoptr(PfTelling) telling = part ? pf_describe(part, &faithful, &error) : NULL;
    if (!telling) {
        pf_cli_name_file(&error, *files);
        return pf_cli_fail(error);
    }
    g_autoptr(cJSON) row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "prompt", telling->words);
    cJSON_AddStringToObject(row, "plan", telling->steps);
    if (json)
        pf_cli_print_json(row);
    else
        puts(telling->words);
    if (!faithful)
        fputs("doubt: these numbers do not rebuild quite the same solid\n", stderr);
    return faithful ? PF_STATUS_OK : PF_STATUS_DOUBT;
}
