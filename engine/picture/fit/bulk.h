/* Where a part of prisms has material, asked point by point and ray by ray.
 *
 * Fitting looks at thousands of nearly equal parts, some of them unsound, so it builds none. */
#pragma once

#include "engine/picture/prisms.h"

typedef struct {
    const PfPrisms *prisms; /* not owned */
    PfStrokeCurve curves[PF_MAX_STROKES];
    PfBox boxes[PF_MAX_PRISMS]; /* each in its own x and y, with z along its axis */
} PfBulk;

/* A point of the world in a prism's x and y, with z along its axis. */
static inline PfVec pf_prism_local(int axis, PfVec p)
{
    return axis == 0 ? pf_vec(p.y, p.z, p.x) : axis == 1 ? pf_vec(p.x, p.z, p.y) : p;
}

void pf_bulk_init(PfBulk *bulk, const PfPrisms *prisms);
gboolean pf_bulk_prism_contains(const PfBulk *bulk, int index, PfVec point);
gboolean pf_bulk_contains(const PfBulk *bulk, PfVec point);
/* Whether there is material anywhere from @point on, along @direction. Unless it is NULL, @normal
 * gets the outward normal where that begins. */
gboolean pf_bulk_cast(const PfBulk *bulk, PfVec point, PfVec direction, PfVec *normal);
/* Whether every prism has a depth and loops of some area that do not cross. */
gboolean pf_bulk_is_sound(const PfBulk *bulk);

/* Where the whole line through @origin meets @curve, as multiples of @direction. Returns how many.
 */
int pf_stroke_curve_hits(const PfStrokeCurve *curve, PfVec origin, PfVec direction, double at[2]);
/* At a @point of @curve; on an arc, away from the centre. */
PfVec pf_stroke_curve_normal(const PfStrokeCurve *curve, PfVec point);
/* Where two curves cross, away from their ends. Returns how many. */
int pf_stroke_curves_cross(const PfStrokeCurve *a, const PfStrokeCurve *b, PfVec points[2]);
