/* A slider that shows the solid as it is after any step. */
#pragma once

#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_SCRUBBER (pf_scrubber_get_type())
G_DECLARE_FINAL_TYPE(PfScrubber, pf_scrubber, PF, SCRUBBER, AdwBin)

/* @selection must outlive the widget. */
void pf_scrubber_bind(PfScrubber *self, PfSelection *selection);

G_END_DECLS
