/* The HTML report: one file, with each part beside its truth. */
#pragma once

#include "app/cases.h"

#define PF_REPORT_OPTION(path)                                          \
    {                                                                   \
        "report", 0, 0, G_OPTION_ARG_FILENAME, path,                    \
            "Write a page with each part beside its truth", "FILE.html" \
    }

/* Fails unless @path names an HTML file in a folder that can be written. */
gboolean pf_page_check_path(const char *path, GError **error);

gboolean pf_page_write(const char *path, const char *title, const GArray *cases, gboolean aligned,
                       GError **error);
