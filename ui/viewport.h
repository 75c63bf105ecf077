/* The solid in 3D, with its size, its volume and the axes. */
#pragma once

#include "ui/document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_VIEWPORT (pf_viewport_get_type())
G_DECLARE_FINAL_TYPE(PfViewport, pf_viewport, PF, VIEWPORT, AdwBin)

/* Shows @document, which must outlive the widget. */
void pf_viewport_bind(PfViewport *self, PfDocument *document);

/* Brings the whole part into view. */
void pf_viewport_fit(PfViewport *self);

G_END_DECLS
