/* Bosses and cuts on the faces of a draft. */
#include "engine/picture/invent/draft.h"
#include "engine/picture/invent/outlines.h"
#include "engine/picture/invent/patterns.h"

#define SKIN (PF_INVENT_GAP / 2) /* mm from a face at which it is probed */

typedef struct {
    int axis;
    double level, out; /* the latter is 1 or -1 */
    double behind;     /* how thick the part is under it */
    gboolean curved;   /* it only stands for the side of a layer's bounds */
    GArray *loops;
    PfBox box;
    PfVec size;
} Face;

static double along(PfVec point, int axis)
{
    return pf_vec_dot(point, pf_vec_axis(axis));
}

static PfVec flatten(PfVec point, int axis)
{
    return (PfVec){along(point, pf_prism_x_axis(axis)), along(point, pf_prism_y_axis(axis))};
}

/* One of the level or upright sides of @host's outline, the longer the likelier. */
static void choose_side(PfDraft *draft, const PfLayer *host, Face *face)
{
    double weights[PF_DOODLE_CORNERS] = {0};
    guint n = MIN(pf_invent_loop_end(host->loops, 0), PF_DOODLE_CORNERS);
    for (guint i = 0; i < n; i++) {
        const PfSegment *side = pf_segment_at(host->loops, i);
        PfVec run = pf_vec_sub(side->to, side->from);
        weights[i] = !side->sweep && fabs(run.x * run.y) < PF_TOLERANCE ? pf_vec_dot(run, run) : 0;
    }
    int chosen = PF_WEIGHED(draft->pen.rand, weights);
    PfBox box = pf_layer_bounds(host), whole = box;
    face->curved = !weights[chosen];
    face->axis = (host->axis + g_rand_int_range(draft->pen.rand, 1, 3)) % 3;
    if (!face->curved) {
        const PfSegment *side = pf_segment_at(host->loops, chosen);
        PfVec left = pf_invent_beside(side, 0.5, SKIN),
              way = pf_vec_sub(left, pf_segment_point(side, 0.5));
        face->axis =
            fabs(way.x) > fabs(way.y) ? pf_prism_x_axis(host->axis) : pf_prism_y_axis(host->axis);
        face->out = copysign(1, way.x + way.y) * (pf_segments_enclose(host->loops, left) ? -1 : 1);
        PfBox flat = pf_segment_bounds(side);
        box = (PfBox){pf_prism_point(host->axis, flat.min.x, flat.min.y, host->from),
                      pf_prism_point(host->axis, flat.max.x, flat.max.y, host->to)};
    }
    face->level = along(face->out > 0 ? box.max : box.min, face->axis);
    face->behind = fabs(face->level - along(face->out > 0 ? whole.min : whole.max, face->axis));
    PfDoodler pen = {.segments = face->loops = pf_segments_new()};
    pf_invent_rectangle(&pen, (PfBox){flatten(box.min, face->axis), flatten(box.max, face->axis)},
                        0);
}

static Face choose_face(PfDraft *draft)
{
    GRand *rand = draft->pen.rand;
    int n = draft->n_layers;
    const PfLayer *host =
        &draft->layers[PF_ANY(rand, int, 0, 0, n - 1, n - 1, g_rand_int_range(rand, 0, n))];
    PfBox box = pf_segments_bounds(host->loops);
    PfVec size = pf_vec_sub(box.max, box.min);
    double depth = host->to - host->from, sides = depth * (size.x + size.y);
    double cap = size.x * size.y * (pf_invent_loop_end(host->loops, 0) == 1 ? 12 : 1.5);
    Face face = {host->axis, .out = PF_ANY(rand, double, 1, -1), .behind = depth};
    if (host->cuts || pf_chance(rand, fmax(0.25, cap / (cap + sides)))) {
        face.level = (face.out > 0) != host->cuts ? host->to : host->from;
        face.loops = g_array_copy(host->loops);
    } else {
        choose_side(draft, host, &face);
    }
    if (host->cuts) {
        PfBox part = pf_draft_bounds(draft);
        face.behind = fabs(face.level - along(face.out > 0 ? part.min : part.max, face.axis));
    }
    face.box = pf_segments_bounds(face.loops);
    face.size = pf_vec_sub(face.box.max, face.box.min);
    return face;
}

