/* The progress of the document's work, with a button to cancel it. */
#pragma once

#include "ui/document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_ACTIVITY_BAR (pf_activity_bar_get_type())
G_DECLARE_FINAL_TYPE(PfActivityBar, pf_activity_bar, PF, ACTIVITY_BAR, AdwBin)

/* Follows @document, which must outlive the widget. */
void pf_activity_bar_bind(PfActivityBar *self, PfDocument *document);

G_END_DECLS
