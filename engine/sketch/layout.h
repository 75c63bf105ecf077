/* The copies of a shape, while its placing clauses are applied. */
#pragma once

#include "engine/sketch/shapes.h"

typedef struct {
    const PfOutline *outline;
    const PfGuide *guide;
    GArray *copies; /* PfFrame */
} PfLayout;

static inline PfFrame *pf_layout_copy(const PfLayout *layout, guint i)
{
    return &g_array_index(layout->copies, PfFrame, i);
}

/* Repeats the list, so that copy i belongs to repeat i / (the old length). */
gboolean pf_layout_multiply(PfLayout *layout, int times, GError **error);
/* Makes a centred row of each copy. */
gboolean pf_layout_row(PfLayout *layout, int axis, int count, double pitch, GError **error);
/* Moves the copies together, so that the middle of their centres is at each of @points. */
gboolean pf_layout_put(PfLayout *layout, const PfVec *points, guint n_points, GError **error);

/* Each is given the arguments that follow its clause's first word. */
typedef gboolean PfClause(PfLayout *layout, PfArguments *arguments, GError **error);

PfClause pf_place_row, pf_place_column, pf_place_pair, pf_place_grid, pf_place_toward,
    pf_place_spread, pf_place_border, pf_place_bolt_circle, pf_place_around, pf_place_mirrored;
