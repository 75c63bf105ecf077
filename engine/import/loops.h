/* The closed loops that a boundary forms, and how they lie inside each other. */
#pragma once

#include "engine/error.h"
#include "engine/import/segment.h"

typedef struct {
    GArray *segments; /* PfSegment, head to tail and anticlockwise; no two on one line or circle */
    guint depth;      /* how many loops enclose it: a hole's is odd */
    gboolean touched; /* a corner lies on one of its circles, which must therefore not shift */
} PfSketchLoop;

/* Returns PfSketchLoops that neither cross nor touch themselves, from the outermost in. Fails if
 * @boundary has a loose end. */
GArray *pf_loops_find(const GArray *boundary, GError **error);
/* The same, but curves on one line or circle stay apart. */
GArray *pf_loops_find_as_drawn(const GArray *boundary, GError **error);
