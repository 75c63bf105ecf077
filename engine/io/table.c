/* Reads a table of sizes, and puts a row's values into the plan. */
#include "engine/io/table.h"

#include "engine/io/file.h"
#include "engine/io/records.h"
#include "engine/plan/formula.h"
#include "engine/plan/number.h"

#define MAX_TABLE_BYTES (16 << 20)
#define MAX_ROWS 100000
/* Titles and notes may come before the header, which must be within so many lines. */
#define MAX_TITLE_LINES 100
#define DIGITS "0123456789"

typedef struct {
    const PfParameter *parameter; /* NULL for a column of notes */
    const PfUnit *unit;           /* of bare numbers, if the table gives one */
} Column;

struct PfTable {
    PfPlan *plan;
    GArray *columns; /* Column */
    GArray *rows;    /* PfRecord */
    gboolean decimal_commas;
};

void pf_table_free(PfTable *table)
{
    pf_plan_unref(table->plan);
    g_array_unref(table->columns);
    g_clear_pointer(&table->rows, g_array_unref);
    g_free(table);
}

static const PfRecord *record_at(const GArray *records, guint i)
{
    return &g_array_index(records, PfRecord, i);
}

/* "Hole diameter" names hole_diameter, unless it could name two parameters. */
static const PfParameter *find_parameter(const PfPlan *plan, char *name)
{
    const PfParameter *exact = pf_plan_parameter(plan, g_strdelimit(name, " -\n", '_'));
    const PfParameter *alike = NULL;
    guint n_alike = 0;
    GHashTableIter known;
    g_hash_table_iter_init(&known, plan->parameters_by_name);
    for (gpointer key, value; !exact && g_hash_table_iter_next(&known, &key, &value);) {
        if (g_ascii_strcasecmp(key, name) == 0) {
            alike = value;
            n_alike++;
        }
    }
    return n_alike == 1 ? alike : exact;
}

/* Returns NULL unless all of @text is a unit for @parameter, in brackets or not. */
static const PfUnit *read_unit(const char *text, const PfParameter *parameter)
{
    const PfUnit *unit = NULL;
    text += strspn(text, "([ ");
    text += pf_unit_read(text, &unit);
    return unit && unit->type == parameter->type && !text[strspn(text, ")] ")] ? unit : NULL;
}

/* A heading is a name, and perhaps a unit in brackets. */
static Column read_heading(const PfPlan *plan, const char *heading)
{
    gsize length = strcspn(heading, "([");
    g_autofree char *name = g_strchomp(g_strndup(heading, length));
    Column column = {find_parameter(plan, name)};
    if (column.parameter && heading[length])
        column.unit = read_unit(heading + length, column.parameter);
    return !heading[length] || column.unit ? column : (Column){0};
}

/* Returns the separator that makes the line name most parameters, or 0 if it names none. With one
 * column that is not a comma, which is then a decimal one. */
static char separator_of_header(const PfPlan *plan, char **lines, int index)
{
    char best = 0;
    guint most = 0;
    for (const char *separator = ";,\t|"; *separator; separator++) {
        g_autoptr(GArray) records = pf_records_read(lines, index, index + 1, *separator, 1, NULL);
        const GPtrArray *cells = records && records->len ? record_at(records, 0)->cells : NULL;
        guint n_named = 0;
        for (guint i = 0; cells && i < cells->len; i++)
            n_named += read_heading(plan, cells->pdata[i]).parameter != NULL;
        if (n_named > most)
            best = *separator;
        most = MAX(most, n_named);
    }
    return best;
}

/* Returns the records from the header on. */
static GArray *read_records(const PfPlan *plan, char **lines, GError **error)
{
    int n_lines = (int)g_strv_length(lines);
    for (int i = 0; i < MIN(n_lines, MAX_TITLE_LINES); i++) {
        char separator = separator_of_header(plan, lines, i);
        /* The header, the units, and one row too many. */
        if (separator)
            return pf_records_read(lines, i, n_lines, separator, MAX_ROWS + 3, error);
    }
    g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                "a table needs a header that names parameters of the plan%s",
                n_lines > MAX_TITLE_LINES ? ", in its first " G_STRINGIFY(MAX_TITLE_LINES) " lines"
                                          : "");
    return NULL;
}

