/* The plan's text, which is applied when the typing pauses. */
#pragma once

#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_SOURCE_VIEW (pf_source_view_get_type())
G_DECLARE_FINAL_TYPE(PfSourceView, pf_source_view, PF, SOURCE_VIEW, AdwBin)

/* @selection must outlive the widget. */
void pf_source_view_bind(PfSourceView *self, PfSelection *selection);

/* Applies it now. */
void pf_source_view_commit(PfSourceView *self);

G_END_DECLS
