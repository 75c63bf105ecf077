/* The plan: the prompt that it came from, then a card for each step. */
#pragma once

#include "ui/document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_PLAN_PANEL (pf_plan_panel_get_type())
G_DECLARE_FINAL_TYPE(PfPlanPanel, pf_plan_panel, PF, PLAN_PANEL, AdwBin)

/* Shows and edits @document, which must outlive the widget. */
void pf_plan_panel_bind(PfPlanPanel *self, PfDocument *document);

/* Applies what has been typed into a field and not yet entered. */
void pf_plan_panel_commit(PfPlanPanel *self);

G_END_DECLS