/* Up to two stretches of one length, between two ends. */
typedef struct {
    double starts[2], length;
    int n;
} Spans;

typedef enum {
    WHOLE,
    AT_END,
    CENTRED,
    AT_BOTH_ENDS,
    PAIRED,
    LOOSE
} Placing;

static Spans choose_spans(PfDoodler *pen, double low, double high, Placing placing)
{
    double whole = high - low;
    double length = pf_invent_share(pen, whole, 0.08,
                                    placing == AT_BOTH_ENDS || placing == PAIRED ? 0.33 : 0.75);
    double inset =
        placing == AT_END || placing == AT_BOTH_ENDS ? 0
        : placing == CENTRED
            ? (whole - length) / 2
            : pf_invent_share(pen, placing == PAIRED ? whole / 2 - length : whole - length, 0.1,
                              0.8);
    if (placing == WHOLE)
        return (Spans){{low}, whole, 1};
    gboolean flipped = pf_chance(pen->rand, 0.5);
    double near = low + inset, far = high - inset - length;
    return (Spans){{flipped ? far : near, flipped ? near : far},
                   length,
                   placing == AT_BOTH_ENDS || placing == PAIRED ? 2 : 1};
}

/* Walls, rails, legs and blocks; or channels, steps and notches. */
static void draw_blocks(PfDoodler *pen, const Face *face)
{
    static const struct {
        double weight;
        Placing x, y;
    } kinds[] = {{22, WHOLE, AT_END},       {16, WHOLE, CENTRED},
                 {9, WHOLE, AT_BOTH_ENDS},  {4, WHOLE, PAIRED},
                 {5, WHOLE, LOOSE},         {9, AT_END, AT_END},
                 {12, AT_END, CENTRED},     {6, AT_BOTH_ENDS, AT_BOTH_ENDS},
                 {4, AT_END, AT_BOTH_ENDS}, {4, CENTRED, AT_BOTH_ENDS},
                 {4, AT_END, LOOSE},        {3, PAIRED, PAIRED},
                 {2, AT_END, PAIRED}};
    int kind = PF_WEIGHED(pen->rand, kinds);
    gboolean swap = pf_chance(pen->rand, 0.5);
    Spans x =
        choose_spans(pen, face->box.min.x, face->box.max.x, swap ? kinds[kind].y : kinds[kind].x);
    Spans y =
        choose_spans(pen, face->box.min.y, face->box.max.y, swap ? kinds[kind].x : kinds[kind].y);
    for (int i = 0; i < x.n * y.n; i++) {
        PfVec low = {x.starts[i % x.n], y.starts[i / x.n]};
        pf_invent_rectangle(pen, (PfBox){low, {low.x + x.length, low.y + y.length}}, 0);
    }
}

/* The pen's loops must not cross the face's holes, nor its outline if they are @inner. A boss that
 * would cover a hole gets the hole too. */
static gboolean respect_face(PfDoodler *pen, const Face *face, gboolean inner, gboolean cuts)
{
    guint drawn = pen->segments->len, outer = pf_invent_loop_end(face->loops, 0);
    for (guint i = inner ? 0 : outer; i < face->loops->len; i++)
        for (guint j = 0; j < drawn; j++)
            if (!pf_invent_are_apart(pf_segment_at(pen->segments, j), pf_segment_at(face->loops, i),
                                     2 * PF_INVENT_GAP))
                return FALSE;
    g_autoptr(GArray) footprint = g_array_copy(pen->segments);
    for (guint i = outer; !cuts && i < face->loops->len; i++)
        if (pf_segments_enclose(footprint, pf_segment_at(face->loops, i)->from))
            g_array_append_vals(pen->segments, pf_segment_at(face->loops, i), 1);
    return TRUE;
}

static double choose_depth(PfDraft *draft, const Face *face, gboolean cuts, double wall)
{
    PfDoodler *pen = &draft->pen;
    double luck = g_rand_double(pen->rand), most = fmax(face->size.x, face->size.y);
    if (!cuts)
        return luck < 0.15  ? face->behind
               : luck < 0.3 ? pf_invent_share(pen, most, 0.02, 0.1)
                            : pf_invent_share(pen, most, 0.1, luck < 0.8 ? 0.8 : 3);
    PfBox part = pf_draft_bounds(draft);
    if (luck < 0.12)
        return fabs(face->level - along(face->out > 0 ? part.min : part.max, face->axis));
    if (luck < 0.5)
        return face->behind;
    if (wall > 0 && wall < face->behind / 2 && luck < 0.85)
        return face->behind - wall;
    return luck < 0.6 ? face->behind / 2 : pf_invent_share(pen, face->behind, 0.1, 0.95);
}