static gboolean is_value(const PfPlan *plan, const char *cell)
{
    g_autofree char *text =
        *cell ? g_strdelimit(g_strdup(cell), strchr(cell, '(') ? "" : ",", '.') : NULL;
    return text && pf_formula_evaluate(&(PfFormula){plan->parameters_by_name}, text, NULL);
}

/* Names and remarks may have columns, but a misspelt heading must not lose its sizes. */
static gboolean check_is_notes(const PfTable *table, guint column, GError **error)
{
    const PfRecord *header = record_at(table->rows, 0);
    const char *heading = pf_record_cell(header, column);
    /* The first column of a table that a program wrote often numbers the rows, with no heading. */
    for (guint i = 1; (*heading || column) && i < table->rows->len; i++)
        if (is_value(table->plan, pf_record_cell(record_at(table->rows, i), column)))
            return pf_fail(error, PF_ERROR_FILE,
                           "line %d: the column “%s” holds numbers, but is not a parameter of the "
                           "plan%s",
                           header->line, heading,
                           strpbrk(heading, "([") ? " with its unit in brackets" : "");
    return TRUE;
}

static gboolean check_widths(const GArray *records, GError **error)
{
    for (guint i = 0; i < records->len; i++)
        if (record_at(records, i)->cells->len > PF_MAX_CELLS)
            return pf_fail(error, PF_ERROR_FILE, "line %d: a table may have at most %d columns",
                           record_at(records, i)->line, PF_MAX_CELLS);
    return TRUE;
}

static gboolean take_header(PfTable *table, GError **error)
{
    const PfRecord *header = record_at(table->rows, 0);
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < header->cells->len; i++) {
        Column column = read_heading(table->plan, pf_record_cell(header, i));
        if (column.parameter && !g_hash_table_add(named, (gpointer)column.parameter))
            return pf_fail(error, PF_ERROR_FILE, "line %d: two columns name “%s”", header->line,
                           column.parameter->name);
        if (!column.parameter && !check_is_notes(table, i, error))
            return FALSE;
        g_array_append_val(table->columns, column);
    }
    g_array_remove_index(table->rows, 0);
    return TRUE;
}

/* The units may have a row of their own under the header, with a dash for none. */
static void take_units(PfTable *table)
{
    gboolean found = FALSE, dashes = table->rows->len > 0;
    for (guint i = 0; table->rows->len && i < table->columns->len; i++) {
        Column *column = &g_array_index(table->columns, Column, i);
        const char *cell = pf_record_cell(record_at(table->rows, 0), i);
        const PfUnit *unit = column->parameter && !is_value(table->plan, cell)
                                 ? read_unit(cell, column->parameter)
                                 : NULL;
        column->unit = unit ? unit : column->unit;
        found |= unit != NULL;
        dashes &= !column->parameter || (strchr(cell, '-') && !cell[strspn(cell, "[(-)]")]);
    }
    if (found || dashes)
        g_array_remove_index(table->rows, 0);
}

static gboolean has_decimal_commas(const GArray *rows)
{
    for (guint i = 0; i < rows->len; i++) {
        for (guint j = 0; j < record_at(rows, i)->cells->len; j++) {
            const char *cell = pf_record_cell(record_at(rows, i), j);
            if (strchr(cell, ',') && !cell[strspn(cell, DIGITS ",-")])
                return TRUE;
        }
    }
    return FALSE;
}

PfTable *pf_table_load(const char *path, PfPlan *plan, GError **error)
{
    g_auto(GStrv) lines = pf_file_read_lines(path, MAX_TABLE_BYTES, error);
    g_autoptr(PfTable) table = g_new(PfTable, 1);
    *table = (PfTable){pf_plan_ref(plan), g_array_new(FALSE, FALSE, sizeof(Column)),
                       lines ? read_records(plan, lines, error) : NULL};
    if (!table->rows || !check_widths(table->rows, error) || !take_header(table, error))
        return NULL;
    take_units(table);
    table->decimal_commas = has_decimal_commas(table->rows);
    if (table->rows->len && table->rows->len <= MAX_ROWS)
        return g_steal_pointer(&table);
    g_set_error(error, PF_ERROR, PF_ERROR_FILE, "a table needs 1 to %d rows under its header",
                MAX_ROWS);
    return NULL;
}

