/* Looks for material of one prism just outside the sides and caps of another. */
#include "engine/picture/contact.h"

#define OUTSIDE 1e-5
#define FROM_AN_EDGE 0.012 /* A narrower contact is a coincidence. */

static gboolean touches_at(const PfBulk *bulk, const PfPrism *prism, int other, PfVec flat,
                           PfVec across)
{
    double inset = MIN(FROM_AN_EDGE, (prism->to - prism->from) / 2);
    for (int sign = -1; sign <= 1; sign += 2) {
        PfVec beside = pf_vec_along(flat, across, sign * OUTSIDE);
        PfVec within = pf_vec_along(flat, across, sign * FROM_AN_EDGE);
        double middle = (prism->from + prism->to) / 2;
        PfVec probes[] = {
            pf_prism_point(prism->axis, beside.x, beside.y, prism->from + inset),
            pf_prism_point(prism->axis, beside.x, beside.y, middle),
            pf_prism_point(prism->axis, beside.x, beside.y, prism->to - inset),
            pf_prism_point(prism->axis, within.x, within.y, prism->from - OUTSIDE),
            pf_prism_point(prism->axis, within.x, within.y, prism->to + OUTSIDE),
        };
        gboolean under =
            pf_bulk_prism_contains(bulk, prism - bulk->prisms->prisms,
                                   pf_prism_point(prism->axis, within.x, within.y, middle));
        for (int i = 0; i < (under ? 5 : 3); i++)
            if (pf_bulk_prism_contains(bulk, other, probes[i]))
                return TRUE;
    }
    return FALSE;
}

static gboolean touches(const PfBulk *bulk, const PfPrism *prism, int other)
{
    for (int s = prism->first; s < prism->first + prism->count; s++)
        for (int i = 0; i < 3; i++) {
            PfVec flat = pf_stroke_curve_point(&bulk->curves[s], 0.15 + 0.35 * i);
            PfVec along =
                pf_vec_sub(pf_stroke_curve_point(&bulk->curves[s], 0.151 + 0.35 * i), flat);
            if (touches_at(bulk, prism, other, flat, pf_vec_unit(pf_vec(along.y, -along.x, 0))))
                return TRUE;
        }
    return FALSE;
}

int pf_bulk_count_groups(const PfBulk *bulk)
{
    const PfPrism *prisms = bulk->prisms->prisms;
    int groups[PF_MAX_PRISMS], count = 0;
    for (int i = 0; i < bulk->prisms->n_prisms; i++) {
        groups[i] = i;
        count += !prisms[i].cuts;
        for (int k = 0; !prisms[i].cuts && k < i; k++) {
            int joined = groups[k];
            if (prisms[k].cuts || joined == i ||
                !(touches(bulk, &prisms[i], k) || touches(bulk, &prisms[k], i)))
                continue;
            for (int j = 0; j < i; j++)
                groups[j] = groups[j] == joined ? i : groups[j];
            count--;
        }
    }
    return count;
}