/* A footprint on the face, extruded square to it. */
static gboolean add_upright(PfDraft *draft, const Face *face, gboolean cuts)
{
    PfDoodler *pen = &draft->pen;
    gboolean round = pf_invent_loop_end(face->loops, 0) == 1;
    double luck = g_rand_double(pen->rand), wall = 0;
    gboolean inner = luck > (round ? 0.08 : 0.36);
    if (!inner)
        draw_blocks(pen, face);
    else if (cuts && !face->curved && luck > 0.8)
        pf_invent_inset(pen, face->loops,
                        wall = pf_invent_share(pen, fmin(face->size.x, face->size.y), 0.025, 0.15));
    else
        pf_invent_pattern(pen, face->loops);
    gboolean single =
        pen->segments->len && pf_invent_loop_end(pen->segments, 0) == pen->segments->len;
    if (!pen->segments->len || !respect_face(pen, face, inner, cuts))
        return FALSE;
    if (inner && single && pf_invent_loop_end(pen->segments, 0) == pen->segments->len &&
        pf_chance(pen->rand, cuts ? 0.04 : 0.12))
        pf_invent_holes(pen);
    double needed = face->curved ? 0 : cuts ? (inner ? 0.95 : 0.3) : (round && !inner ? 0.5 : 0.95);
    if (!pf_invent_is_clear(pen->segments, 0, PF_INVENT_GAP) ||
        pf_draft_cover(draft, face->axis, face->level - face->out * SKIN) < needed ||
        pf_draft_cover(draft, face->axis, face->level + face->out * SKIN) > 0.05)
        return FALSE;
    double depth = choose_depth(draft, face, cuts, wall), start = face->level;
    if (!cuts && face->curved)
        start -= face->out * face->behind / 2;
    if (!cuts && face->curved && pf_draft_cover(draft, face->axis, start + face->out * SKIN) < 0.95)
        return FALSE;
    if (!cuts && inner && pf_chance(pen->rand, 0.12))
        start = face->level - face->out * (face->behind + depth);
    pf_draft_add(draft, face->axis, start, face->level + face->out * (cuts ? -depth : depth), cuts);
    return TRUE;
}

static void draw_half_round(PfDoodler *pen, double w, double h)
{
    PfTrail trail = {{{{0, 0}}, {{w, 0}, .sweep = fmin(G_PI, 4 * atan(2 * h / w))}}, 2};
    pf_trail_draw(&trail, pen);
}

