/* Follows each line where two surfaces of the prisms meet, and keeps what is an edge and is seen.
 */
#include "engine/picture/fit/wire.h"

#define PROBE 1e-5      /* from an edge to the points that tell what is round it */
#define LIFT 3e-4       /* toward the camera, to where a ray starts */
#define SMOOTH_SINE 0.2 /* of the angle between surfaces that show no edge */
#define MOST_PIECES 200 /* along one edge */

typedef struct {
    const PfBulk *bulk;
    const PfLens *lens;
    PfFrame frame;
    double step; /* the spacing, in the part's lengths */
    GArray *pieces;
    double hidden_corners;
} Walk;

static PfVec to_world(int axis, PfVec flat, double along)
{
    return pf_prism_point(axis, flat.x, flat.y, along);
}

static const PfPrism *prism_at(const Walk *walk, int index)
{
    return &walk->bulk->prisms->prisms[index];
}

static PfPatch cap_of(const Walk *walk, int index, gboolean upper)
{
    return (PfPatch){
        pf_vec_axis(prism_at(walk, index)->axis), 1, {pf_level_slot(index, upper)}, {1}};
}

/* As complex numbers, a point of a line or an arc is from + c * (to - from) for a fixed c. */
static PfPatch side_of(const Walk *walk, int axis, int stroke, PfVec point)
{
    const PfStrokeCurve *curve = &walk->bulk->curves[stroke];
    PfVec chord = pf_vec_sub(curve->to, curve->from), arm = pf_vec_sub(point, curve->from);
    PfVec n = pf_stroke_curve_normal(curve, point);
    int own = pf_stroke_slot(stroke, 0);
    if (curve->sweep == 2 * G_PI)
        return (PfPatch){to_world(axis, n, 0), 3, {own, own + 1, own + 2}, {n.x, n.y, 1}};
    int before = pf_stroke_slot(pf_prisms_before(walk->bulk->prisms, stroke), 0);
    double square = pf_vec_dot(chord, chord), across = pf_vec_cross(chord, arm).z;
    double real = pf_vec_dot(arm, chord) / square, imaginary = across / square;
    double x = n.x * real + n.y * imaginary, y = n.y * real - n.x * imaginary;
    double bulge = -across * curve->radius / square;
    return (PfPatch){to_world(axis, n, 0),
                     curve->sweep != 0 ? 5 : 4,
                     {own, own + 1, before, before + 1, own + 2},
                     {x, y, n.x - x, n.y - y, bulge}};
}

/* Returns how many sides of @piece are solid, of 2 or 4, and a way to one that is not. */
static int count_solid(const Walk *walk, const PfWirePiece *piece, int n_sides, PfVec *out)
{
    int solid = 0;
    *out = (PfVec){0};
    for (int i = 0; i < n_sides; i++) {
        PfVec way = pf_vec_along(pf_vec_scale(piece->shifts[0], i & 1 ? PROBE : -PROBE),
                                 piece->shifts[1], i & 2 ? PROBE : -PROBE);
        if (pf_bulk_contains(walk->bulk, pf_vec_along(piece->point, way, 1)))
            solid++;
        else
            *out = pf_vec_along(*out, way, 1);
    }
    return solid;
}

/* @piece has its point, sides and shifts. @span is its length, along it. */
static void keep_if_seen(Walk *walk, PfWirePiece *piece, PfVec span)
{
    int n_sides = piece->sides[1].n_slots ? 4 : 2;
    PfVec out, toward = pf_lens_toward(walk->lens, &walk->frame, piece->point);
    int solid = count_solid(walk, piece, n_sides, &out);
    PfVec start = pf_vec_along(pf_vec_along(piece->point, out, 1), toward, LIFT);
    if (solid % n_sides == 0)
        return;
    if (pf_bulk_cast(walk->bulk, start, toward, NULL)) {
        walk->hidden_corners += solid == 3 ? pf_vec_length(span) : 0;
        return;
    }
    PfVec from = pf_lens_project(walk->lens, &walk->frame, pf_vec_along(piece->point, span, -0.5));
    PfVec to = pf_lens_project(walk->lens, &walk->frame, pf_vec_along(piece->point, span, 0.5));
    double dx = to.x - from.x, dy = to.y - from.y, length = sqrt(dx * dx + dy * dy);
    if (!(length > 1e-3))
        return;
    piece->x = (from.x + to.x) / 2;
    piece->y = (from.y + to.y) / 2;
    piece->height = (from.z + to.z) / 2;
    piece->dx = dx / length;
    piece->dy = dy / length;
    piece->length = length;
    if (n_sides == 4)
        piece->faint = solid == 2;
    g_array_append_val(walk->pieces, *piece);
}

