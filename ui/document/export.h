/* The job that exports a part. */
#pragma once

#include "engine/io/export.h"
#include "ui/document/job.h"

G_BEGIN_DECLS

/* Its result. */
typedef struct {
    char *path;
    GStrv doubts; /* about the file, and often empty */
} PfExported;

/* If the job fails, what was at @path is untouched. */
PfJob *pf_export_start(PfPart *part, const char *path, const PfExportOptions *options,
                       const PfJobListener *listener, gpointer owner);

G_END_DECLS