/* A profile that stands on the face, extruded along it: a lug, a gusset, a groove or a bevel. */
static gboolean add_sideways(PfDraft *draft, const Face *face, gboolean cuts)
{
    PfDoodler *pen = &draft->pen;
    int axis = (face->axis + g_rand_int_range(pen->rand, 1, 3)) % 3, across = 3 - axis - face->axis;
    PfVec low = pf_prism_point(face->axis, face->box.min.x, face->box.min.y, face->level);
    PfVec high = pf_prism_point(face->axis, face->box.max.x, face->box.max.y, face->level);
    Spans foot =
        choose_spans(pen, along(low, across), along(high, across),
                     PF_ANY(pen->rand, Placing, cuts ? CENTRED : WHOLE, WHOLE, CENTRED, AT_END));
    Spans run = choose_spans(pen, along(low, axis), along(high, axis),
                             cuts && pf_chance(pen->rand, 0.75)
                                 ? WHOLE
                                 : PF_ANY(pen->rand, Placing, AT_END, AT_END, CENTRED, CENTRED,
                                          AT_BOTH_ENDS, PAIRED, WHOLE));
    double w = foot.length, h = cuts ? pf_invent_share(pen, face->behind, 0.2, 0.85)
                                     : pf_invent_share(pen, w, 0.4, 1.6);
    typedef void (*Draw)(PfDoodler *, double, double);
    PF_ANY(pen->rand, Draw, pf_invent_tab, cuts ? draw_half_round : pf_invent_tab,
           pf_invent_triangle, pf_invent_trapezoid, cuts ? pf_invent_triangle : pf_invent_tab,
           draw_half_round)
    (pen, w, h);
    if (!pf_invent_is_clear(pen->segments, 0, PF_INVENT_GAP))
        return FALSE;
    if (!cuts && pf_chance(pen->rand, pen->segments->len > 3 ? 0.7 : 0.1))
        pf_invent_holes(pen);
    gboolean back = pf_chance(pen->rand, 0.5);
    PfVec origin = pf_vec_along(pf_vec_scale(pf_vec_axis(across), foot.starts[0] + back * w),
                                pf_vec_axis(face->axis), face->level);
    PfFrame frame = {
        flatten(origin, axis), pf_vec_scale(flatten(pf_vec_axis(across), axis), back ? -1 : 1),
        pf_vec_scale(flatten(pf_vec_axis(face->axis), axis), cuts ? -face->out : face->out)};
    pf_segments_move(pen->segments, 0, &frame);
    for (int i = 0; i < 6; i++) {
        PfVec probe =
            pf_vec_along(origin, pf_vec_axis(across), (back ? -w : w) * (0.02 + 0.48 * (i % 3)));
        probe = pf_vec_along(probe, pf_vec_axis(axis),
                             run.starts[0] + run.length * (i < 3 ? 0.02 : 0.98));
        if ((!cuts && !pf_draft_contains(draft, pf_vec_along(probe, pf_vec_axis(face->axis),
                                                             -face->out * SKIN))) ||
            (i % 3 == 1 && pf_draft_contains(draft, pf_vec_along(probe, pf_vec_axis(face->axis),
                                                                 face->out * SKIN))))
            return FALSE;
    }
    pf_draft_add(draft, axis, run.starts[0], run.starts[0] + run.length, cuts);
    return TRUE;
}

/* The last layer again, at the other end of the first. */
static gboolean add_reflection(PfDraft *draft)
{
    const PfLayer *last = &draft->layers[draft->n_layers - 1];
    PfBox base = pf_layer_bounds(draft->layers);
    double sum = along(base.min, last->axis) + along(base.max, last->axis);
    if (last->from + PF_INVENT_GAP < sum / 2 && last->to + PF_INVENT_GAP > sum / 2)
        return FALSE;
    g_array_append_vals(draft->pen.segments, last->loops->data, last->loops->len);
    gboolean inside = last->from > along(base.min, last->axis) - PF_TOLERANCE &&
                      last->to < along(base.max, last->axis) + PF_TOLERANCE;
    if (!inside && pf_draft_cover(draft, last->axis, sum / 2) < 0.9)
        return FALSE;
    pf_draft_add(draft, last->axis, sum - last->to, sum - last->from, last->cuts);
    return TRUE;
}

/* The first layer again, on the far end of the last: a spool, or a shelf. */
static gboolean add_lid(PfDraft *draft)
{
    const PfLayer *base = draft->layers, *last = &draft->layers[draft->n_layers - 1];
    if (last->axis != base->axis || last->from != base->to)
        return FALSE;
    g_array_append_vals(draft->pen.segments, base->loops->data, base->loops->len);
    pf_draft_add(draft, base->axis, last->to, last->to + base->to - base->from, FALSE);
    return TRUE;
}

static gboolean add_any(PfDraft *draft, gboolean cuts)
{
    double luck = g_rand_double(draft->pen.rand);
    if (draft->n_layers > 1 && draft->layers[draft->n_layers - 1].cuts == cuts && luck < 0.2)
        return !cuts && luck < 0.05 ? add_lid(draft) : add_reflection(draft);
    Face face = choose_face(draft);
    g_autoptr(GArray) loops = face.loops;
    if (!loops->len ||
        (face.axis == 2 && face.out < 0 && pf_chance(draft->pen.rand, cuts ? 0.9 : 0.7)))
        return FALSE;
    return luck > (cuts ? 0.88 : 0.8) ? add_sideways(draft, &face, cuts)
                                      : add_upright(draft, &face, cuts);
}

gboolean pf_draft_add_feature(PfDraft *draft, gboolean cuts)
{
    int before = draft->n_layers;
    gboolean added = add_any(draft, cuts) && pf_draft_is_sound(draft);
    pf_draft_keep(draft, before + added);
    return added;
}
