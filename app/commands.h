/* The subcommands, and what they share. */
#pragma once

#include "engine/build/part.h"
#include "engine/nn/json.h"

/* These are the exit codes. */
typedef enum {
    PF_STATUS_OK,
    PF_STATUS_FAILED,
    PF_STATUS_USAGE,
    PF_STATUS_DOUBT,
} PfStatus;

/* @arguments begins with the subcommand's name. */
typedef PfStatus PfSubcommand(char **arguments);
PfSubcommand pf_command_generate, pf_command_reconstruct, pf_command_build, pf_command_compare,
    pf_command_eval, pf_command_dataset, pf_command_transcribe, pf_command_describe,
    pf_command_vectors, pf_command_serve, pf_command_install_freecad;

#define PF_OUTPUT_OPTION(paths)                                                                  \
    {                                                                                            \
        "output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, paths, "Write this file; repeats", "FILE" \
    }
#define PF_OUT_DIR_OPTION(path)                                   \
    {                                                             \
        "out-dir", 0, 0, G_OPTION_ARG_FILENAME, path,             \
            "Write ID.plan, ID.step and report.jsonl here", "DIR" \
    }
#define PF_MODEL_OPTION(path)                                                                    \
    {                                                                                            \
        "model", 0, 0, G_OPTION_ARG_FILENAME, path, "Use this folder's model, or hf:OWNER/NAME", \
            "MODEL"                                                                              \
    }
#define PF_JSON_OPTION(flag)                                              \
    {                                                                     \
        "json", 0, 0, G_OPTION_ARG_NONE, flag, "Print the result as JSON" \
    }

/* Reads options, and returns what is left after the subcommand's name, or NULL once it has
 * printed why not. */
GStrv pf_cli_parse(char **arguments, const char *usage, const char *summary,
                   const GOptionEntry *entries);

/* These print to standard error, and return their status. */
G_GNUC_PRINTF(1, 2) PfStatus pf_cli_usage(const char *format, ...);
PfStatus pf_cli_fail(const GError *error);

/* Puts @path before the message of @error, if there is one and it does not name its file. */
void pf_cli_name_file(GError **error, const char *path);

/* Writes to standard output, or appends to @lines, as one line. */
void pf_cli_print_json(const cJSON *value);
void pf_cli_append_json(GString *lines, const cJSON *value);

/* A PfProgressFunc for standard error. */
void pf_cli_progress(const char *message, double fraction, gpointer unused);
/* Wipes the progress line from a terminal, before something else is printed. */
void pf_cli_progress_end(void);
