/* A shop drawing of a part. This is all that planform-drawing.so offers. */
#pragma once

#include "engine/kernel/kernel.h"
#include "engine/plan/plan.h"

typedef struct {
    const PfShape *solid;
    const PfPlan *plan;
    const char *name;
    const char *const *doubts; /* NULL-terminated */
    gboolean svg;              /* and not PDF */
    gboolean inches;           /* and not mm */
    GCancellable *cancellable;
} PfDrawingOrder;

/* Returns the file. Only the kernel's thread may call. */
GBytes *pf_drawing_make(const PfDrawingOrder *order, GError **error);
