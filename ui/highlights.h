/* The colours that a selection puts on its solid. */
#pragma once

#include "ui/document/selection.h"

G_BEGIN_DECLS

/* Returns PfHighlights for the selection's preview. @hovered may be NULL. */
GArray *pf_highlights_new(PfSelection *selection, const PfElement *hovered);

G_END_DECLS
