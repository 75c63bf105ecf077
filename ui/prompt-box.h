/* Where the designer describes a part, and reads why none came of it. */
#pragma once

#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_PROMPT_BOX (pf_prompt_box_get_type())
G_DECLARE_FINAL_TYPE(PfPromptBox, pf_prompt_box, PF, PROMPT_BOX, AdwBin)

/* @selection must outlive the widget. */
void pf_prompt_box_bind(PfPromptBox *self, PfSelection *selection);

/* Puts @prompt in the box and generates it. */
void pf_prompt_box_submit(PfPromptBox *self, const char *prompt);

G_END_DECLS
