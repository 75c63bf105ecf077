/* The size, volume and mass of the solid on the screen, and whether it is the plan's. */
#pragma once

#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_READOUT (pf_readout_get_type())
G_DECLARE_FINAL_TYPE(PfReadout, pf_readout, PF, READOUT, AdwBin)

/* @selection must outlive the widget. */
void pf_readout_bind(PfReadout *self, PfSelection *selection);

G_END_DECLS
