/* Writes the HTML report. It has no script, and loads nothing. */
#include "app/page.h"

#include "app/tables.h"
#include "app/tally.h"
#include "engine/io/file.h"
#include "engine/io/replace.h"

static const char style[] =
    "body{font:15px/1.45 system-ui,sans-serif;color:#1d2530;background:#fff;max-width:1240px;"
    "margin:2em auto;padding:0 1em}"
    "h1{font-size:1.5em;margin:0}h2{font-size:1.1em;margin:0}p{margin:.4em "
    "0;overflow-wrap:anywhere}"
    "table{display:inline-table;vertical-align:top;border-collapse:collapse;margin:.6em 1.6em .6em "
    "0;"
    "font-size:13px;font-variant-numeric:tabular-nums}"
    "th,td{padding:1px 7px;text-align:right}th{border-bottom:1px solid #98a2b0}"
    "tr>:first-child{text-align:left;padding-left:0}"
    "section{border-top:1px solid #d0d6de;margin-top:1em;padding-top:1em}"
    "figure{display:inline-block;vertical-align:top;width:280px;margin:0 .6em 0 "
    "0;text-align:center}"
    "img,.none{width:280px;height:210px;display:block}.none{line-height:210px;background:#f2f4f7}"
    "figcaption,.note{color:#586474}.prompt{white-space:pre-wrap}.message{color:#8a4b00}"
    ".verdict{font-size:13px;color:#fff;background:#b3202c;padding:2px 8px;border-radius:9px}"
    ".right .verdict{background:#1c7a3e}#wrong:checked~.right{display:none}";

/* Every string among the arguments is escaped. */
G_GNUC_PRINTF(2, 3) static void add(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, text);
}

static void add_tables(GString *page, const cJSON *tables)
{
    const cJSON *table, *row, *cell;
    cJSON_ArrayForEach(table, tables)
    {
        add(page, "<table>");
        cJSON_ArrayForEach(row, table)
        {
            const char *tag = row == table->child ? "th" : "td";
            add(page, "<tr>");
            cJSON_ArrayForEach(cell, row) add(page, "<%s>%s</%s>", tag, cell->valuestring, tag);
            add(page, "</tr>\n");
        }
        add(page, "</table>");
    }
}

static void add_picture(GString *page, GBytes *file, const char *caption, const char *otherwise)
{
    add(page, "<figure>");
    if (file) {
        g_autofree char *data =
            g_base64_encode(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
        g_string_append_printf(page, "<img alt=\"%s\" src=\"data:image/png;base64,%s\">", caption,
                               data);
    } else {
        add(page, "<div class=\"none\">%s</div>", otherwise);
    }
    add(page, "<figcaption>%s</figcaption></figure>", caption);
}

static void add_case(GString *page, const PfCase *item)
{
    const char *verdict = item->right ? "right" : "wrong";
    add(page,
        "<section class=\"%s\"><h2>%s <span class=\"verdict\">%s</span> "
        "<small class=\"note\">%s</small></h2>\n",
        verdict, item->row->id, verdict, pf_status_name(item->report.status));
    if (item->row->prompt)
        add(page, "<p class=\"prompt\">%s</p>\n", item->row->prompt);
    for (guint i = 0; i < item->report.messages->len; i++)
        add(page, "<p class=\"message\">%s</p>\n", (const char *)item->report.messages->pdata[i]);
    add_picture(page, item->comparison.pictures[PF_SCORE_PART], "part", "no part");
    add_picture(page, item->comparison.pictures[PF_SCORE_TRUTH], "truth", "only its figures");
    if (item->compared) {
        g_autoptr(cJSON) json = cJSON_CreateObject();
        pf_tally_add_case(json, item);
        g_autoptr(cJSON) tables = pf_tables_of_case(cJSON_GetObjectItem(json, "metrics"));
        add_tables(page, tables);
    }
    add(page, "</section>\n");
}

gboolean pf_page_check_path(const char *path, GError **error)
{
    if (!g_regex_match_simple("\\.html?$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return pf_fail(error, PF_ERROR_FILE, "the report's name must end in .html");
    return pf_file_check_writable(path, error);
}

gboolean pf_page_write(const char *path, const char *title, const GArray *cases, gboolean aligned,
                       GError **error)
{
    g_autoptr(GString) page = g_string_new(NULL);
    add(page,
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
        "<meta name=\"viewport\" content=\"width=device-width\"><title>%s</title>",
        title);
    g_string_append_printf(page, "<style>%s</style></head><body>\n", style);
    add(page,
        "<h1>%s</h1>\n<p class=\"note\">Parts are compared %s. A part is right if its volume, area "
        "and radii of gyration are the truth's. A red edge is one that the other solid "
        "lacks.</p>\n",
        title, aligned ? "in their best axis-aligned pose" : "in place");
    if (cases->len > 1) {
        g_autoptr(cJSON) suites = pf_tally_suites(cases);
        g_autoptr(cJSON) tables = pf_tables_of_suites(suites);
        add_tables(page, tables);
        add(page, "<br><input type=\"checkbox\" id=\"wrong\"> "
                  "<label for=\"wrong\">Show only the wrong parts</label>\n");
    }
    for (guint i = 0; i < cases->len; i++)
        add_case(page, pf_case_at(cases, i));
    add(page, "</body></html>\n");
    g_autofree char *valid = g_utf8_make_valid(page->str, -1);
    return pf_file_write(path, valid, strlen(valid), error);
}
