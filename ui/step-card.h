/* One step of the plan: its sentence, its parameters, and a menu of what can be done to it. */
#pragma once

#include "engine/plan/blocks.h"
#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_STEP_CARD (pf_step_card_get_type())
G_DECLARE_FINAL_TYPE(PfStepCard, pf_step_card, PF, STEP_CARD, GtkBox)

/* @selection must outlive the card. @index is that of @block among the plan's. */
GtkWidget *pf_step_card_new(PfSelection *selection, const PfBlock *block, guint index);

const char *pf_step_card_name(PfStepCard *self);

/* Whether the card can show @block, which at most differs in its values. */
gboolean pf_step_card_matches(PfStepCard *self, const PfBlock *block);

/* As for each of its PfParameterRows. */
void pf_step_card_update(PfStepCard *self);
void pf_step_card_commit(PfStepCard *self);
/* Gives the keyboard to @parameter, if it has it. */
void pf_step_card_edit(PfStepCard *self, const char *parameter);

G_END_DECLS