/* Returns the direction in which the two surfaces meet, and prepares @piece for that edge. */
static PfVec meet(PfWirePiece *piece, const PfPatch *a, const PfPatch *b)
{
    PfVec along = pf_vec_cross(a->normal, b->normal);
    double square = pf_vec_dot(along, along);
    if (square < SMOOTH_SINE * SMOOTH_SINE) {
        *piece = (PfWirePiece){.sides = {*a}, .shifts = {a->normal}, .faint = TRUE};
        return (PfVec){0};
    }
    *piece = (PfWirePiece){.sides = {*a, *b},
                           .shifts = {pf_vec_scale(pf_vec_cross(b->normal, along), 1 / square),
                                      pf_vec_scale(pf_vec_cross(along, a->normal), 1 / square)}};
    return pf_vec_scale(along, 1 / sqrt(square));
}

static int count_pieces(const Walk *walk, double length, int least)
{
    return (int)CLAMP(ceil(length / walk->step), least, MOST_PIECES);
}

/* The straight edge through @flat along @axis, between two levels. */
static void follow_axis(Walk *walk, PfWirePiece *piece, int axis, PfVec flat, double from,
                        double to)
{
    int n = to > from ? count_pieces(walk, to - from, 1) : 0;
    for (int i = 0; i < n; i++) {
        piece->point = to_world(axis, flat, from + (to - from) * (i + 0.5) / n);
        keep_if_seen(walk, piece, pf_vec_scale(pf_vec_axis(axis), (to - from) / n));
    }
}

static void add_meeting(Walk *walk, const PfPatch *side, const PfPatch *other, PfVec point,
                        double length)
{
    PfWirePiece piece;
    PfVec along = meet(&piece, side, other);
    piece.point = point;
    if (!piece.faint)
        keep_if_seen(walk, &piece, pf_vec_scale(along, length));
}

/* Where the line along prism @index through @flat, on its @side, passes into prism @other. */
static void cross_other(Walk *walk, int index, const PfPatch *side, PfVec flat, double length,
                        int other)
{
    const PfPrism *own = prism_at(walk, index), *b = prism_at(walk, other);
    const PfBox *box = &walk->bulk->boxes[other];
    PfVec p = pf_prism_local(b->axis, to_world(own->axis, flat, 0));
    if (b->axis == own->axis) {
        if (p.x < box->min.x - PROBE || p.x > box->max.x + PROBE || p.y < box->min.y - PROBE ||
            p.y > box->max.y + PROBE)
            return;
        for (int upper = 0; upper < 2; upper++) {
            double level = upper ? b->to : b->from;
            PfPatch cap = cap_of(walk, other, upper);
            if (level > own->from && level < own->to)
                add_meeting(walk, side, &cap, to_world(own->axis, flat, level), length);
        }
        return;
    }
    PfVec way = pf_prism_local(b->axis, pf_vec_axis(own->axis));
    double at[2];
    for (int s = b->first; p.z > b->from && p.z < b->to && s < b->first + b->count; s++) {
        for (int k = pf_stroke_curve_hits(&walk->bulk->curves[s], p, way, at); k--;) {
            PfVec hit = pf_vec_along(pf_vec(p.x, p.y, 0), way, at[k]);
            PfPatch face = side_of(walk, b->axis, s, hit);
            PfVec along = pf_vec_cross(side->normal, face.normal);
            /* Both prisms find this edge, and the one that it runs round more evenly keeps it. */
            double steeper = fabs(pf_prism_local(own->axis, along).z) -
                             fabs(pf_prism_local(b->axis, along).z) + (index - other) * PROBE;
            if (at[k] > own->from && at[k] < own->to && steeper < 0)
                add_meeting(walk, side, &face, to_world(own->axis, flat, at[k]), length);
        }
    }
}

static void follow_stroke(Walk *walk, int index, int stroke)
{
    const PfPrism *prism = prism_at(walk, index);
    const PfStrokeCurve *curve = &walk->bulk->curves[stroke];
    double length = curve->sweep != 0 ? fabs(curve->sweep) * curve->radius
                                      : pf_vec_length(pf_vec_sub(curve->to, curve->from));
    int n = count_pieces(
        walk, length, 1 + (int)(fabs(curve->sweep) * MIN(2.6, 4 * curve->radius / walk->step + 1)));
    PfPatch caps[] = {cap_of(walk, index, FALSE), cap_of(walk, index, TRUE)};
    for (int i = 0; i < n; i++) {
        PfVec flat = pf_stroke_curve_point(curve, (i + 0.5) / n);
        PfPatch side = side_of(walk, prism->axis, stroke, flat);
        add_meeting(walk, &side, &caps[0], to_world(prism->axis, flat, prism->from), length / n);
        add_meeting(walk, &side, &caps[1], to_world(prism->axis, flat, prism->to), length / n);
        for (int other = 0; other < walk->bulk->prisms->n_prisms; other++)
            if (other != index)
                cross_other(walk, index, &side, flat, length / n, other);
    }
}

