/* Finds and ties the sizes of a part of prisms. */
#include "engine/picture/fit/slots.h"

#include "engine/picture/fit/bulk.h"

double *pf_prisms_slot(PfPrisms *prisms, int slot)
{
    if (slot < pf_stroke_slot(0, 0))
        return slot % 2 ? &prisms->prisms[slot / 2].to : &prisms->prisms[slot / 2].from;
    slot -= pf_stroke_slot(0, 0);
    PfStroke *stroke = &prisms->strokes[slot / 3];
    return slot % 3 == 0        ? &stroke->x
           : slot % 3 == 1      ? &stroke->y
           : stroke->radius > 0 ? &stroke->radius
                                : &stroke->sweep;
}

static void add_size(PfSizes *sizes, PfSize size)
{
    int i = 0;
    while (i < sizes->n_sizes &&
           (sizes->sizes[i].lane != size.lane || sizes->sizes[i].value != size.value))
        i++;
    if (i == sizes->n_sizes)
        sizes->sizes[sizes->n_sizes++] = size;
    sizes->sizes[i].flat |= size.flat;
    sizes->of_slot[size.slot] = i;
}

void pf_sizes_find(PfSizes *sizes, const PfPrisms *prisms)
{
    sizes->n_sizes = 0;
    memset(sizes->of_slot, -1, sizeof sizes->of_slot);
    for (int p = 0; p < prisms->n_prisms; p++) {
        const PfPrism *prism = &prisms->prisms[p];
        add_size(sizes, (PfSize){prism->from, prism->axis, pf_level_slot(p, FALSE), TRUE});
        add_size(sizes, (PfSize){prism->to, prism->axis, pf_level_slot(p, TRUE), TRUE});
        for (int i = prism->first; i < prism->first + prism->count; i++) {
            const PfStroke *s = &prisms->strokes[i];
            const PfStroke *before = &prisms->strokes[pf_prisms_before(prisms, i)];
            gboolean line = s != before && s->sweep == 0;
            int slot = pf_stroke_slot(i, 0);
            add_size(sizes,
                     (PfSize){s->x, pf_prism_x_axis(prism->axis), slot, line && s->x == before->x});
            add_size(sizes, (PfSize){s->y, pf_prism_y_axis(prism->axis), slot + 1,
                                     line && s->y == before->y});
            if (s->radius > 0)
                add_size(sizes, (PfSize){s->radius, PF_LANE_RADIUS, slot + 2});
            else if (fabs(sin(2 * s->sweep)) > 1e-12)
                add_size(sizes, (PfSize){s->sweep, PF_LANE_SWEEP, slot + 2});
        }
    }
}

void pf_sizes_apply(const PfSizes *sizes, PfPrisms *prisms)
{
    for (int slot = 0; slot < PF_N_SLOTS; slot++)
        if (sizes->of_slot[slot] >= 0)
            *pf_prisms_slot(prisms, slot) = sizes->sizes[sizes->of_slot[slot]].value;
}

static gboolean is_in_prisms_from(const PfPrisms *prisms, int slot, int first_prism)
{
    return slot < pf_stroke_slot(0, 0)
               ? slot >= pf_level_slot(first_prism, FALSE)
               : slot >= pf_stroke_slot(prisms->prisms[first_prism].first, 0);
}

/* A line, or a quarter or half circle, if the arc's middle moves by less than @tolerance for it. */
static double round_sweep(const PfPrisms *prisms, const PfSize *size, double tolerance)
{
    PfStrokeCurve arc = pf_prisms_curve(prisms, (size->slot - pf_stroke_slot(0, 0)) / 3);
    double rounded = G_PI_2 * round(arc.sweep / G_PI_2),
           chord = pf_vec_length(pf_vec_sub(arc.to, arc.from));
    return fabs(tan(rounded / 4) - tan(arc.sweep / 4)) * chord / 2 < 1.5 * tolerance ? rounded
                                                                                     : arc.sweep;
}

void pf_prisms_tie(PfPrisms *prisms, double tolerance, int first_prism)
{
    PfSizes sizes;
    pf_sizes_find(&sizes, prisms);
    for (PfSize *size = sizes.sizes; size < sizes.sizes + sizes.n_sizes; size++) {
        if (!is_in_prisms_from(prisms, size->slot, first_prism))
            continue;
        double was = size->value, nearest = tolerance;
        if (size->lane == PF_LANE_SWEEP)
            size->value = round_sweep(prisms, size, tolerance);
        for (const PfSize *other = sizes.sizes; size->lane != PF_LANE_SWEEP && other < size;
             other++)
            if (other->lane == size->lane && fabs(other->value - was) < nearest) {
                nearest = fabs(other->value - was);
                size->value = other->value;
            }
        if (size->value == was)
            continue;
        PfBulk bulk;
        pf_sizes_apply(&sizes, prisms);
        pf_bulk_init(&bulk, prisms);
        if (!pf_bulk_is_sound(&bulk))
            size->value = was;
    }
    pf_sizes_apply(&sizes, prisms);
}
