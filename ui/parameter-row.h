/* One parameter: its name, where its value came from, a field to edit it, and what is wrong. */
#pragma once

#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_PARAMETER_ROW (pf_parameter_row_get_type())
G_DECLARE_FINAL_TYPE(PfParameterRow, pf_parameter_row, PF, PARAMETER_ROW, GtkBox)

/* @selection must outlive the row. A @bare one is only its field, and its fault. */
GtkWidget *pf_parameter_row_new(PfSelection *selection, const char *name, gboolean bare);

const char *pf_parameter_row_name(PfParameterRow *self);

/* Reads the parameter from the document again, leaving half-typed text alone. */
void pf_parameter_row_update(PfParameterRow *self);

/* Applies half-typed text. */
void pf_parameter_row_commit(PfParameterRow *self);

G_END_DECLS
