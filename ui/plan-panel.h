/* The plan, as cards or as its source, over the slider through its steps. */
#pragma once

#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_PLAN_PANEL (pf_plan_panel_get_type())
G_DECLARE_FINAL_TYPE(PfPlanPanel, pf_plan_panel, PF, PLAN_PANEL, AdwBin)

/* @selection must outlive the widget. */
void pf_plan_panel_bind(PfPlanPanel *self, PfSelection *selection);

/* Applies what has been typed and not yet entered. */
void pf_plan_panel_commit(PfPlanPanel *self);

/* Goes from the cards to the source, or back. */
void pf_plan_panel_switch(PfPlanPanel *self);

/* Puts the keyboard in the field of a parameter. */
void pf_plan_panel_edit(PfPlanPanel *self, const char *parameter);

G_END_DECLS
