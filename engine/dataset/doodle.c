/* Random loops for a design's sketches. */
#include "engine/dataset/doodle.h"

#include "engine/dataset/style.h"

#define MOST_CORNERS 16

double pf_doodle_value(const PfDoodler *doodler, double low, double high)
{
    double value = low + (high - low) * g_rand_double(doodler->rand);
    if (pf_chance(doodler->rand, doodler->freehand))
        return round(value * 1e5) / 1e5;
    double grid = doodler->grid;
    for (int i = 0; i < 4 && grid > fabs(high - low); i++)
        grid /= 2;
    return round(value / grid) * grid;
}

static void add_edge(PfDoodler *doodler, PfVec from, PfVec to, double sweep)
{
    PfSegment edge = pf_segment_between(from, to, sweep);
    edge.profile = doodler->profile;
    if (pf_vec_length(pf_vec_sub(to, from)) >= PF_IMPORT_GAP)
        g_array_append_val(doodler->segments, edge);
}

void pf_doodle_circle(PfDoodler *doodler, PfVec centre, double diameter)
{
    PfSegment circle = pf_segment_circle(centre, diameter / 2);
    circle.profile = doodler->profile;
    if (diameter > PF_IMPORT_GAP)
        g_array_append_val(doodler->segments, circle);
}

void pf_doodle_outline(PfDoodler *doodler, const PfDoodleCorner *corners, int n)
{
    PfVec in[PF_DOODLE_CORNERS], out[PF_DOODLE_CORNERS];
    double turns[PF_DOODLE_CORNERS];
    for (int i = 0; i < n; i++) {
        const PfDoodleCorner *before = &corners[(i + n - 1) % n], *corner = &corners[i];
        PfVec a = pf_vec_sub(corner->at, before->at),
              b = pf_vec_sub(corners[(i + 1) % n].at, corner->at);
        turns[i] = atan2(pf_vec_cross(a, b).z, pf_vec_dot(a, b));
        double cut = before->sweep || corner->sweep ? 0 : corner->radius * tan(fabs(turns[i]) / 2);
        gboolean fits = cut > 0 && 2 * cut <= fmin(pf_vec_length(a), pf_vec_length(b));
        in[i] = fits ? pf_vec_along(corner->at, pf_vec_unit(a), -cut) : corner->at;
        out[i] = fits ? pf_vec_along(corner->at, pf_vec_unit(b), cut) : corner->at;
    }
    for (int i = 0; i < n; i++) {
        add_edge(doodler, in[i], out[i], turns[i]);
        add_edge(doodler, out[i], in[(i + 1) % n], corners[i].sweep);
    }
}

static int box_corners(PfBox box, PfDoodleCorner *corners)
{
    for (int i = 0; i < 4; i++)
        corners[i] = (PfDoodleCorner){
            {i == 1 || i == 2 ? box.max.x : box.min.x, i < 2 ? box.min.y : box.max.y}};
    return 4;
}

/* A box with steps or slants at its corners, and notches in its sides. */
static int stepped_corners(const PfDoodler *doodler, PfBox box, PfDoodleCorner *corners)
{
    PfDoodleCorner plain[4];
    int n = 0;
    box_corners(box, plain);
    for (int i = 0; i < 4; i++) {
        PfVec at = plain[i].at, back = pf_vec_sub(plain[(i + 3) % 4].at, at),
              on = pf_vec_sub(plain[(i + 1) % 4].at, at);
        double behind = pf_vec_length(back), ahead = pf_vec_length(on),
               luck = g_rand_double(doodler->rand);
        double a = pf_doodle_value(doodler, 0.12 * behind, 0.48 * behind),
               b = pf_doodle_value(doodler, 0.12 * ahead, 0.45 * ahead);
        back = pf_vec_unit(back);
        on = pf_vec_unit(on);
        corners[n++] = (PfDoodleCorner){luck < 0.4 ? pf_vec_along(at, back, a) : at};
        if (luck < 0.27)
            corners[n++] = (PfDoodleCorner){pf_vec_along(pf_vec_along(at, back, a), on, b)};
        if (luck < 0.4)
            corners[n++] = (PfDoodleCorner){pf_vec_along(at, on, b)};
        for (int j = 0; luck > 0.86 && n + 4 + 3 * (3 - i) <= MOST_CORNERS && j < 4; j++) {
            PfVec along = pf_vec_along(at, on, j < 2 ? b : ahead - b);
            corners[n++] = (PfDoodleCorner){pf_vec_along(along, back, j == 1 || j == 2 ? a : 0)};
            luck = j == 3 ? 0 : 1;
        }
    }
    return n;
}

static int radial_corners(const PfDoodler *doodler, PfBox box, PfDoodleCorner *corners)
{
    GRand *rand = doodler->rand;
    gboolean regular = pf_chance(rand, 0.25);
    int n = regular ? PF_ANY(rand, int, 6, 6, 6, 8, 5, 3)
                    : PF_ANY(rand, int, 3, 3, 4, 4, 4, 5, 6, 7, 8, 10);
    PfVec centre = pf_vec_middle(box.min, box.max), half = pf_vec_sub(box.max, centre);
    double start = regular ? PF_ANY(rand, double, 0, 90) : g_rand_double_range(rand, 0, 360);
    for (int i = 0; i < n; i++) {
        PfVec way = pf_vec_polar(1, start + 360.0 * i / n);
        corners[i] = (PfDoodleCorner){
            regular ? pf_vec_along(centre, way, fmin(half.x, half.y))
                    : (PfVec){pf_doodle_value(doodler, centre.x + 0.6 * way.x * half.x,
                                              centre.x + way.x * half.x),
                              pf_doodle_value(doodler, centre.y + 0.6 * way.y * half.y,
                                              centre.y + way.y * half.y)}};
    }
    return n;
}

