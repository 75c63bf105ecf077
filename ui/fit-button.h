/* A thumbnail of the part's edges over its pictures, which a click enlarges. */
#pragma once

#include "ui/document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_FIT_BUTTON (pf_fit_button_get_type())
G_DECLARE_FINAL_TYPE(PfFitButton, pf_fit_button, PF, FIT_BUTTON, GtkButton)

/* Follows @document, which must outlive the widget. */
void pf_fit_button_bind(PfFitButton *self, PfDocument *document);

G_END_DECLS