guint pf_table_count(const PfTable *table)
{
    return table->rows->len;
}

int pf_table_line(const PfTable *table, guint row)
{
    return record_at(table->rows, row)->line;
}

/* Returns what is wrong with a cell that a spreadsheet has spoilt, or NULL. */
static const char *fault_of(const PfTable *table, const char *cell)
{
    if (*cell == '#')
        return "is a spreadsheet's error";
    /* 3/16/2025 would pass for two divisions. */
    const char *mark = strpbrk(cell + 1, "/-");
    if (mark && strrchr(cell, *mark) != mark &&
        !cell[strspn(cell, *mark == '/' ? DIGITS "/" : DIGITS "-")])
        return "is a date, which the spreadsheet may have made from a fraction";
    if (table->decimal_commas && g_regex_match_simple("^-?[1-9]\\d{0,2}\\.\\d{3}$", cell, 0, 0))
        return "could be thousands or decimals, since other cells have decimal commas";
    return NULL;
}

/* Returns the cell as one would type it into a parameter. */
static char *spell_cell(const Column *column, const char *cell)
{
    char *end = NULL;
    g_autofree char *pointed = g_strdelimit(g_strdup(cell), ",", '.');
    double value = strpbrk(cell, "eE") ? g_ascii_strtod(pointed, &end) : 0;
    g_autofree char *text = end && !*end ? pf_decimal_format(value, 12) : g_strdup(cell);
    gboolean bare = !text[strspn(text, DIGITS ".,/- ")];
    return column->unit && bare ? g_strdup_printf("%s %s", text, column->unit->name)
                                : g_steal_pointer(&text);
}

static void setting_clear(gpointer setting)
{
    g_free((char *)((PfSetting *)setting)->typed);
}

/* A spreadsheet's last row of sums would pass for one more part. */
static gboolean is_total(const PfTable *table, guint row)
{
    const char *name = pf_record_cell(record_at(table->rows, row), 0);
    return row > 0 && row + 1 == table->rows->len &&
           !g_array_index(table->columns, Column, 0).parameter &&
           g_regex_match_simple("^((grand )?totals?|sum):?$", name, G_REGEX_CASELESS, 0);
}

static gboolean list_settings(const PfTable *table, const PfRecord *record, GArray *settings,
                              GError **error)
{
    for (guint i = table->columns->len; i < record->cells->len; i++)
        if (*pf_record_cell(record, i))
            return pf_fail(error, PF_ERROR_FILE,
                           "it has more cells than the header; a value with a comma needs quotes");
    for (guint i = 0; i < table->columns->len; i++) {
        const Column *column = &g_array_index(table->columns, Column, i);
        const char *cell = pf_record_cell(record, i);
        if (column->parameter && i >= record->cells->len)
            return pf_fail(error, PF_ERROR_FILE, "it ends before its cell for %s",
                           column->parameter->name);
        if (!column->parameter || !*cell)
            continue;
        const char *name = column->parameter->name, *fault = fault_of(table, cell);
        if (fault)
            return pf_fail(error, PF_ERROR_FILE, "%s: “%s” %s", name, cell, fault);
        PfSetting setting = {name, spell_cell(column, cell)};
        g_array_append_val(settings, setting);
    }
    return TRUE;
}

PfPlan *pf_table_apply(const PfTable *table, guint row, GError **error)
{
    if (is_total(table, row)) {
        g_set_error_literal(
            error, PF_ERROR, PF_ERROR_FILE,
            "it is a row of totals; remove it, or give it another name if it is a part");
        return NULL;
    }
    g_autoptr(GArray) settings = g_array_new(FALSE, FALSE, sizeof(PfSetting));
    g_array_set_clear_func(settings, setting_clear);
    return list_settings(table, record_at(table->rows, row), settings, error)
               ? pf_plan_set_all(table->plan, (PfSetting *)settings->data, settings->len, error)
               : NULL;
}