static void follow_corner(Walk *walk, const PfPrism *prism, int stroke)
{
    PfVec corner = walk->bulk->curves[stroke].to;
    PfPatch a = side_of(walk, prism->axis, stroke, corner);
    PfPatch b = side_of(walk, prism->axis, pf_prisms_after(walk->bulk->prisms, stroke), corner);
    PfWirePiece piece;
    meet(&piece, &a, &b);
    follow_axis(walk, &piece, prism->axis, corner, prism->from, prism->to);
}

/* CAD programs draw a line where a cylinder closes. */
static void follow_seams(Walk *walk, const PfPrism *prism, int stroke)
{
    for (int quarter = 0; quarter < 4; quarter++) {
        PfVec flat = pf_stroke_curve_point(&walk->bulk->curves[stroke], quarter / 4.0);
        PfPatch side = side_of(walk, prism->axis, stroke, flat);
        PfWirePiece piece;
        meet(&piece, &side, &side);
        follow_axis(walk, &piece, prism->axis, flat, prism->from, prism->to);
    }
}

/* Where a round side turns away from the camera: on the polar line of the camera's place. */
static void follow_horizons(Walk *walk, const PfPrism *prism, int stroke)
{
    const PfStrokeCurve *arc = &walk->bulk->curves[stroke];
    PfVec toward =
        pf_prism_local(prism->axis, pf_lens_toward(walk->lens, &walk->frame,
                                                   to_world(prism->axis, arc->centre, 0)));
    toward.z = 0;
    PfVec foot = pf_vec_along(arc->centre, toward,
                              walk->lens->perspective * arc->radius * arc->radius /
                                  pf_vec_dot(toward, toward));
    PfVec across = {-toward.y, toward.x};
    double at[2];
    for (int k = pf_stroke_curve_hits(arc, foot, across, at); k--;) {
        PfVec flat = pf_vec_along(foot, across, at[k]);
        PfPatch side = side_of(walk, prism->axis, stroke, flat);
        PfWirePiece piece = {.sides = {side}, .shifts = {side.normal}};
        follow_axis(walk, &piece, prism->axis, flat, prism->from, prism->to);
    }
}

/* The edges along prism @index, where its side meets a parallel side or a cap of @other. */
static void follow_crossings(Walk *walk, int index, int stroke, int other)
{
    const PfPrism *own = prism_at(walk, index), *b = prism_at(walk, other);
    const PfStrokeCurve *curve = &walk->bulk->curves[stroke];
    const PfBox *box = &walk->bulk->boxes[other];
    double from = MAX(own->from, pf_prism_local(own->axis, to_world(b->axis, box->min, b->from)).z);
    double to = MIN(own->to, pf_prism_local(own->axis, to_world(b->axis, box->max, b->to)).z);
    PfWirePiece piece;
    PfVec points[2];
    for (int s = b->first; b->axis == own->axis && other < index && s < b->first + b->count; s++)
        for (int k = pf_stroke_curves_cross(curve, &walk->bulk->curves[s], points); k--;) {
            PfPatch side = side_of(walk, own->axis, stroke, points[k]);
            PfPatch face = side_of(walk, own->axis, s, points[k]);
            meet(&piece, &side, &face);
            follow_axis(walk, &piece, own->axis, points[k], from, to);
        }
    for (int upper = 0; b->axis != own->axis && upper < 2; upper++) {
        PfPatch cap = cap_of(walk, other, upper);
        PfVec normal = pf_prism_local(own->axis, cap.normal);
        PfVec foot = pf_vec_scale(normal, upper ? b->to : b->from), across = {normal.y, normal.x};
        PfStrokeCurve plane = {pf_vec_along(foot, across, -10), pf_vec_along(foot, across, 10)};
        for (int k = pf_stroke_curves_cross(&plane, curve, points); k--;) {
            PfPatch side = side_of(walk, own->axis, stroke, points[k]);
            meet(&piece, &side, &cap);
            if (!piece.faint)
                follow_axis(walk, &piece, own->axis, points[k], from, to);
        }
    }
}

double pf_wire_find(const PfBulk *bulk, const PfLens *lens, double spacing, GArray *pieces)
{
    Walk walk = {bulk, lens, pf_lens_frame(lens), spacing / lens->scale, pieces};
    g_array_set_size(pieces, 0);
    for (int index = 0; index < bulk->prisms->n_prisms; index++) {
        const PfPrism *prism = prism_at(&walk, index);
        for (int stroke = prism->first; stroke < prism->first + prism->count; stroke++) {
            follow_stroke(&walk, index, stroke);
            if (bulk->curves[stroke].sweep != 2 * G_PI)
                follow_corner(&walk, prism, stroke);
            else
                follow_seams(&walk, prism, stroke);
            if (bulk->curves[stroke].sweep != 0)
                follow_horizons(&walk, prism, stroke);
            for (int other = 0; other < bulk->prisms->n_prisms; other++)
                if (other != index)
                    follow_crossings(&walk, index, stroke, other);
        }
    }
    return walk.hidden_corners * lens->scale;
}
