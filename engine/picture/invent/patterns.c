/* Single shapes and patterns of them, placed as people place them on a face. */
#include "engine/picture/invent/patterns.h"

#include "engine/picture/invent/outlines.h"

#define TRIES 12

typedef struct {
    const GArray *loops;
    PfVec centre, size;
    double least;
    int along; /* the axis of its longer side */
} Face;

/* What a pattern repeats. */
typedef struct {
    double width, height, radius;
    int sides; /* 0 for a circle, and 4 for a rectangle */
} Stamp;

static Stamp choose_stamp(PfDoodler *pen, double size, double round_share)
{
    if (pf_chance(pen->rand, round_share))
        return (Stamp){size, size};
    double luck = g_rand_double(pen->rand), narrow = pf_invent_share(pen, size, 0.2, 0.8);
    Stamp stamp = {size, luck < 0.45 ? size : narrow, luck > 0.75 ? narrow / 2 : 0,
                   luck < 0.12 ? 6 : 4};
    return pf_chance(pen->rand, 0.5) ? stamp
                                     : (Stamp){stamp.height, size, stamp.radius, stamp.sides};
}

static void press(PfDoodler *pen, Stamp stamp, PfVec at)
{
    if (!stamp.sides)
        pf_doodle_circle(pen, at, stamp.width);
    else if (stamp.sides == 4)
        pf_invent_rectangle(pen, pf_box_about(at, stamp.width, stamp.height), stamp.radius);
    else
        pf_invent_polygon(pen, at, stamp.width, stamp.sides, 0);
}

static void press_grid(PfDoodler *pen, Stamp stamp, PfVec centre, PfVec span, int nx, int ny)
{
    for (int i = 0; i < nx; i++)
        for (int j = 0; j < ny; j++)
            press(pen, stamp,
                  (PfVec){centre.x + span.x * (i - (nx - 1) / 2.0) / MAX(nx - 1, 1),
                          centre.y + span.y * (j - (ny - 1) / 2.0) / MAX(ny - 1, 1)});
}

static void centred(PfDoodler *pen, const Face *face)
{
    double size = pf_chance(pen->rand, 0.7)
                      ? pf_doodle_value(pen, 0.2 * face->least, 0.85 * face->least)
                      : pf_invent_share(pen, face->least, 0.05, 0.4);
    press(pen, choose_stamp(pen, size, 0.85), face->centre);
}

static void even_wall(PfDoodler *pen, const Face *face)
{
    pf_invent_inset(pen, face->loops, pf_invent_share(pen, face->least, 0.025, 0.22));
}

static void window(PfDoodler *pen, const Face *face)
{
    PfVec size = {pf_invent_share(pen, face->size.x, 0.2, 0.9),
                  pf_invent_share(pen, face->size.y, 0.2, 0.9)};
    PfVec at = pf_vec_along(face->centre, pf_vec_axis(g_rand_int_range(pen->rand, 0, 2)),
                            PF_ANY(pen->rand, double, 0, 0, 1, -1) *
                                pf_invent_share(pen, face->least, 0.05, 0.4));
    PfBox box = pf_box_about(at, size.x, size.y);
    if (pf_chance(pen->rand, 0.3))
        pf_invent_outline(pen, box);
    else
        pf_invent_rectangle(pen, box,
                            fmin(size.x, size.y) * PF_ANY(pen->rand, double, 0, 0, 0, 0, 0.2, 0.5));
}

/* Circles about the centres of its round ends and corners, or of its holes. */
static void concentric(PfDoodler *pen, const Face *face)
{
    double share = pf_invent_share(pen, 1, 0.3, 0.8), wider = pf_invent_share(pen, 1, 1.3, 2.2);
    guint outer = pf_invent_loop_end(face->loops, 0), first = pen->segments->len;
    gboolean holes = outer < face->loops->len && pf_chance(pen->rand, 0.7);
    gboolean alike = pf_chance(pen->rand, 0.4), all = pf_chance(pen->rand, 0.8);
    double smallest = INFINITY;
    for (guint i = 0; i < outer; i++)
        if (pf_segment_at(face->loops, i)->sweep)
            smallest = fmin(smallest, pf_segment_at(face->loops, i)->radius);
    for (guint i = holes ? outer : 0; i < (holes ? face->loops->len : outer); i++) {
        const PfSegment *arc = pf_segment_at(face->loops, i);
        gboolean wanted =
            holes ? fabs(arc->sweep) == 2 * G_PI
                  : arc->sweep &&
                        pf_vec_dot(pf_vec_sub(pf_segment_point(arc, 0.5), arc->centre),
                                   pf_vec_sub(pf_segment_point(arc, 0.5), face->centre)) > 0;
        for (guint j = first; j < pen->segments->len; j++)
            wanted &= !pf_vec_same(pf_segment_at(pen->segments, j)->centre, arc->centre);
        if (wanted && (all || pf_chance(pen->rand, 0.5)))
            pf_doodle_circle(
                pen, arc->centre,
                2 * (holes ? wider * arc->radius : share * (alike ? smallest : arc->radius)));
    }
}

