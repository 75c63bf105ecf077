/* Building, measuring and moving a part made of prisms. */
#include "engine/picture/prisms.h"

#include <stdlib.h>

#define SAME_PLACE 1e-9

gboolean pf_prisms_add(PfPrisms *prisms, int axis, double from, double to, gboolean cuts)
{
    if (prisms->n_prisms == PF_MAX_PRISMS)
        return FALSE;
    prisms->prisms[prisms->n_prisms++] = (PfPrism){axis, from, to, cuts, prisms->n_strokes};
    return TRUE;
}

gboolean pf_prisms_add_stroke(PfPrisms *prisms, PfStroke stroke)
{
    if (prisms->n_strokes == PF_MAX_STROKES)
        return FALSE;
    stroke.first |= stroke.radius > 0;
    prisms->strokes[prisms->n_strokes++] = stroke;
    prisms->prisms[prisms->n_prisms - 1].count++;
    return TRUE;
}

gboolean pf_prisms_splice(PfPrisms *prisms, int index, int first, int end, const PfStroke *strokes,
                          int n)
{
    int more = n - (end - first);
    if (prisms->n_strokes + more > PF_MAX_STROKES)
        return FALSE;
    memmove(prisms->strokes + first + n, prisms->strokes + end,
            sizeof(PfStroke) * (prisms->n_strokes - end));
    for (int i = 0; i < n; i++)
        prisms->strokes[first + i] = strokes[i];
    prisms->n_strokes += more;
    prisms->prisms[index].count += more;
    for (int i = index + 1; i < prisms->n_prisms; i++)
        prisms->prisms[i].first += more;
    return TRUE;
}

int pf_prisms_loop_end(const PfPrisms *prisms, int first)
{
    int end = first + 1;
    while (end < prisms->n_strokes && !prisms->strokes[end].first)
        end++;
    return end;
}

int pf_prisms_before(const PfPrisms *prisms, int stroke)
{
    return (prisms->strokes[stroke].first ? pf_prisms_loop_end(prisms, stroke) : stroke) - 1;
}

int pf_prisms_after(const PfPrisms *prisms, int stroke)
{
    if (stroke + 1 < prisms->n_strokes && !prisms->strokes[stroke + 1].first)
        return stroke + 1;
    while (!prisms->strokes[stroke].first)
        stroke--;
    return stroke;
}

PfStrokeCurve pf_stroke_curve(PfVec from, const PfStroke *stroke)
{
    PfVec to = {stroke->x, stroke->y}, rim = {to.x + stroke->radius, to.y};
    if (stroke->radius > 0)
        return (PfStrokeCurve){rim, rim, to, stroke->radius, 0, 2 * G_PI};
    if (stroke->sweep == 0)
        return (PfStrokeCurve){from, to};
    PfVec left = {from.y - to.y, to.x - from.x};
    PfVec centre = pf_vec_along(pf_vec_middle(from, to), left, 0.5 / tan(stroke->sweep / 2));
    PfVec arm = pf_vec_sub(from, centre);
    return (PfStrokeCurve){from,         to, centre, pf_vec_length(arm), atan2(arm.y, arm.x),
                           stroke->sweep};
}

PfStrokeCurve pf_prisms_curve(const PfPrisms *prisms, int stroke)
{
    const PfStroke *before = &prisms->strokes[pf_prisms_before(prisms, stroke)];
    return pf_stroke_curve((PfVec){before->x, before->y}, &prisms->strokes[stroke]);
}

PfVec pf_stroke_curve_point(const PfStrokeCurve *curve, double fraction)
{
    if (curve->sweep == 0)
        return pf_vec_along(curve->from, pf_vec_sub(curve->to, curve->from), fraction);
    double angle = curve->start + fraction * curve->sweep;
    return pf_vec_along(curve->centre, (PfVec){cos(angle), sin(angle)}, curve->radius);
}

double pf_prisms_loop_area(const PfPrisms *prisms, int first)
{
    double twice = 0;
    for (int i = first, end = pf_prisms_loop_end(prisms, first); i < end; i++) {
        PfStrokeCurve curve = pf_prisms_curve(prisms, i);
        twice += pf_vec_cross(curve.from, curve.to).z +
                 curve.radius * curve.radius * (curve.sweep - sin(curve.sweep));
    }
    return twice / 2;
}

PfBox pf_prisms_stroke_bounds(const PfPrisms *prisms, int first, int end)
{
    PfBox box = pf_box_empty();
    for (int i = first; i < end; i++) {
        PfStrokeCurve curve = pf_prisms_curve(prisms, i);
        box = pf_box_add(box, curve.to);
        double low = curve.start + MIN(curve.sweep, 0), high = low + fabs(curve.sweep);
        for (int quarter = ceil(low / G_PI_2); quarter * G_PI_2 < high; quarter++)
            box = pf_box_add(
                box, pf_vec_along(curve.centre, pf_vec_polar(1, 90 * quarter), curve.radius));
    }
    return box;
}

