/* Banners across the window for what must not be missed: doubts, and a plan that does not build. */
#pragma once

#include "ui/document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_NOTICES (pf_notices_get_type())
G_DECLARE_FINAL_TYPE(PfNotices, pf_notices, PF, NOTICES, AdwBin)

/* Follows @document, which must outlive the widget. */
void pf_notices_bind(PfNotices *self, PfDocument *document);

G_END_DECLS
