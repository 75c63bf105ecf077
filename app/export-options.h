/* The options that say how a part's files are written. */
#pragma once

#include "engine/io/export.h"

/* As they were typed, or NULL. */
typedef struct {
    char *schema, *unit, *deflection, *angle, *face;
} PfExportWords;

void pf_export_words_clear(PfExportWords *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfExportWords, pf_export_words_clear)

/* clang-format off */
#define PF_EXPORT_OPTIONS(words)                                                                   \
    {"schema", 0, 0, G_OPTION_ARG_STRING, &(words)->schema, "Of STEP (ap214)", "ap214|ap242"},     \
    {"unit", 0, 0, G_OPTION_ARG_STRING, &(words)->unit, "Of STEP and DXF (mm)", "mm|in"},          \
    {"deflection", 0, 0, G_OPTION_ARG_STRING, &(words)->deflection,                                \
     "How far a mesh may stray from the part", "LENGTH"},                                \
    {"angle", 0, 0, G_OPTION_ARG_STRING, &(words)->angle,                                          \
     "How far a mesh may bend between facets", "ANGLE"},                                 \
    {"face", 0, 0, G_OPTION_ARG_STRING, &(words)->face,                                            \
     "The face for DXF (the largest flat one)", "STEP.FACE"}
/* clang-format on */

/* Reads @words, which must outlive @options, for writing the NULL-terminated @outputs, which may be
 * NULL. Prints the reason and returns FALSE if a format is unknown, or a word is wrong or of no use
 * to any of them. */
gboolean pf_export_options_read(const PfExportWords *words, char **outputs,
                                PfExportOptions *options);

/* Returns @summary with the list of formats after it. */
char *pf_summary_with_formats(const char *summary);
