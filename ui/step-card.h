/* One step of the plan: its sentence and its parameters. */
#pragma once

#include "ui/document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_STEP_CARD (pf_step_card_get_type())
G_DECLARE_FINAL_TYPE(PfStepCard, pf_step_card, PF, STEP_CARD, GtkBox)

/* @document must outlive the card. */
GtkWidget *pf_step_card_new(PfDocument *document, const PfStep *step);

/* Whether the card can show @step, which at most differs in its values. */
gboolean pf_step_card_matches(PfStepCard *self, const PfStep *step);

/* As for each of its PfParameterRows. */
void pf_step_card_update(PfStepCard *self);
void pf_step_card_commit(PfStepCard *self);

G_END_DECLS
