/* Outlines that are mostly straight, and the choice among all outlines. */
#include "engine/picture/invent/outlines.h"

/* Draws @trail, sometimes with corners rounded or a side bowed. */
static void finish(PfDoodler *pen, PfTrail *trail, double least)
{
    double luck = g_rand_double(pen->rand), radius = pf_invent_share(pen, least, 0.04, 0.3);
    int n = trail->n;
    for (int i = 0; i < n; i++) {
        PfDoodleCorner *corner = &trail->corners[i];
        gboolean inner = pf_vec_cross(pf_vec_sub(corner->at, trail->corners[(i + n - 1) % n].at),
                                      pf_vec_sub(trail->corners[(i + 1) % n].at, corner->at))
                             .z < 0;
        if (luck < 0.04 || (luck < 0.09 && inner) || (luck < 0.14 && pf_chance(pen->rand, 0.3)))
            corner->radius = radius;
    }
    if (luck > 0.94)
        trail->corners[g_rand_int_range(pen->rand, 0, n)].sweep = PF_ANY(
            pen->rand, double, G_PI, G_PI_2, -G_PI_2, g_rand_double_range(pen->rand, 0.4, 2));
    pf_trail_draw(trail, pen);
}

static void trace(PfDoodler *pen, const PfVec *points, int n, double w, double h, gboolean mirrored)
{
    PfTrail trail = {0};
    for (int i = 0; i < n; i++)
        pf_trail_to(&trail, points[i].x, points[i].y);
    if (mirrored)
        pf_trail_mirror(&trail, w / 2);
    finish(pen, &trail, fmin(w, h));
}

/* The second draws the right half of a symmetric outline, from the bottom up. */
#define TRACE(mirrored, ...) \
    trace(pen, (PfVec[]){__VA_ARGS__}, G_N_ELEMENTS(((PfVec[]){__VA_ARGS__})), w, h, mirrored)
#define WHOLE(...) TRACE(FALSE, __VA_ARGS__)
#define HALF(...) TRACE(TRUE, __VA_ARGS__)

/* The thicknesses of an upright and of a level arm, which are often equal. */
static PfVec arms(PfDoodler *pen, double w, double h, double most)
{
    double even = pf_invent_share(pen, fmin(w, h), 0.04, 0.6 * most);
    if (pf_chance(pen->rand, 0.55))
        return (PfVec){even, even};
    return (PfVec){pf_invent_share(pen, w, 0.12, most), pf_invent_share(pen, h, 0.12, most)};
}

static void rounded(PfDoodler *pen, double w, double h)
{
    pf_invent_rectangle(pen, (PfBox){{0}, {w, h}}, pf_invent_share(pen, fmin(w, h), 0.04, 0.4));
}

static void regular(PfDoodler *pen, double w, double h)
{
    int sides = PF_ANY(pen->rand, int, 6, 6, 6, 6, 6, 6, 6, 8, 8, 5, 3, 3, 7, 10, 12);
    pf_invent_polygon(pen, (PfVec){w / 2, h / 2}, fmin(w, h), sides,
                      PF_ANY(pen->rand, double, 90, 180.0 / sides - 90));
}

static void angle(PfDoodler *pen, double w, double h)
{
    PfVec t = arms(pen, w, h, 0.8);
    double luck = g_rand_double(pen->rand);
    if (luck < 0.12)
        WHOLE({0, 0}, {w, 0}, {w, t.y}, {t.x, h}, {0, h});
    else if (luck < 0.22)
        WHOLE({0, 0}, {w, 0}, {w, t.y}, {t.x + pf_invent_share(pen, w - t.x, 0.15, 0.7), t.y},
              {t.x, h}, {0, h});
    else if (luck < 0.36) {
        PfTrail trail = {{{{0, 0}}, {{w, 0}}, {{w, t.y}}, {t}, {{t.x, h}}, {{0, h}}}, 6};
        trail.corners[3].radius = pf_invent_share(pen, fmin(w, h), 0.02, 0.25);
        trail.corners[0].radius = trail.corners[3].radius + fmin(t.x, t.y);
        pf_trail_draw(&trail, pen);
    } else
        WHOLE({0, 0}, {w, 0}, {w, t.y}, t, {t.x, h}, {0, h});
}

