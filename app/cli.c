/* Options and output, for every subcommand. */
#include "app/commands.h"

#include <stdio.h>
#include <unistd.h>

GStrv pf_cli_parse(char **arguments, const char *usage, const char *summary,
                   const GOptionEntry *entries)
{
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_set_summary(context, summary);
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) left = g_strdupv(arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &left, &error)) {
        pf_cli_usage("%s", error->message);
        return NULL;
    }
    return g_strdupv(left + 1 + (g_strcmp0(left[1], "--") == 0));
}

PfStatus pf_cli_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "planform: %s\nSee “planform --help”.\n", message);
    return PF_STATUS_USAGE;
}

PfStatus pf_cli_fail(const GError *error)
{
    pf_cli_progress_end();
    fprintf(stderr, "planform: %s\n", error->message);
    return PF_STATUS_FAILED;
}

void pf_cli_name_file(GError **error, const char *path)
{
    if (*error && (*error)->domain == PF_ERROR)
        g_prefix_error(error, "%s: ", path);
}

void pf_cli_append_json(GString *lines, const cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_printf(lines, "%s\n", valid);
    cJSON_free(text);
}

void pf_cli_print_json(const cJSON *value)
{
    g_autoptr(GString) line = g_string_new(NULL);
    pf_cli_append_json(line, value);
    fputs(line->str, stdout);
}

void pf_cli_progress(const char *message, double fraction, gpointer unused)
{
    /* A terminal gets one line that changes. A log gets a line for each tenth, and for a wait. */
    static int last_tenth = -1;
    int tenth = fraction < 0 ? -1 : (int)(fraction * 10);
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\033[K%s\r", message);
    else if (tenth >= 0 ? tenth != last_tenth : g_str_has_prefix(message, "Waiting"))
        fprintf(stderr, "%s\n", message);
    last_tenth = tenth;
}

void pf_cli_progress_end(void)
{
    pf_cli_progress("", -1, NULL);
}
