/* Feeds lines to libcsv, and keeps the line that each record began on. */
#include "engine/io/records.h"

#include <csv.h>

typedef struct {
    GArray *records;
    PfRecord next;
    gboolean filled;
} Reader;

static void record_clear(gpointer record)
{
    g_ptr_array_unref(((PfRecord *)record)->cells);
}

static void on_cell(void *text, size_t length, void *data)
{
    Reader *reader = data;
    g_autoptr(GString) cell = g_string_new_len(text, (gssize)length);
    g_string_replace(cell, "\u00A0", " ", 0);
    g_string_replace(cell, "\u2212", "-", 0);
    g_ptr_array_add(reader->next.cells, g_strdup(g_strstrip(cell->str)));
    reader->filled |= *cell->str != '\0';
}

static void on_end(int character, void *data)
{
    Reader *reader = data;
    if (reader->filled)
        g_array_append_val(reader->records, reader->next);
    else
        record_clear(&reader->next);
    *reader = (Reader){reader->records, {0, g_ptr_array_new_with_free_func(g_free)}};
}

GArray *pf_records_read(char **lines, int first, int end, char separator, GError **error)
{
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(PfRecord));
    g_array_set_clear_func(records, record_clear);
    Reader reader = {records, {0, g_ptr_array_new_with_free_func(g_free)}};
    struct csv_parser parser;
    /* Not strict, which would refuse the inch mark of 1/4". */
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    for (int i = first; i < end; i++) {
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