static void channel(PfDoodler *pen, double w, double h)
{
    PfVec t = arms(pen, w, h, 0.7);
    double luck = g_rand_double(pen->rand), lip = pf_invent_share(pen, w, 0.1, 0.3);
    double x = w - (2 * t.x < 0.9 * w ? t.x : t.x / 2);
    if (luck < 0.1)
        HALF({w, 0}, {w, h}, {x - lip, h}, {x - lip, h - t.y}, {x, h - t.y}, {x, t.y});
    else if (luck < 0.24)
        HALF({x - lip, h - t.y}, {x - lip, 0}, {w, 0}, {w, t.y}, {w - lip, t.y}, {w - lip, h});
    else if (luck < 0.34)
        HALF({w, 0}, {w, h}, {x, h}, {PF_ANY(pen->rand, double, w / 2, x - lip, x + t.x / 2), t.y});
    else if (luck < 0.44) {
        double other = pf_invent_share(pen, h, 0.3, 0.8);
        WHOLE({0, 0}, {w, 0}, {w, other}, {x, other}, {x, t.y}, {w - x, t.y}, {w - x, h}, {0, h});
    } else
        HALF({w, 0}, {w, h}, {x, h}, {x, t.y});
}

static void section(PfDoodler *pen, double w, double h)
{
    PfVec t = arms(pen, w, h, 0.6);
    double luck = g_rand_double(pen->rand), x = (w + t.x) / 2, y = (h - t.y) / 2;
    double flange = fmin(t.y, 0.35 * h);
    if (luck < 0.4)
        HALF({w, 0}, {w, t.y}, {x, t.y}, {x, h});
    else if (luck < 0.68)
        HALF({w, 0}, {w, flange}, {x, flange}, {x, h - flange}, {w, h - flange}, {w, h});
    else if (luck < 0.86)
        HALF({x, 0}, {x, y}, {w, y}, {w, h - y}, {x, h - y}, {x, h});
    else
        WHOLE({0, 0}, {x, 0}, {x, h - flange}, {w, h - flange}, {w, h}, {w - x, h}, {w - x, flange},
              {0, flange});
}

/* Columns side by side: stairs, a comb, or any heights. */
static void skyline(PfDoodler *pen, double w, double h)
{
    int n = PF_ANY(pen->rand, int, 3, 3, 3, 4, 4, 5, 5, 7),
        kind = g_rand_int_range(pen->rand, 0, 5);
    double low = pf_invent_share(pen, h, 0.15, 0.8), x = w;
    gboolean even = kind < 2 && pf_chance(pen->rand, 0.75);
    PfTrail trail = {{{{0, 0}}, {{w, 0}}}, 2};
    for (int i = 1; i <= n; i++) {
        double y = kind == 0   ? h * i / n
                   : kind == 1 ? (i % 2 ? h : low)
                               : pf_invent_share(pen, h, i % 2 == kind % 2 ? 0.6 : 0.12,
                                                 i % 2 == kind % 2 ? 1 : 0.55);
        if (kind < 4 || i == 1 || pf_chance(pen->rand, 0.5))
            pf_trail_to(&trail, x, y);
        x = i == n ? 0 : even ? x - w / n : x - pf_invent_share(pen, x / (n - i + 1), 0.4, 1.6);
        pf_trail_to(&trail, x, y);
    }
    finish(pen, &trail, fmin(w, h));
}

/* Any symmetric outline of steps, slants and arcs. */
static void vase(PfDoodler *pen, double w, double h)
{
    int n = PF_ANY(pen->rand, int, 2, 2, 2, 3, 3, 4), widest = g_rand_int_range(pen->rand, 0, n);
    double y = 0, slants = PF_ANY(pen->rand, double, 0, 0.4, 0.7);
    PfTrail trail = {0};
    for (int i = 0; i < n; i++) {
        double x = i == widest ? w : w / 2 + pf_invent_share(pen, w / 2, 0.15, 0.9);
        gboolean slanted = i && pf_chance(pen->rand, slants);
        if (!slanted)
            pf_trail_to(&trail, x, y);
        y = i == n - 1 ? h : y + pf_invent_share(pen, (h - y) / (n - i), 0.3, 1.6);
        pf_trail_arc(&trail, x, y,
                     slanted ? PF_ANY(pen->rand, double, 0, 0, 0, 0, 1, -1, -G_PI_2) : 0);
    }
    trail.corners[trail.n - 1].sweep = PF_ANY(pen->rand, double, 0, 0, 0, 0, 0, G_PI, G_PI_2);
    pf_trail_mirror(&trail, w / 2);
    finish(pen, &trail, fmin(w, h));
}

typedef enum {
    SHARP,
    ROUNDED,
    CHAMFERED,
    STEPPED,
    SCOOPED
} Corner;