static void at_corners(PfDoodler *pen, const Face *face)
{
    double size = pf_invent_share(pen, face->least, 0.04, 0.24);
    double margin = pf_invent_share(pen, size, 1.4, 4);
    PfVec span = {face->size.x - margin, face->size.y - margin};
    if (pf_chance(pen->rand, 0.25))
        span = (PfVec){pf_invent_share(pen, span.x, 0.4, 1), pf_invent_share(pen, span.y, 0.6, 1)};
    int more = PF_ANY(pen->rand, int, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2),
        both = more == 1 && pf_chance(pen->rand, 0.4);
    press_grid(pen, choose_stamp(pen, size, 0.88), face->centre, span,
               2 + (face->along ? both : more), 2 + (face->along ? more : both));
}

static void in_row(PfDoodler *pen, const Face *face)
{
    int n = PF_ANY(pen->rand, int, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8);
    int axis = face->along ^ pf_chance(pen->rand, 0.15);
    double length = axis ? face->size.y : face->size.x, width = axis ? face->size.x : face->size.y;
    double size = pf_invent_share(pen, fmin(width, 1.3 * length / n), 0.12, 0.65);
    double span = PF_ANY(pen->rand, double, length - fmin(width, length / n), length - 2.5 * size,
                         pf_invent_share(pen, length - size, 0.35, 0.95));
    double aside = PF_ANY(pen->rand, double, 0, 0, 0, 0, 1, -1) *
                   (width / 2 - pf_invent_share(pen, size, 0.8, 2));
    press_grid(pen, choose_stamp(pen, size, 0.8),
               pf_vec_along(face->centre, pf_vec_axis(!axis), aside), (PfVec){span, span},
               axis ? 1 : n, axis ? n : 1);
}

static void near_end(PfDoodler *pen, const Face *face)
{
    double size = pf_invent_share(pen, face->least, 0.12, 0.65);
    double reach = fmax(face->size.x, face->size.y) / 2 -
                   PF_ANY(pen->rand, double, face->least / 2, pf_invent_share(pen, size, 0.7, 2));
    press(pen, choose_stamp(pen, size, 0.8),
          pf_vec_along(face->centre, pf_vec_axis(face->along),
                       PF_ANY(pen->rand, double, reach, -reach)));
}

static void bolt_circle(PfDoodler *pen, const Face *face)
{
    int n = PF_ANY(pen->rand, int, 2, 3, 3, 4, 4, 4, 4, 5, 6, 6, 6, 8, 8, 12);
    double radius = pf_invent_share(pen, face->least / 2, 0.45, 0.88);
    double size = pf_invent_share(pen, fmin(face->least / 2 - radius, 3 * radius / n), 0.35, 1.4);
    double start = PF_ANY(pen->rand, double, 0, 90, 90, 180.0 / n);
    for (int i = 0; i < n; i++)
        pf_doodle_circle(
            pen, pf_vec_along(face->centre, pf_vec_polar(1, start + 360.0 * i / n), radius), size);
    if (pf_invent_loop_end(face->loops, 0) == face->loops->len && pf_chance(pen->rand, 0.75))
        pf_doodle_circle(pen, face->centre, pf_invent_share(pen, 2 * radius - size, 0.2, 0.85));
}