static void curve(const PfDoodler *doodler, PfDoodleCorner *corners, int n, double least)
{
    GRand *rand = doodler->rand;
    double luck = g_rand_double(rand),
           radius = pf_doodle_value(doodler, 0.05 * least, 0.25 * least);
    for (int i = 0; i < n; i++) {
        if (luck < 0.1 || (luck < 0.22 && pf_chance(rand, 0.4)))
            corners[i].radius = radius;
        else if (luck > 0.8 && pf_chance(rand, 0.35))
            corners[i].sweep =
                PF_ANY(rand, double, G_PI, G_PI, G_PI / 2, g_rand_double_range(rand, -1.2, 3.8));
    }
}

static PfBox shrunk(PfBox box, double x, double y)
{
    return (PfBox){{box.min.x + x, box.min.y + y}, {box.max.x - x, box.max.y - y}};
}

static void add_small(PfDoodler *doodler, PfVec at, double size, double aspect, gboolean as_profile)
{
    PfDoodleCorner corners[4];
    if (aspect)
        pf_doodle_outline(
            doodler, corners,
            box_corners(shrunk((PfBox){at, at}, -size / 2, -size * aspect / 2), corners));
    else
        pf_doodle_circle(doodler, at, size);
    doodler->profile += as_profile;
}

void pf_doodle_pattern(PfDoodler *doodler, PfBox box, gboolean as_profiles)
{
    GRand *rand = doodler->rand;
    PfVec centre = pf_vec_middle(box.min, box.max), span = pf_vec_sub(box.max, box.min);
    double least = fmin(span.x, span.y),
           size = pf_doodle_value(doodler, 0.06 * least, 0.16 * least);
    double luck = g_rand_double(rand), aspect = PF_ANY(rand, double, 0, 0, 0, 0, 0, 1, 0.5);
    if (luck < 0.2) {
        int n = PF_ANY(rand, int, 3, 4, 4, 5, 6, 6, 8);
        double radius = pf_doodle_value(doodler, 0.55 * least, 0.75 * least) / 2,
               start = PF_ANY(rand, double, 0, 90, 45);
        for (int i = 0; i < n; i++)
            add_small(doodler, pf_vec_along(centre, pf_vec_polar(1, start + 360.0 * i / n), radius),
                      size, 0, as_profiles);
        return;
    }
    gboolean scattered = luck > 0.65;
    int nx = PF_ANY(rand, int, 1, 2, 2, 2, 2, 3, 4),
        ny = PF_ANY(rand, int, 1, 1, 2, 2, nx > 2 ? 1 : 3);
    PfVec pitch = {pf_doodle_value(doodler, 0.6 * span.x / nx, 1.1 * span.x / nx),
                   pf_doodle_value(doodler, 0.6 * span.y / ny, 1.1 * span.y / ny)};
    for (int i = 0; i < nx * ny && (!scattered || i < 3); i++) {
        int column = i % nx, row = i / nx;
        PfVec at = {centre.x + (column - (nx - 1) / 2.0) * pitch.x,
                    centre.y + (row - (ny - 1) / 2.0) * pitch.y};
        if (scattered)
            at = (PfVec){pf_doodle_value(doodler, at.x - size / 2, at.x + size / 2),
                         pf_doodle_value(doodler, at.y - size, at.y + size)};
        add_small(doodler, at,
                  scattered && pf_chance(rand, 0.5)
                      ? pf_doodle_value(doodler, 0.6 * size, 1.3 * size)
                      : size,
                  aspect, as_profiles);
    }
}

void pf_doodle_profile(PfDoodler *doodler, PfBox box)
{
    GRand *rand = doodler->rand;
    PfVec centre = pf_vec_middle(box.min, box.max), span = pf_vec_sub(box.max, box.min);
    double least = fmin(span.x, span.y), luck = g_rand_double(rand);
    gboolean is_round = luck < 0.25, is_box = !is_round && luck < 0.58;
    PfDoodleCorner corners[MOST_CORNERS];
    if (is_round) {
        pf_doodle_circle(doodler, centre, least);
        box = shrunk((PfBox){centre, centre}, -least / 2, -least / 2);
    } else if (luck > 0.96) {
        box_corners(box, corners);
        corners[span.x > span.y].sweep = corners[2 + (span.x > span.y)].sweep = G_PI;
        pf_doodle_outline(doodler, corners, 4);
    } else {
        int n = is_box       ? box_corners(box, corners)
                : luck < 0.8 ? stepped_corners(doodler, box, corners)
                             : radial_corners(doodler, box, corners);
        curve(doodler, corners, n, least);
        pf_doodle_outline(doodler, corners, n);
    }
    double inside = g_rand_double(rand),
           wall = pf_doodle_value(doodler, 0.04 * least, 0.25 * least);
    if (inside < (is_round ? 0.4 : 0.12))
        pf_doodle_circle(doodler, centre,
                         is_round ? least - 2 * wall
                                  : pf_doodle_value(doodler, 0.1 * least, 0.3 * least));
    else if (is_box && inside < 0.22)
        pf_doodle_outline(doodler, corners, box_corners(shrunk(box, wall, wall), corners));
    else if (inside > (is_round || is_box ? 0.78 : 0.9))
        pf_doodle_pattern(doodler, box, FALSE);
    doodler->profile++;
}
