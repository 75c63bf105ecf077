/* Random colours, and blurring. */
#include "engine/picture/studio/paint.h"

#define UNLIKE 0.22F /* the distance between two colours */
#define SHADED 0.75F /* of a colour, on a face that is turned from the light */

PfFloats pf_paint_colour(GRand *rand, double low, double high, double most_saturation)
{
    float hue = pf_paint_between(rand, 0, 1), value = pf_paint_between(rand, low, high);
    float saturation = pf_paint_between(rand, 0, most_saturation);
    PfFloats colour = {0};
    for (int c = 0; c < 3; c++)
        colour[c] =
            value * (1 - saturation * pf_paint_clamp(3 * pf_paint_wave(hue + c / 3.0F) - 1));
    return colour;
}

gboolean pf_paint_is_unlike(PfFloats part, PfFloats ground)
{
    PfFloats lit = part - ground, shaded = SHADED * part - ground;
    return MIN(pf_floats_dot(lit, lit), pf_floats_dot(shaded, shaded)) > UNLIKE * UNLIKE;
}

PfFloats pf_paint_colour_unlike(GRand *rand, PfFloats other)
{
    for (;;) {
        PfFloats colour = pf_paint_chance(rand, 0.35) ? pf_paint_colour(rand, 0.16, 1, 0.1)
                                                      : pf_paint_colour(rand, 0.45, 1, 0.95);
        if (pf_paint_is_unlike(colour, other))
            return colour;
    }
}

/* Averages down each column, and writes it as a row. */
static void blur_and_turn(const float *from, float *to, int width, int height, int radius)
{
    g_autofree float *sums = g_new0(float, width);
    for (int y = -radius; y <= radius; y++)
        for (int x = 0; x < width; x++)
            sums[x] += from[CLAMP(y, 0, height - 1) * width + x];
    float share = 1.0F / (2 * radius + 1);
    for (int y = 0; y < height; y++) {
        const float *enters = from + MIN(y + radius + 1, height - 1) * width;
        const float *leaves = from + MAX(y - radius, 0) * width;
        for (int x = 0; x < width; x++)
            to[x * height + y] = sums[x] * share;
        for (int x = 0; x < width; x++)
            sums[x] += enters[x] - leaves[x];
    }
}

void pf_paint_blur(float *values, int width, int height, int radius)
{
    g_autofree float *turned = g_new0(float, (gsize)width *height);
    for (int pass = 0; pass < 2; pass++) {
        int reach = (radius + 1 - pass) / 2;
        if (reach > 0) {
            blur_and_turn(values, turned, width, height, reach);
            blur_and_turn(turned, values, height, width, reach); /* NOLINT */
        }
    }
}