PfBox pf_prisms_bounds(const PfPrisms *prisms)
{
    PfBox box = pf_box_empty();
    for (const PfPrism *p = prisms->prisms; p < prisms->prisms + prisms->n_prisms; p++) {
        if (p->cuts)
            continue;
        PfBox flat = pf_prisms_stroke_bounds(prisms, p->first, p->first + p->count);
        box = pf_box_add(box, pf_prism_point(p->axis, flat.min.x, flat.min.y, p->from));
        box = pf_box_add(box, pf_prism_point(p->axis, flat.max.x, flat.max.y, p->to));
    }
    return box;
}

void pf_prisms_move_one(PfPrisms *prisms, int index, PfVec shift, double scale)
{
    double by[] = {shift.x, shift.y, shift.z};
    PfPrism *p = &prisms->prisms[index];
    p->from = (p->from + by[p->axis]) * scale;
    p->to = (p->to + by[p->axis]) * scale;
    for (PfStroke *s = prisms->strokes + p->first; s < prisms->strokes + p->first + p->count; s++) {
        s->x = (s->x + by[pf_prism_x_axis(p->axis)]) * scale;
        s->y = (s->y + by[pf_prism_y_axis(p->axis)]) * scale;
        s->radius *= scale;
    }
}

void pf_prisms_move(PfPrisms *prisms, PfVec shift, double scale)
{
    for (int i = 0; i < prisms->n_prisms; i++)
        pf_prisms_move_one(prisms, i, shift, scale);
}

void pf_prisms_normalise(PfPrisms *prisms)
{
    PfBox box = pf_prisms_bounds(prisms);
    PfVec size = pf_vec_sub(box.max, box.min);
    pf_prisms_move(prisms, pf_vec_scale(pf_vec_middle(box.min, box.max), -1),
                   1 / MAX(MAX(size.x, size.y), size.z));
}

/* Takes X to Y, and Y to -X. */
static void turn_prism(PfPrism *prism, PfStroke *strokes)
{
    for (PfStroke *s = strokes; s < strokes + prism->count; s++) {
        PfStroke was = *s;
        if (prism->axis == 2) {
            s->x = -was.y;
            s->y = was.x;
        } else if (prism->axis == 0) {
            s->x = -was.x;
            s->sweep = -was.sweep;
        }
    }
    if (prism->axis == 1)
        *prism = (PfPrism){0, -prism->to, -prism->from, prism->cuts, prism->first, prism->count};
    else if (prism->axis == 0)
        prism->axis = 1;
}

void pf_prisms_turn(PfPrisms *prisms, int quarters)
{
    for (int turn = 0; turn < (quarters & 3); turn++)
        for (PfPrism *p = prisms->prisms; p < prisms->prisms + prisms->n_prisms; p++)
            turn_prism(p, prisms->strokes + p->first);
}

static int compare_places(PfVec a, PfVec b)
{
    double gap = fabs(a.x - b.x) > SAME_PLACE ? a.x - b.x : a.y - b.y;
    return pf_order(gap, 0);
}

typedef struct {
    int start; /* the stroke that is to be first */
    int count;
    double area;
    PfVec corner;
} Loop;

static int compare_loops(const void *a, const void *b)
{
    return compare_places(((const Loop *)a)->corner, ((const Loop *)b)->corner);
}

static Loop describe_loop(const PfPrisms *prisms, int first)
{
    int end = pf_prisms_loop_end(prisms, first);
    Loop loop = {first, end - first, pf_prisms_loop_area(prisms, first),
                 pf_prisms_stroke_bounds(prisms, first, end).min};
    for (int i = first; i < end; i++) {
        const PfStroke *s = &prisms->strokes[i], *best = &prisms->strokes[loop.start];
        if (compare_places((PfVec){s->x, s->y}, (PfVec){best->x, best->y}) < 0)
            loop.start = i;
    }
    return loop;
}

static void copy_loop(const PfPrisms *from, const Loop *loop, PfStroke *to)
{
    for (int n = 0, i = loop->start; n < loop->count; n++) {
        to[n] = from->strokes[i];
        to[n].first = n == 0;
        if (loop->area < 0)
            to[n].sweep = -from->strokes[pf_prisms_after(from, i)].sweep;
        i = loop->area < 0 ? pf_prisms_before(from, i) : pf_prisms_after(from, i);
    }
}

void pf_prisms_sort(PfPrisms *prisms)
{
    const PfPrisms was = *prisms;
    for (const PfPrism *p = was.prisms; p < was.prisms + was.n_prisms; p++) {
        Loop loops[PF_MAX_STROKES];
        int n = 0, largest = 0;
        for (int i = p->first; i < p->first + p->count; i = pf_prisms_loop_end(&was, i))
            loops[n++] = describe_loop(&was, i);
        qsort(loops, n, sizeof(Loop), compare_loops);
        for (int i = 1; i < n; i++)
            if (fabs(loops[i].area) > 1.05 * fabs(loops[largest].area))
                largest = i;
        PfStroke *to = prisms->strokes + p->first;
        for (int i = 0; i < n; i++) {
            const Loop *loop = &loops[i == 0 ? largest : i <= largest ? i - 1 : i];
            copy_loop(&was, loop, to);
            to += loop->count;
        }
    }
}