static void go(PfTrail *trail, PfVec at, PfVec on, double along, PfVec in, double depth,
               double sweep)
{
    PfVec to = pf_vec_along(pf_vec_along(at, on, along), in, depth);
    if (trail->n)
        pf_trail_arc(trail, to.x, to.y, sweep);
    else
        pf_trail_to(trail, to.x, to.y);
}

/* A rectangle with some of its corners treated alike, and notches or tongues in some sides. */
static void trimmed_box(PfDoodler *pen, double w, double h, int corners, int sides)
{
    GRand *rand = pen->rand;
    Corner kind = PF_ANY(rand, Corner, ROUNDED, ROUNDED, ROUNDED, CHAMFERED, CHAMFERED, CHAMFERED,
                         STEPPED, STEPPED, SCOOPED);
    double r = pf_invent_share(pen, fmin(w, h), 0.08, corners == 4 || corners == 8 ? 0.9 : 0.48);
    gboolean even = kind == ROUNDED || kind == SCOOPED || pf_chance(rand, 0.6);
    PfVec cut = {even ? r : pf_invent_share(pen, w, 0.08, 0.45), r};
    double wide = pf_invent_share(pen, 1, 0.08, 0.7), deep = pf_invent_share(pen, 1, 0.07, 0.6);
    double place = pf_chance(rand, 0.75) ? 0.5 : g_rand_double_range(rand, 0.2, 0.8);
    double out = PF_ANY(rand, double, 1, 1, 1, -0.6), bottom = PF_ANY(rand, double, 0, 0, -G_PI);
    gboolean bite = pf_chance(rand, 0.25);
    PfTrail box = pf_trail_box((PfBox){{0}, {w, h}}), trail = {0};
    for (int i = 0; i < 4; i++) {
        PfVec at = box.corners[i].at, on = pf_vec_polar(1, 90 * i), in = {-on.y, on.x};
        Corner here = corners >> i & 1 ? kind : SHARP;
        double a = here ? (i % 2 ? cut.x : cut.y) : 0, b = here ? (i % 2 ? cut.y : cut.x) : 0;
        go(&trail, at, on, 0, in, a, 0);
        go(&trail, at, on, here == STEPPED ? b : 0, in, a, 0);
        go(&trail, at, on, b, in, 0, here == ROUNDED ? G_PI_2 : here == SCOOPED ? -G_PI_2 : 0);
        if (!(sides >> i & 1))
            continue;
        double side = i % 2 ? h : w, middle = side * (i < 2 ? place : 1 - place);
        double half = wide * side / 2, depth = bite ? 0 : out * deep * (i % 2 ? w : h);
        go(&trail, at, on, middle - half, in, 0, 0);
        go(&trail, at, on, middle - half, in, depth, 0);
        go(&trail, at, on, middle + half, in, depth, (bite ? -G_PI : bottom) * copysign(1, out));
        go(&trail, at, on, middle + half, in, 0, 0);
    }
    pf_trail_draw(&trail, pen);
}

static void trimmed(PfDoodler *pen, double w, double h)
{
    trimmed_box(pen, w, h, PF_ANY(pen->rand, int, 15, 15, 12, 12, 12, 6, 4, 4, 5), 0);
}

static void notched(PfDoodler *pen, double w, double h)
{
    trimmed_box(pen, w, h, PF_ANY(pen->rand, int, 0, 0, 0, 0, 0, 0, 12, 12, 3, 15, 4),
                PF_ANY(pen->rand, int, 4, 4, 4, 4, 1, 1, 2, 5, 10, 10, 15, 6));
}

void pf_invent_triangle(PfDoodler *pen, double w, double h)
{
    WHOLE(
        {0, 0}, {w, 0},
        {PF_ANY(pen->rand, double, 0, 0, 0, w / 2, w / 2, pf_invent_share(pen, w, 0.15, 0.9)), h});
}

void pf_invent_trapezoid(PfDoodler *pen, double w, double h)
{
    double luck = g_rand_double(pen->rand), in = pf_invent_share(pen, w, 0.06, 0.42);
    double low = pf_invent_share(pen, h, 0.15, 0.8);
    if (luck < 0.35)
        HALF({w, 0}, {w - in, h});
    else if (luck < 0.55)
        WHOLE({0, 0}, {w, 0}, {w - 2 * in, h}, {0, h});
    else if (luck < 0.7)
        WHOLE({0, 0}, {w, 0}, {w, low}, {0, h});
    else if (luck < 0.8)
        WHOLE({0, 0}, {w - in, 0}, {w, h}, {in, h});
    else
        HALF({w, 0}, {w, low}, {luck < 0.9 ? w / 2 : w - in, h});
}