/* Panes with even bars between them. */
static void compartments(PfDoodler *pen, const Face *face)
{
    int n = PF_ANY(pen->rand, int, 2, 2, 2, 3, 3, 4, 5),
        m = n < 4 && pf_chance(pen->rand, 0.3) ? 2 : 1;
    int nx = face->along ? m : n, ny = face->along ? n : m;
    double bar = pf_invent_share(pen, face->least, 0.03, 0.2);
    PfVec pitch = {(face->size.x - bar) / nx, (face->size.y - bar) / ny};
    if (pitch.x > bar && pitch.y > bar)
        press_grid(pen, (Stamp){pitch.x - bar, pitch.y - bar, 0, 4}, face->centre,
                   (PfVec){pitch.x * (nx - 1), pitch.y * (ny - 1)}, nx, ny);
}

/* One shape anywhere, perhaps with its reflection. */
static void anywhere(PfDoodler *pen, const Face *face)
{
    Stamp stamp = choose_stamp(pen, pf_invent_share(pen, face->least, 0.06, 0.45), 0.68);
    PfVec reach = {(face->size.x - stamp.width) / 2, (face->size.y - stamp.height) / 2};
    PfVec at = {pf_doodle_value(pen, -reach.x, reach.x), pf_doodle_value(pen, -reach.y, reach.y)};
    press(pen, stamp, pf_vec_along(face->centre, at, 1));
    if (pf_chance(pen->rand, 0.35))
        press(pen, stamp, (PfVec){face->centre.x - at.x, face->centre.y + at.y});
}

static const struct {
    double weights[3]; /* on a round face, a rectangle, and any other */
    void (*draw)(PfDoodler *pen, const Face *face);
} PATTERNS[] = {
    {{45, 16, 12}, centred},  {{18, 17, 7}, even_wall},    {{4, 12, 6}, window},
    {{6, 5, 45}, concentric}, {{1, 14, 7}, at_corners},    {{3, 16, 12}, in_row},
    {{2, 6, 5}, near_end},    {{17, 1.5, 2}, bolt_circle}, {{0, 4, 1}, compartments},
    {{4, 10, 14}, anywhere},
};

void pf_invent_pattern(PfDoodler *pen, const GArray *loops)
{
    PfBox box = pf_segments_bounds(loops);
    PfVec size = pf_vec_sub(box.max, box.min), middle = {0};
    Face face = {loops, pf_vec_middle(box.min, box.max), size, fmin(size.x, size.y),
                 size.y > size.x};
    guint n = pf_invent_loop_end(loops, 0);
    gboolean straight = TRUE, regular = n > 2;
    for (guint i = 0; i < n; i++) {
        const PfSegment *side = pf_segment_at(loops, i);
        straight &= !side->sweep;
        regular &= fabs(pf_segment_length(side) - pf_segment_length(side - i)) < PF_TOLERANCE;
        middle = pf_vec_along(middle, side->from, 1.0 / n);
    }
    if (regular)
        face.centre = middle;
    double weights[G_N_ELEMENTS(PATTERNS)];
    for (gsize i = 0; i < G_N_ELEMENTS(PATTERNS); i++)
        weights[i] = PATTERNS[i].weights[n == 4 && straight ? 1 : n == 1 || regular ? 0 : 2];
    PATTERNS[PF_WEIGHED(pen->rand, weights)].draw(pen, &face);
}

static gboolean add_holes(PfDoodler *pen)
{
    g_autoptr(GArray) face = g_array_copy(pen->segments);
    g_autoptr(GArray) holes = pf_segments_new();
    PfDoodler other = *pen;
    other.segments = holes;
    pf_invent_pattern(&other, face);
    gboolean fits = TRUE;
    for (guint i = 0; fits && i < holes->len; i++)
        fits = pf_segments_enclose(face, pf_segment_at(holes, i)->from);
    for (guint i = 0; fits && i < face->len; i++)
        fits = !pf_segments_enclose(holes, pf_segment_at(face, i)->from);
    g_array_append_vals(pen->segments, holes->data, holes->len);
    if (fits && pf_invent_is_clear(pen->segments, face->len, 1.5 * PF_INVENT_GAP))
        return TRUE;
    g_array_set_size(pen->segments, face->len);
    return FALSE;
}

gboolean pf_invent_holes(PfDoodler *pen)
{
    int wanted = PF_ANY(pen->rand, int, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3), added = 0;
    for (int i = 0; i < (added ? TRIES / 2 : TRIES) && added < wanted; i++)
        added += add_holes(pen);
    return added > 0;
}
