/* The prompts that a plan came from, then a card for each step. */
#pragma once

#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_STEP_LIST (pf_step_list_get_type())
G_DECLARE_FINAL_TYPE(PfStepList, pf_step_list, PF, STEP_LIST, AdwBin)

/* @selection must outlive the widget. */
void pf_step_list_bind(PfStepList *self, PfSelection *selection);

/* As for the panel. */
void pf_step_list_commit(PfStepList *self);
void pf_step_list_edit(PfStepList *self, const char *parameter);

G_END_DECLS