/* Drawn by eye: some sides are level or upright, and some are arcs. */
static void free_polygon(PfDoodler *pen, double w, double h)
{
    int n = PF_ANY(pen->rand, int, 4, 4, 5, 5, 6, 6, 7, 8, 9, 11);
    double square = PF_ANY(pen->rand, double, 0, 0.5, 0.8),
           arcs = PF_ANY(pen->rand, double, 0, 0, 0.3, 0.6);
    PfTrail trail = {.n = n};
    for (int i = 0; i < n; i++) {
        PfVec way =
            pf_vec_polar(1, 225 + 360.0 * (i + g_rand_double_range(pen->rand, -0.3, 0.3)) / n);
        double reach = (pf_chance(pen->rand, 0.7) ? 0.5 : pf_invent_share(pen, 0.5, 0.25, 0.9)) /
                       fmax(fabs(way.x), fabs(way.y));
        PfVec at = {w * (0.5 + reach * way.x), h * (0.5 + reach * way.y)};
        PfVec last = trail.corners[MAX(i - 1, 0)].at;
        if (i && pf_chance(pen->rand, square))
            at = fabs(at.x - last.x) / w < fabs(at.y - last.y) / h ? (PfVec){last.x, at.y}
                                                                   : (PfVec){at.x, last.y};
        trail.corners[i].at = at;
        if (pf_chance(pen->rand, arcs))
            trail.corners[i].sweep =
                PF_ANY(pen->rand, double, 1, 1, -1) * g_rand_double_range(pen->rand, 0.4, 2);
    }
    finish(pen, &trail, fmin(w, h));
}

typedef enum {
    ANY_BOX,
    SQUARE_BOX, /* it is drawn in a square */
    LONG_BOX,   /* its x is the longer side */
    STOUT_BOX,  /* it is never very slender */
} Fit;

static const struct {
    double weight;
    void (*draw)(PfDoodler *pen, double w, double h);
    Fit fit;
} OUTLINES[] = {
    {6, rounded},
    {7, trimmed},
    {8, notched},
    {5, regular, SQUARE_BOX},
    {8, angle, STOUT_BOX},
    {6, channel, STOUT_BOX},
    {5, section, STOUT_BOX},
    {5, skyline, STOUT_BOX},
    {4, vase},
    {3, pf_invent_triangle, STOUT_BOX},
    {4, pf_invent_trapezoid},
    {6, free_polygon, STOUT_BOX},
    {4, pf_invent_slot, LONG_BOX},
    {3, pf_invent_link, LONG_BOX},
    {4, pf_invent_tab, STOUT_BOX},
    {3, pf_invent_lobes, LONG_BOX},
    {4, pf_invent_part_disc, SQUARE_BOX},
    {3, pf_invent_arch, LONG_BOX},
    {2, pf_invent_keyhole, LONG_BOX},
    {1, pf_invent_cog, SQUARE_BOX},
    {4, pf_invent_bent_strip, STOUT_BOX},
};

gboolean pf_invent_outline(PfDoodler *pen, PfBox box)
{
    int kind = PF_WEIGHED(pen->rand, OUTLINES);
    Fit fit = OUTLINES[kind].fit;
    PfVec size = pf_vec_sub(box.max, box.min);
    gboolean sideways = fit == LONG_BOX ? size.y > size.x : pf_chance(pen->rand, 0.25);
    double w = sideways ? size.y : size.x, h = sideways ? size.x : size.y, most = fmax(w, h);
    if (fit == SQUARE_BOX)
        w = h = most;
    if (fit == STOUT_BOX && fmin(w, h) < 0.15 * most)
        *(w < h ? &w : &h) = pf_invent_share(pen, most, 0.15, 0.8);
    guint first = pen->segments->len;
    OUTLINES[kind].draw(pen, w, h);
    PfFrame frame = {.x = pf_vec_scale(pf_vec_axis(sideways), PF_ANY(pen->rand, double, 1, -1)),
                     .y = pf_vec_scale(pf_vec_axis(!sideways),
                                       pf_chance(pen->rand, sideways ? 0.5 : 0.75) ? 1 : -1)};
    frame.origin = pf_vec_sub(pf_vec_middle(box.min, box.max),
                              pf_frame_direction(&frame, (PfVec){w / 2, h / 2}));
    pf_segments_move(pen->segments, first, &frame);
    return pf_invent_is_clear(pen->segments, first, PF_INVENT_GAP);
}
