/* Chooses the roundest value within the fit's error, and uses each choice again where it can. */
#include "engine/picture/snap.h"

#include "engine/picture/circles.h"
#include "engine/picture/fit/slots.h"

#define FILLET_MISFIT 0.5 /* radians, and of its radius */
#define MOST_LEEWAY 2.0   /* times the error */
#define RING_MISFIT 3.0   /* likewise */
#define OWN_SHARE 0.1     /* of a thin wall or a narrow gap, by which it may change */

typedef struct {
    double chosen[PF_N_SLOTS + 4];
    int n_chosen;
} Lengths;

static double round_length(Lengths *lengths, double length, double error)
{
    if (length < PF_TOLERANCE)
        return 0;
    error = MIN(error, OWN_SHARE * length);
    for (int i = 0; i < lengths->n_chosen; i++)
        if (fabs(lengths->chosen[i] - length) <= error)
            return lengths->chosen[i];
    for (double decade = pow(10, ceil(log10(length)));; decade /= 10)
        for (int parts = 1; parts <= 2; parts++) {
            double rounded = round(length / decade * parts) * decade / parts;
            /* Chance seldom brings a length near a value that is much rounder than its error. */
            double leeway = CLAMP(decade / parts / (8 * error), 1, MOST_LEEWAY);
            if (fabs(rounded - length) <= MIN(leeway * error, OWN_SHARE * length))
                return lengths->chosen[lengths->n_chosen++] = rounded;
        }
}

static double gap_to_others(const PfSizes *sizes, const PfSize *size)
{
    double gap = INFINITY;
    for (const PfSize *other = sizes->sizes; other < sizes->sizes + sizes->n_sizes; other++)
        if (other != size && other->lane == size->lane &&
            (other->flat || size->lane == PF_LANE_RADIUS))
            gap = MIN(gap, fabs(other->value - size->value));
    return gap;
}

/* @half and @snapped are half the solid's extent along the size's axis, as fitted and as chosen. */
static double snap_place(Lengths *lengths, double place, double half, double snapped, double error)
{
    double inset = fabs(half - fabs(place)) < error / 2 ? 0 : half - fabs(place);
    if (fabs(place) < MIN(error, OWN_SHARE * half))
        return 0;
    return copysign(snapped - copysign(round_length(lengths, fabs(inset), error), inset), place);
}

/* 0 or 1 if the line to @to is along x or y, and otherwise -1. */
static int axis_of_line(const PfStroke *from, const PfStroke *to)
{
    return to->sweep != 0 ? -1 : to->y == from->y ? 0 : to->x == from->x ? 1 : -1;
}

/* Makes an arc between two square sides a true fillet. A picture hardly shows where it meets them.
 */
static void true_fillet(PfPrisms *prisms, int index, Lengths *radii, double error)
{
    int before = pf_prisms_before(prisms, index);
    PfStroke *from = &prisms->strokes[before], *to = &prisms->strokes[index];
    int coming = axis_of_line(&prisms->strokes[pf_prisms_before(prisms, before)], from);
    int going = axis_of_line(to, &prisms->strokes[pf_prisms_after(prisms, index)]);
    double dx = to->x - from->x, dy = to->y - from->y, radius = (fabs(dx) + fabs(dy)) / 2;
    double turn = coming == 0 ? dx * dy : -dx * dy;
    if (coming + going != 1 || coming < 0 ||
        fabs(to->sweep - copysign(G_PI_2, turn)) > FILLET_MISFIT ||
        fabs(fabs(dx) - fabs(dy)) > FILLET_MISFIT * radius)
        return;
    radius = round_length(radii, radius, 3 * error);
    to->sweep = copysign(G_PI_2, turn);
    if (coming == 0) {
        from->x = to->x - copysign(radius, dx);
        to->y = from->y + copysign(radius, dy);
    } else {
        from->y = to->y - copysign(radius, dy);
        to->x = from->x + copysign(radius, dx);
    }
}

/* Puts circles that were fitted on a ring exactly on one. Four are a rectangle's corners, unless
 * the profile is round. */
static void true_ring(PfPrisms *prisms, const PfPrisms *fitted, const PfCircles *circles,
                      Lengths *lengths, double error)
{
    PfRing ring;
    gboolean round_profile = prisms->strokes[prisms->prisms[circles->prism].first].radius > 0;
    if (!pf_circles_find_ring(fitted, circles, RING_MISFIT * error, &ring) || ring.count < 3 ||
        (ring.count == 4 && !round_profile))
        return;
    double degrees = RING_MISFIT * error / ring.radius * 180 / G_PI, half = 180.0 / ring.count;
    double step = fabs(remainder(ring.start, half)) < degrees ? half
                  : fabs(remainder(ring.start, 15)) < degrees ? 15
                                                              : 0.5;
    ring.start = step * round(ring.start / step);
    ring.radius = round_length(lengths, 2 * ring.radius, error) / 2;
    PfPrisms snapped = *prisms;
    for (int i = 0; i < circles->count; i++) {
        PfStroke *circle = &prisms->strokes[circles->strokes[i]];
        PfVec place = pf_ring_nearest(&snapped, circles, &ring, pf_vec(circle->x, circle->y, 0));
        *circle = (PfStroke){place.x, place.y, 0, snapped.strokes[circles->strokes[0]].radius,
                             circle->first};
    }
}

void pf_prisms_snap(PfPrisms *prisms, PfBox box, double longest, double error)
{
    pf_prisms_move(prisms, pf_vec_scale(pf_vec_middle(box.min, box.max), -1), 1);
    PfPrisms unsnapped = *prisms;
    PfSizes fitted, sizes;
    pf_sizes_find(&fitted, prisms);
    sizes = fitted;
    Lengths lengths = {{longest}, 1};
    PfVec span = pf_vec_sub(box.max, box.min);
    double halves[] = {span.x / 2, span.y / 2, span.z / 2}, snapped[3];
    for (int axis = 0; axis < 3; axis++)
        snapped[axis] = round_length(&lengths, 2 * halves[axis], error) / 2;
    for (int i = 0; i < sizes.n_sizes; i++) {
        PfSize *size = &sizes.sizes[i];
        double own = CLAMP(OWN_SHARE * gap_to_others(&fitted, &fitted.sizes[i]), error / 10, error);
        if (size->lane == PF_LANE_RADIUS)
            size->value = round_length(&lengths, 2 * size->value, own) / 2;
        else if (size->lane < PF_LANE_RADIUS)
            size->value =
                snap_place(&lengths, size->value, halves[size->lane], snapped[size->lane], own);
    }
    pf_sizes_apply(&sizes, prisms);
    Lengths radii = {0};
    for (int i = 0; i < prisms->n_strokes; i++)
        true_fillet(prisms, i, &radii, error);
    g_autoptr(GArray) equals = pf_circles_list(&unsnapped, 2 * error);
    for (guint i = 0; i < equals->len; i++)
        true_ring(prisms, &unsnapped, &g_array_index(equals, PfCircles, i), &lengths, error);
}
