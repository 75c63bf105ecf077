/* Lays out the figures of a suite or of a case, and prints tables. */
#include "app/tables.h"

#include <stdio.h>

#define MAX_COLUMNS 16

static cJSON *add_array(cJSON *parent)
{
    cJSON *array = cJSON_CreateArray();
    cJSON_AddItemToArray(parent, array);
    return array;
}

G_GNUC_PRINTF(2, 3) static void add_text(cJSON *row, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cJSON_AddItemToArray(row, cJSON_CreateString(text));
}

static cJSON *add_row(cJSON *table, const char *label)
{
    cJSON *row = add_array(table);
    add_text(row, "%s", label);
    return row;
}

static double number(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

/* Returns whether there is such a figure. */
static gboolean add_figure(cJSON *row, const cJSON *object, const char *key, int decimals)
{
    double value = number(object, key);
    if (isnan(value))
        add_text(row, "-");
    else
        add_text(row, "%.*f", decimals, value);
    return !isnan(value);
}

static cJSON *add_table(cJSON *tables, const char *const *heading)
{
    cJSON *table = add_array(tables);
    cJSON_AddItemToArray(table, cJSON_CreateStringArray(heading, g_strv_length((char **)heading)));
    return table;
}

static void add_counts(cJSON *tables, const cJSON *suites)
{
    cJSON *table = add_table(tables, (const char *[]){"suite", "cases", "right", "%", "ok",
                                                      "ok, wrong", "failed", "mean s", NULL});
    for (const cJSON *suite = suites->child; suite; suite = suite->next) {
        cJSON *row = add_row(table, suite->string);
        add_figure(row, suite, "cases", 0);
        add_figure(row, suite, "right", 0);
        add_text(row, "%.1f", 100 * number(suite, "right") / number(suite, "cases"));
        add_figure(row, suite, "ok", 0);
        add_figure(row, suite, "ok_wrong", 0);
        add_figure(row, suite, "failed", 0);
        add_figure(row, suite, "mean_seconds", 2);
    }
}

static const cJSON *group_of(const cJSON *suite, const char *key)
{
    return cJSON_GetObjectItem(cJSON_GetObjectItem(suite, "metrics"), key);
}

/* A column for each figure in the group called @key, unless no suite has any. */
static void add_group(cJSON *tables, const cJSON *suites, const char *key, const char *title,
                      const char *prefix)
{
    cJSON *table = cJSON_CreateArray(), *heading = add_row(table, title);
    const cJSON *figure;
    cJSON_ArrayForEach(figure, group_of(suites->child, key))
        add_text(heading, "%s%s", prefix, figure->string);
    gboolean any = FALSE;
    for (const cJSON *suite = suites->child; suite; suite = suite->next) {
        cJSON *row = add_row(table, suite->string);
        cJSON_ArrayForEach(figure, group_of(suite, key)) any |=
            add_figure(row, group_of(suite, key), figure->string, 1);
    }
    if (any)
        cJSON_AddItemToArray(tables, table);
    else
        cJSON_Delete(table);
}

cJSON *pf_tables_of_suites(const cJSON *suites)
{
    cJSON *tables = cJSON_CreateArray();
    add_counts(tables, suites);
    if (!number(cJSON_GetObjectItemCaseSensitive(suites, "all"), "compared"))
        return tables;
    add_group(tables, suites, "accuracy", "accuracy, %", "");
    add_group(tables, suites, "precision", "precision, %", "");
    add_group(tables, suites, "rmr", "repairable, %", "RMR@");
    add_group(tables, suites, "f1", "F1, %", "");
    cJSON *table = add_table(tables, (const char *[]){"shape", "compared", "mean CD", "median CD",
                                                      "IoU", "invalid %", NULL});
    for (const cJSON *suite = suites->child; suite; suite = suite->next) {
        const cJSON *metrics = cJSON_GetObjectItem(suite, "metrics");
        cJSON *row = add_row(table, suite->string);
        add_figure(row, suite, "compared", 0);
        add_figure(row, metrics, "chamfer", 2);
        add_figure(row, metrics, "median_chamfer", 2);
        add_figure(row, metrics, "iou", 3);
        add_figure(row, metrics, "invalid", 1);
    }
    return tables;
}

static void add_elements(cJSON *tables, const cJSON *metrics)
{
    cJSON *table = add_table(
        tables, (const char *[]){"", "accuracy %", "of truth", "precision %", "of part", NULL});
    const cJSON *count;
    cJSON_ArrayForEach(count, cJSON_GetObjectItem(metrics, "counts"))
    {
        cJSON *row = add_row(table, count->string);
        add_figure(row, cJSON_GetObjectItem(metrics, "accuracy"), count->string, 1);
        add_text(row, "%.0f/%.0f", number(count, "truth_matched"), number(count, "truth"));
        add_figure(row, cJSON_GetObjectItem(metrics, "precision"), count->string, 1);
        add_text(row, "%.0f/%.0f", number(count, "part_matched"), number(count, "part"));
    }
}

cJSON *pf_tables_of_case(const cJSON *metrics)
{
    cJSON *tables = cJSON_CreateArray();
    add_elements(tables, metrics);
    cJSON *table = add_table(tables, (const char *[]){"", "value", NULL});
    add_text(add_row(table, "tolerance, mm"), "%.3g", number(metrics, "tolerance"));
    add_figure(add_row(table, "wrong faces"), metrics, "wrong_faces", 0);
    const cJSON *figure = cJSON_GetObjectItem(metrics, "rmr")->child;
    while (figure && !figure->valuedouble)
        figure = figure->next;
    add_text(add_row(table, "repairable from"), "%s%s", figure ? "RMR@" : "-",
             figure ? figure->string : "");
    add_figure(add_row(table, "Chamfer distance"), metrics, "chamfer", 2);
    add_figure(add_row(table, "IoU"), metrics, "iou", 3);
    if (cJSON_HasObjectItem(metrics, "principal_iou"))
        add_figure(add_row(table, "IoU on principal axes"), metrics, "principal_iou", 3);
    const cJSON *f1 = cJSON_GetObjectItem(metrics, "f1");
    cJSON_ArrayForEach(figure, f1)
    {
        g_autofree char *label = g_strdup_printf("%s F1, %%", figure->string);
        if (cJSON_IsNumber(figure))
            add_figure(add_row(table, label), f1, figure->string, 1);
    }
    return tables;
}

static void print_table(const cJSON *table)
{
    int widths[MAX_COLUMNS] = {22, 6, 6, 6, 6, 6, 7, 7, 7};
    const cJSON *row, *cell;
    cJSON_ArrayForEach(row, table)
    {
        int *width = widths;
        for (cell = row->child; cell; cell = cell->next, width++)
            *width = MAX(*width, (int)strlen(cell->valuestring));
    }
    cJSON_ArrayForEach(row, table)
    {
        const int *width = widths;
        for (cell = row->child; cell; cell = cell->next, width++)
            printf(width == widths ? "%-*s" : " %*s", *width, cell->valuestring);
        putchar('\n');
    }
}

void pf_tables_print(const cJSON *tables)
{
    for (const cJSON *table = tables->child; table; table = table->next) {
        print_table(table);
        if (table->next)
            putchar('\n');
    }
}
