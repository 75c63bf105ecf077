/* A button for each part that a prompt in doubt may mean. */
#pragma once

#include "ui/document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_READINGS (pf_readings_get_type())
G_DECLARE_FINAL_TYPE(PfReadings, pf_readings, PF, READINGS, GtkBox)

/* @document must outlive the widget. */
void pf_readings_bind(PfReadings *self, PfDocument *document);

G_END_DECLS
