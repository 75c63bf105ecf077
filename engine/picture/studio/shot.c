/* Which views and looks an album has, and how often. */
#include "engine/picture/studio/shot.h"

#include "engine/picture/studio/paint.h"

#define DEGREE (G_PI / 180)
#define NEAR_AXIS 8 /* degrees */

static double draw_azimuth(GRand *rand)
{
    double margin = pf_paint_chance(rand, 0.15) ? 0 : NEAR_AXIS;
    double quarters = g_rand_int_range(rand, 0, 4);
    return (90 * quarters + pf_paint_between(rand, margin, 90 - margin)) * DEGREE;
}

PfShot pf_shot_choose(PfLook look, gboolean fixed, GRand *rand)
{
    PfLens lens = {draw_azimuth(rand)};
    lens.elevation = pf_paint_between(rand, 15, 65) * DEGREE;
    if (look == PF_LOOK_PHOTO) {
        lens.elevation = pf_paint_chance(rand, 0.15) ? 48 * DEGREE : lens.elevation;
        lens.perspective = pf_paint_between(rand, 0.1, 0.45);
        lens.roll = pf_paint_between(rand, -2, 2) * DEGREE;
        lens.roll += pf_paint_between(rand, -2, 2) * DEGREE;
    } else if (fixed) {
        lens = (PfLens){(45 + 90 * g_rand_int_range(rand, 0, 4)) * DEGREE, PF_ISOMETRIC_ELEVATION};
    } else if (pf_paint_chance(rand, 0.3)) {
        lens.perspective = pf_paint_between(rand, 0.05, 0.4);
    }
    return (PfShot){look, lens};
}

PfShot pf_shot_choose_any(GRand *rand)
{
    int percent = g_rand_int_range(rand, 0, 100);
    if (percent < 55)
        return pf_shot_choose(PF_LOOK_OUTLINED, percent < 42, rand);
    return pf_shot_choose(percent < 65 ? PF_LOOK_SHADED : PF_LOOK_PHOTO, percent < 60, rand);
}

PfShot pf_shot_choose_loose(GRand *rand)
{
    return pf_paint_chance(rand, 0.6) ? pf_shot_choose(PF_LOOK_PHOTO, FALSE, rand)
                                      : pf_shot_choose_any(rand);
}

/* A cell is set if the part covers half of it. The picture is in the middle of the square. */
static void find_mask(PfShot *shot, const guint8 *coverage, int width, int height)
{
    int side = MAX(width, height), left = (side - width) / 2, top = (side - height) / 2;
    int starts[PF_MASK_SIDE + 1];
    for (int i = 0; i <= PF_MASK_SIDE; i++)
        starts[i] = (i * side + PF_MASK_SIDE / 2) / PF_MASK_SIDE;
    g_autofree int *sums = g_new(int, side);
    for (int row = 0, cell = 0; row < PF_MASK_SIDE; row++) {
        memset(sums, 0, sizeof(int) * side);
        for (int y = MAX(starts[row] - top, 0); y < MIN(starts[row + 1] - top, height); y++)
            for (int x = 0; x < width; x++)
                sums[left + x] += coverage[y * width + x];
        for (int column = 0; column < PF_MASK_SIDE; column++, cell++) {
            int sum = 0;
            int area = (starts[row + 1] - starts[row]) * (starts[column + 1] - starts[column]);
            for (int x = starts[column]; x < starts[column + 1]; x++)
                sum += sums[x];
            shot->mask[cell / 8] |= (sum >= 127 * area) << (7 - cell % 8);
        }
    }
}

/* The part's longer side is @span pixels, and its middle is up to @drift from the picture's. */
static void take(PfShot *shot, const PfSubject *subject, int width, int height, double span,
                 PfVec drift, GRand *rand)
{
    PfSquare square = {.side = span};
    square.x = (width - span) / 2 + drift.x * pf_paint_between(rand, -1, 1);
    square.y = (height - span) / 2 + drift.y * pf_paint_between(rand, -1, 1);
    pf_studio_frame(subject->mesh, square, &shot->lens);
    g_autofree guint8 *coverage = g_malloc((gsize)width * height);
    shot->photo = pf_studio_draw(subject, &shot->lens, shot->look, width, height, rand, coverage);
    find_mask(shot, coverage, width, height);
}

void pf_shot_take_close(PfShot *shot, const PfSubject *subject, GRand *rand)
{
    /* The jitter is the whole range, so the part stays inside the square. */
    double jitter = shot->look == PF_LOOK_PHOTO ? 0.08 : 0.03, side = PF_ENCODER_SIDE;
    double span = side / PF_ENCODER_MARGIN / (1 + pf_paint_between(rand, -jitter, jitter));
    take(shot, subject, side, side, span, pf_vec(side * jitter / 2, side * jitter / 2, 0), rand);
}

void pf_shot_take_loose(PfShot *shot, const PfSubject *subject, GRand *rand)
{
    int side = PF_ENCODER_SIDE, width = side, height = side;
    if (pf_paint_chance(rand, 0.75))
        *(pf_paint_chance(rand, 0.65) ? &height : &width) -=
            2 * g_rand_int_range(rand, 4, side / 4);
    double span = pf_paint_between(rand, 0.15 * side, MIN(0.8 * side, 0.95 * MIN(width, height)));
    take(shot, subject, width, height, span,
         pf_vec(0.45 * (width - span), 0.45 * (height - span), 0), rand);
    g_autoptr(PfPhoto) whole = shot->photo;
    shot->photo =
        pf_photo_crop(whole, (PfSquare){(width - side) / 2.0, (height - side) / 2.0, side}, side);
}

void pf_shot_take_whole(PfShot *shot, const PfSubject *subject, int side, GRand *rand)
{
    double span = side * pf_paint_between(rand, 0.55, 0.9), drift = (side - span) / 4;
    take(shot, subject, side, side, span, pf_vec(drift, drift, 0), rand);
}
