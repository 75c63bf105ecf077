/* Outlines that are built round circles and bends. */
#include "engine/picture/invent/outlines.h"

/* Draws a belt anticlockwise round @wheels, whose z is their radius. It passes outside those
 * whose radius is below 0. */
static void belt(PfDoodler *pen, const PfVec *wheels, int n)
{
    double normals[PF_DOODLE_CORNERS];
    for (int i = 0; i < n; i++) {
        PfVec run = pf_vec_sub(wheels[(i + 1) % n], wheels[i]);
        double lean = -run.z / hypot(run.x, run.y);
        if (!(fabs(lean) < 1))
            return;
        normals[i] = atan2(run.y, run.x) - acos(lean);
    }
    PfTrail trail = {0};
    for (int i = 0; i < n; i++) {
        PfVec at = wheels[i];
        double in = normals[(i + n - 1) % n], out = normals[i];
        double sweep = fmod(out - in + 4 * G_PI, 2 * G_PI) - (at.z < 0 ? 2 * G_PI : 0);
        pf_trail_to(&trail, at.x + at.z * cos(in), at.y + at.z * sin(in));
        if (at.z)
            pf_trail_arc(&trail, at.x + at.z * cos(out), at.y + at.z * sin(out), sweep);
    }
    pf_trail_draw(&trail, pen);
}

#define BELT(...) belt(pen, (PfVec[]){__VA_ARGS__}, G_N_ELEMENTS(((PfVec[]){__VA_ARGS__})))

static double end_radius(PfDoodler *pen, double w, double h)
{
    return (h < 0.6 * w ? h : pf_invent_share(pen, w, 0.1, 0.6)) / 2;
}

void pf_invent_slot(PfDoodler *pen, double w, double h)
{
    double r = end_radius(pen, w, h);
    BELT({r, h / 2, r}, {w - r, h / 2, r});
}

void pf_invent_link(PfDoodler *pen, double w, double h)
{
    double r = end_radius(pen, w, h), other = pf_invent_share(pen, r, 0.3, 0.85);
    BELT({r, h / 2, r}, {w - other, h / 2, other});
}

void pf_invent_tab(PfDoodler *pen, double w, double h)
{
    double r = pf_invent_share(pen, fmin(w, h), 0.15, 0.42), luck = g_rand_double(pen->rand);
    PfTrail trail = pf_trail_box((PfBox){{0}, {w, h > 0.55 * w ? h - w / 2 : h / 2}});
    trail.corners[2].sweep = h > 0.55 * w ? G_PI : 4 * atan(h / w);
    if (luck < 0.7)
        pf_trail_draw(&trail, pen);
    else
        BELT({0, 0}, {w, 0}, {luck < 0.9 ? w / 2 : r, h - r, r});
}

/* A two-bolt flange, a three-cornered plate or a cranked lever. */
void pf_invent_lobes(PfDoodler *pen, double w, double h)
{
    h = fmax(h, 0.3 * w);
    double luck = g_rand_double(pen->rand), r = pf_invent_share(pen, h, 0.1, 0.28);
    double hub = fmin(h / 2, 0.33 * w), x = PF_ANY(pen->rand, double, r, r, w / 2, w / 3);
    PfVec a = pf_vec_unit((PfVec){w - r - x, 2 * r - h}),
          b = pf_vec_unit((PfVec){r - x, 2 * r - h});
    PfVec crook =
        pf_vec_along((PfVec){x, h - r}, pf_vec_along(a, b, 1), r / fabs(pf_vec_cross(a, b).z));
    if (luck < 0.35)
        BELT({r, h / 2, r}, {w / 2, h / 2, hub}, {w - r, h / 2, r}, {w / 2, h / 2, hub});
    else if (luck < 0.65)
        BELT({r, r, r}, {w - r, r, r}, {x, h - r, r});
    else
        BELT({r, r, r}, crook, {w - r, r, r}, {x, h - r, r});
}

/* A disc with one flat or two, a sector, or a piece of a ring. */
void pf_invent_part_disc(PfDoodler *pen, double w, double h)
{
    double luck = g_rand_double(pen->rand), r = w / 2,
           inner = r - pf_invent_share(pen, r, 0.06, 0.6);
    double sweep =
        PF_ANY(pen->rand, double, G_PI, G_PI, G_PI_2, 1.5 * G_PI,
               g_rand_double_range(pen->rand, 0.5, 3), g_rand_double_range(pen->rand, 3.5, 6));
    if (luck < 0.1)
        sweep = g_rand_double_range(pen->rand, 0.8, 2.5);
    double start = sweep == G_PI_2 || sweep == 1.5 * G_PI ? 0 : G_PI_2 - sweep / 2;
    PfVec a = {cos(start), sin(start)}, b = {cos(start + sweep), sin(start + sweep)};
    PfTrail trail = {0};
    pf_trail_to(&trail, r + r * a.x, h / 2 + r * a.y);
    pf_trail_arc(&trail, r + r * b.x, h / 2 + r * b.y, sweep);
    if (luck < 0.1) {
        pf_trail_to(&trail, r - r * a.x, h / 2 - r * a.y);
        pf_trail_arc(&trail, r - r * b.x, h / 2 - r * b.y, sweep);
    } else if (luck < 0.55) {
        double end = luck < 0.18 ? G_PI : 0;
        pf_trail_arc(&trail, r + inner * b.x, h / 2 + inner * b.y, end);
        pf_trail_arc(&trail, r + inner * a.x, h / 2 + inner * a.y, -sweep);
        trail.corners[trail.n - 1].sweep = end;
    } else if (luck < 0.75 && sweep != G_PI) {
        pf_trail_to(&trail, r, h / 2);
    }
    pf_trail_draw(&trail, pen);
}

