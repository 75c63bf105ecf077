/* The job that builds a plan. Its result is a PfPreview. */
#pragma once

#include "ui/document/job.h"
#include "ui/document/preview.h"

G_BEGIN_DECLS

PfJob *pf_rebuild_start(PfPlan *plan, const PfJobListener *listener, gpointer owner);

G_END_DECLS
