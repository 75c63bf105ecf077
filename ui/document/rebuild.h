/* The job that builds a plan. Its result is a PfPreview. */
#pragma once

#include "ui/document/job.h"
#include "ui/document/preview.h"

G_BEGIN_DECLS

/* Reuses what it can of @previous, which may be NULL. */
PfJob *pf_rebuild_start(PfPlan *plan, PfPreview *previous, const PfJobListener *listener,
                        gpointer owner);

G_END_DECLS
