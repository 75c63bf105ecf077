/* Feeds lines to libcsv, and keeps the line that each record began on. */
#include "engine/io/records.h"

#include <csv.h>

#define NO_BREAK_SPACE 0x00A0
#define MINUS_SIGN 0x2212

typedef struct {
    GArray *records;
    PfRecord next;
    gboolean filled;
} Reader;

static void record_clear(gpointer record)
{
    g_ptr_array_unref(((PfRecord *)record)->cells);
}

/* Returns the cell trimmed, with plain spaces and minus signs for typographic ones. */
static char *tidy(const char *text, gsize length)
{
    char *cell = g_strndup(text ? text : "", length), *to = cell;
    for (const char *at = cell; *at;) {
        gunichar character = g_utf8_get_char(at);
        at = g_utf8_next_char(at);
        to += g_unichar_to_utf8(character == NO_BREAK_SPACE ? ' '
                                : character == MINUS_SIGN   ? '-'
                                                            : character,
                                to);
    }
    *to = '\0';
    return g_strstrip(cell);
}

static void on_cell(void *text, size_t length, void *data)
{
    Reader *reader = data;
    if (reader->next.cells->len > PF_MAX_CELLS)
        return;
    char *cell = tidy(text, length);
    g_ptr_array_add(reader->next.cells, cell);
    reader->filled |= *cell != '\0';
}

static void on_end(int character, void *data)
{
    Reader *reader = data;
    if (reader->filled || reader->next.cells->len > PF_MAX_CELLS)
        g_array_append_val(reader->records, reader->next);
    else
        record_clear(&reader->next);
    *reader = (Reader){reader->records, {0, g_ptr_array_new_with_free_func(g_free)}};
}

GArray *pf_records_read(char **lines, int first, int end, char separator, guint most,
                        GError **error)
{
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(PfRecord));
    g_array_set_clear_func(records, record_clear);
    Reader reader = {records, {0, g_ptr_array_new_with_free_func(g_free)}};
    struct csv_parser parser;
    /* Not strict, which would refuse the inch mark of 1/4". */
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    for (int i = first; i < end && records->len < most; i++) {
        if (!reader.next.line)
            reader.next.line = i + 1;
        csv_parse(&parser, lines[i], strlen(lines[i]), on_cell, on_end, &reader);
        csv_parse(&parser, "\n", 1, on_cell, on_end, &reader);
    }
    csv_free(&parser);
    record_clear(&reader.next);
    if (reader.next.line)
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "line %d: a quote is not closed",
                    reader.next.line);
    return reader.next.line ? NULL : g_steal_pointer(&records);
}