/* A pillow block, a saddle clamp or a U. */
void pf_invent_arch(PfDoodler *pen, double w, double h)
{
    double luck = g_rand_double(pen->rand), x = w / 2;
    double r = luck < 0.25 ? x : pf_invent_share(pen, w, 0.15, 0.38);
    double t = pf_invent_share(pen, r, 0.1, 0.6), rise = fmax(h - r, t);
    if (luck > 0.25 && pf_chance(pen->rand, 0.5))
        rise = t;
    PfTrail trail = {0};
    if (luck < 0.6) {
        double centre = rise > t ? rise : 0, inner = r - t;
        pf_trail_to(&trail, x + inner, centre);
        pf_trail_to(&trail, x + inner, 0);
    }
    pf_trail_to(&trail, w, 0);
    if (r < x) {
        pf_trail_to(&trail, w, t);
        pf_trail_to(&trail, x + r, t);
    }
    pf_trail_to(&trail, x + r, rise);
    trail.corners[trail.n - 1].sweep = G_PI;
    pf_trail_mirror(&trail, x);
    trail.corners[trail.n - 1].sweep = luck < 0.6 ? -G_PI : 0;
    pf_trail_draw(&trail, pen);
}

/* A disc with a handle, a disc with a notch, or two discs and a bar. */
void pf_invent_keyhole(PfDoodler *pen, double w, double h)
{
    double luck = g_rand_double(pen->rand), r = luck < 0.25 ? w / 2 : end_radius(pen, w, h),
           y = h / 2;
    double half = pf_invent_share(pen, r, 0.12, luck < 0.25 ? 0.4 : 0.7), turn = asin(half / r);
    double other = PF_ANY(pen->rand, double, r, fmax(0.7 * r, 1.2 * half)),
           far = asin(half / other);
    double end = luck < 0.25  ? pf_invent_share(pen, w, 0.4, 0.9)
                 : luck < 0.6 ? w - half
                              : w - other - other * cos(far);
    PfTrail trail = {0};
    pf_trail_to(&trail, r + r * cos(turn), y + half);
    pf_trail_arc(&trail, r + r * cos(turn), y - half, 2 * (G_PI - turn));
    pf_trail_to(&trail, end, y - half);
    pf_trail_arc(&trail, end, y + half,
                 luck < 0.6 ? PF_ANY(pen->rand, double, 0, luck < 0.25 ? -G_PI : G_PI)
                            : 2 * (G_PI - far));
    pf_trail_draw(&trail, pen);
}

/* A star, or a wheel with teeth or lobes. */
void pf_invent_cog(PfDoodler *pen, double w, double h)
{
    int n = PF_ANY(pen->rand, int, 3, 4, 4, 5, 5, 6, 8), points = PF_ANY(pen->rand, int, 1, 2, 4);
    double root = pf_invent_share(pen, w / 2, points == 2 ? 0.3 : 0.55, 0.85);
    double bow = PF_ANY(pen->rand, double, -1.2, 2.5, G_PI);
    PfTrail trail = {.n = n * points};
    for (int i = 0; i < trail.n; i++) {
        PfVec arm = pf_vec_polar(2 * (i % points) < points ? w / 2 : root,
                                 90 + 360.0 * (i - (points == 4) / 2.0) / trail.n);
        trail.corners[i] =
            (PfDoodleCorner){{w / 2 + arm.x, h / 2 + arm.y}, .sweep = points == 1 ? bow : 0};
    }
    pf_trail_draw(&trail, pen);
}

/* A strip of even thickness along a few straight runs. */
void pf_invent_bent_strip(PfDoodler *pen, double w, double h)
{
    GRand *rand = pen->rand;
    int runs = PF_ANY(rand, int, 2, 2, 3, 3, 3, 4, 5), n = 2 * (runs + 1);
    double half = pf_invent_share(pen, fmax(w, h), 0.012, 0.09), heading = 0;
    double bend = pf_chance(rand, 0.5) ? 0 : half + pf_invent_share(pen, half, 0.6, 4);
    double corner =
        PF_ANY(rand, double, 90, 90, 90, 45, 60, 30, g_rand_double_range(rand, 20, 120));
    PfTrail trail = {.n = n};
    PfVec at = {0, half};
    for (int i = 0; i <= runs; i++) {
        double turn = i && i < runs ? corner * (i == 1 ? 1 : PF_ANY(rand, double, 1, -1)) : 0;
        PfVec left = pf_vec_polar(half / cos(turn * G_PI / 360), heading + turn / 2 + 90);
        double shift = copysign(half, turn);
        trail.corners[i] = (PfDoodleCorner){pf_vec_sub(at, left), bend && turn ? bend + shift : 0};
        trail.corners[n - 1 - i] =
            (PfDoodleCorner){pf_vec_along(at, left, 1), bend && turn ? bend - shift : 0};
        heading += turn;
        at =
            pf_vec_along(at, pf_vec_polar(1, heading), pf_invent_share(pen, i % 2 ? h : w, 0.3, 1));
    }
    if (!bend && pf_chance(rand, 0.3))
        trail.corners[runs].sweep = trail.corners[n - 1].sweep = G_PI;
    pf_trail_draw(&trail, pen);
}
