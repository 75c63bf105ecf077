/* Wording that several widgets share. */
#pragma once

#include "engine/build/part.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Shows plain @text, repairing invalid UTF-8, or hides the label when it is NULL or empty. */
void pf_label_show(GtkLabel *label, const char *text);

/* Returns one line for each of @items, with bullets if there are several. */
char *pf_text_list(const char *const *items);

/* These return text such as "80 × 50 × 6 mm" and "23.45 cm³". */
char *pf_text_size(const PfMeasures *measures);
char *pf_text_volume(const PfMeasures *measures);

G_END_DECLS
