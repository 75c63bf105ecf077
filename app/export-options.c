/* Reads the options that say how files are written. */
#include "app/export-options.h"

#include "app/commands.h"
#include "engine/plan/number.h"

#define LEAST_RADIANS 0.01
#define MOST_RADIANS 1.0

void pf_export_words_clear(PfExportWords *words)
{
    g_free(words->schema);
    g_free(words->unit);
    g_free(words->deflection);
    g_free(words->angle);
    g_free(words->face);
}

static gboolean is(const char *word, const char *wanted)
{
    return word && g_ascii_strcasecmp(word, wanted) == 0;
}

/* In mm or radians, which are what a bare number is in. Returns NAN if it is not of @type. */
static double read_quantity(const char *text, PfType type)
{
    char *rest;
    double value = g_ascii_strtod(text, &rest);
    rest += strspn(rest, " ");
    if (!*rest || (type == PF_TYPE_ANGLE && is(rest, "rad")))
        return value;
    const PfUnit *unit;
    if (rest[pf_unit_read(rest, &unit)] || unit->type != type)
        return NAN;
    return value * unit->factor * (type == PF_TYPE_ANGLE ? G_PI / 180 : 1);
}

static gboolean read_words(const PfExportWords *words, PfExportOptions *options, GError **error)
{
    *options = (PfExportOptions){
        is(words->schema, "ap242"),
        is(words->unit, "in") || is(words->unit, "inch"),
        words->deflection ? read_quantity(words->deflection, PF_TYPE_LENGTH) : 0,
        words->angle ? read_quantity(words->angle, PF_TYPE_ANGLE) : 0,
        words->face,
    };
    if (words->schema && !options->ap242 && !is(words->schema, "ap214"))
        return pf_fail(error, PF_ERROR_FILE, "--schema takes ap214 or ap242");
    if (words->unit && !options->inches && !is(words->unit, "mm"))
        return pf_fail(error, PF_ERROR_FILE, "--unit takes mm or in");
    if (words->deflection && !(options->deflection > 0 && isfinite(options->deflection)))
        return pf_fail(error, PF_ERROR_FILE,
                       "--deflection takes a length above zero, such as 0.1 or “0.004 in”");
    if (words->angle && !(options->radians >= LEAST_RADIANS && options->radians <= MOST_RADIANS))
        return pf_fail(error, PF_ERROR_FILE,
                       "--angle takes %g to %g radians, or degrees as in “15 deg”", LEAST_RADIANS,
                       MOST_RADIANS);
    return TRUE;
}

/* An STL file that was asked for in inches must not quietly come out in mm. */
static gboolean check_outputs(const PfExportWords *words, const PfExportOptions *options,
                              char **outputs, GError **error)
{
    PfExportChoice obeyed = 0;
    for (char **path = outputs; path && *path; path++) {
        const PfFormat *format = pf_format_for_path(*path, error);
        if (!format)
            return FALSE;
        obeyed |= format->choices;
    }
    const char *unheeded = words->schema && !(obeyed & PF_EXPORT_SCHEMA)   ? "--schema"
                           : options->inches && !(obeyed & PF_EXPORT_UNIT) ? "--unit"
                           : words->face && !(obeyed & PF_EXPORT_FACE)     ? "--face"
                                                                           : NULL;
    return !unheeded ||
           pf_fail(error, PF_ERROR_FILE, "%s applies to none of the formats asked for", unheeded);
}

gboolean pf_export_options_read(const PfExportWords *words, char **outputs,
                                PfExportOptions *options)
{
    g_autoptr(GError) error = NULL;
    if (read_words(words, options, &error) && check_outputs(words, options, outputs, &error))
        return TRUE;
    pf_cli_usage("%s", error->message);
    return FALSE;
}

char *pf_summary_with_formats(const char *summary)
{
    g_autofree char *list = pf_formats_list(".");
    return g_strdup_printf("%s\nA file's extension picks its format: %s.", summary, list);
}
