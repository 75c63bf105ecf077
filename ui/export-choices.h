/* A format's options, as choices in the file chooser. */
#pragma once

#include "engine/io/export.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* @plan gives the faces to offer. */
void pf_export_choices_add(GtkFileChooser *chooser, const PfFormat *format, const PfPlan *plan);

/* The face that it returns is an interned string. */
PfExportOptions pf_export_choices_read(GtkFileChooser *chooser, const PfFormat *format);

G_END_DECLS
