/* Writes the text of an imported plan. */
#pragma once

#include "engine/import/deepcad.h"
#include "engine/import/loops.h"

/* An extrusion, or one profile of it, on its way to being a step. */
typedef struct {
    const PfExtrusion *extrusion;
    GArray *loops;        /* PfSketchLoop */
    gboolean united;      /* it has several profiles */
    const char *omission; /* why it is left out, or NULL */
    int line;             /* where its step begins in the text last written, or 0 */
} PfImportStep;

/* Writes the first @count of the PfImportSteps, of which the first that is not left out must be a
 * join. @doubts may be NULL. */
char *pf_import_write(GArray *steps, guint count, const GPtrArray *doubts);
