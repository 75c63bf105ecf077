/* The solid in 3D, with the readouts and controls over it. */
#pragma once

#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_VIEWPORT (pf_viewport_get_type())
G_DECLARE_FINAL_TYPE(PfViewport, pf_viewport, PF, VIEWPORT, AdwBin)

/* @selection must outlive the widget. */
void pf_viewport_bind(PfViewport *self, PfSelection *selection);

/* Brings the whole part into view. */
void pf_viewport_fit(PfViewport *self);

/* Applies what has been typed into a dimension and not yet entered. */
void pf_viewport_commit(PfViewport *self);

G_END_DECLS
