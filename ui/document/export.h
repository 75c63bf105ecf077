/* The job that exports a part. Its result is the path that was written. */
#pragma once

#include "engine/build/part.h"
#include "ui/document/job.h"

G_BEGIN_DECLS

/* If the job fails or is cancelled, what was at @path is untouched. */
PfJob *pf_export_start(PfPart *part, const char *path, const PfJobListener *listener,
                       gpointer owner);

G_END_DECLS
