/* What is picked, what it measures, and the steps that can be added to it. */
#pragma once

#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_SELECTION_BAR (pf_selection_bar_get_type())
G_DECLARE_FINAL_TYPE(PfSelectionBar, pf_selection_bar, PF, SELECTION_BAR, AdwBin)

/* @selection must outlive the widget. */
void pf_selection_bar_bind(PfSelectionBar *self, PfSelection *selection);

G_END_DECLS
