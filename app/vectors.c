/* planform vectors: a design as DeepCAD's rows of integers, and the accuracy of one against
 * another. */
#include "app/commands.h"
#include "engine/import/import.h"
#include "engine/io/file.h"
#include "engine/picture/convert.h"

#include <stdio.h>

typedef struct {
    gboolean revised, canonical;
} Form;

/* A file of vectors is taken as it is, unless another form is asked for. */
static PfVectors *convert(const cJSON *json, Form form, GError **error)
{
    g_autoptr(PfVectors) given = NULL;
    if (pf_vectors_are_in(json) && !(given = pf_vectors_read(json, error)))
        return NULL;
    form.revised |= given && given->revised;
    if (given && !form.canonical && form.revised == given->revised)
        return g_steal_pointer(&given);
    g_autoptr(PfDesign) design = given ? pf_vectors_design(given) : pf_design_read(json, error);
    if (!design || !form.canonical)
        return design ? pf_design_vectors(design, form.revised, error) : NULL;
    PfPrisms prisms;
    if (pf_design_prisms(design, &prisms))
        return pf_prisms_vectors(&prisms, form.revised, error);
    g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                "--canonical takes up to %d joins and cuts along the axes, with %d curves in all, "
                "whose profiles are closed and do not overlap",
                PF_MAX_PRISMS, PF_MAX_STROKES);
    return NULL;
}

static PfVectors *load(const char *path, Form form, GError **error)
{
    g_autoptr(cJSON) json = pf_import_json(path, error);
    PfVectors *vectors = json ? convert(json, form, error) : NULL;
    pf_cli_name_file(error, path);
    return vectors;
}

static gboolean print_score(const PfVectors *guess, const char *path, Form form, GError **error)
{
    g_autoptr(PfVectors) truth = load(path, form, error);
    if (!truth)
        return FALSE;
    if (truth->revised != guess->revised)
        return pf_fail(error, PF_ERROR_FILE, "only one of the files is revised; add --revised");
    PfVectorScore score = pf_vectors_score(guess, truth);
    g_autoptr(cJSON) json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "command_accuracy",
                            (double)score.right_commands / score.commands);
    cJSON_AddNumberToObject(json, "parameter_accuracy",
                            score.parameters ? (double)score.right_parameters / score.parameters
                                             : NAN);
    cJSON_AddNumberToObject(json, "commands", score.commands);
    cJSON_AddNumberToObject(json, "parameters", score.parameters);
    pf_cli_print_json(json);
    return TRUE;
}

PfStatus pf_command_vectors(char **arguments)
{
    g_autofree char *output = NULL;
    g_autofree char *truth = NULL;
    Form form = {0};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the rows here", "FILE.json"},
        {"revised", 0, 0, G_OPTION_ARG_NONE, &form.revised, "Use RealCAD's form, with one scale"},
        {"canonical", 0, 0, G_OPTION_ARG_NONE, &form.canonical,
         "Drop the choices that the solid does not show, such as its origin"},
        {"against", 0, 0, G_OPTION_ARG_FILENAME, &truth, "Print the accuracy against this design",
         "TRUTH.json"},
        {NULL},
    };
    g_auto(GStrv) files =
        pf_cli_parse(arguments, "vectors DESIGN.json",
                     "Writes a design as DeepCAD's rows of 17 integers.", entries);
    if (!files)
        return PF_STATUS_USAGE;
    if (g_strv_length(files) != 1 || (output && truth))
        return pf_cli_usage("vectors takes one design, and -o or --against but not both");
    if (output && !pf_import_is_design(output))
        return pf_cli_usage("the output's name must end in .json");
    if (output && pf_import_would_replace(files[0], output))
        return pf_cli_usage("the output would replace the design");
    g_autoptr(GError) error = NULL;
    g_autoptr(PfVectors) vectors = load(files[0], form, &error);
    g_autofree char *text = vectors ? pf_vectors_print(vectors) : NULL;
    if (text && truth)
        print_score(vectors, truth, form, &error);
    else if (text && output)
        pf_file_write(output, text, strlen(text), &error);
    else if (text)
        fputs(text, stdout);
    return error ? pf_cli_fail(error) : PF_STATUS_OK;
}
