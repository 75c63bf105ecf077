/* Filters on pictures of floats. */
#include "engine/picture/see/grey.h"

#include <math.h>

PfGrey *pf_grey_new(int side)
{
    PfGrey *grey = g_malloc0(sizeof(PfGrey) + sizeof(float) * side * side);
    grey->side = side;
    return grey;
}

PfGrey *pf_grey_of_photo(const PfPhoto *square, int channel)
{
    PfGrey *grey = pf_grey_new(square->width);
    for (int i = 0; i < grey->side * grey->side; i++) {
        const guint8 *pixel = square->pixels + 3 * i;
        grey->values[i] = channel < 0 ? (pixel[0] + pixel[1] + pixel[2]) / 3.0F : pixel[channel];
    }
    return grey;
}

/* Filters down the columns and transposes, so that twice does both ways. With no @weights it takes
 * the greatest or the least. */
static PfGrey *filter_once(const PfGrey *grey, int reach, const float *weights)
{
    int side = grey->side;
    PfGrey *out = pf_grey_new(side);
    g_autofree float *line = g_new(float, side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++)
            line[x] = weights ? 0 : grey->values[y * side + x];
        for (int k = -abs(reach); k <= abs(reach); k++) {
            const float *from = grey->values + CLAMP(y + k, 0, side - 1) * side;
            for (int x = 0; x < side; x++)
                line[x] = weights     ? line[x] + weights[abs(k)] * from[x]
                          : reach > 0 ? MAX(line[x], from[x])
                                      : MIN(line[x], from[x]);
        }
        for (int x = 0; x < side; x++)
            out->values[x * side + y] = line[x];
    }
    return out;
}

static PfGrey *filter(const PfGrey *grey, int reach, const float *weights)
{
    g_autoptr(PfGrey) half = filter_once(grey, reach, weights);
    return filter_once(half, reach, weights);
}

PfGrey *pf_grey_blur(const PfGrey *grey, double sigma)
{
    int reach = (int)ceil(2.5 * sigma);
    g_autofree float *weights = g_new0(float, reach + 1);
    double sum = -1;
    for (int k = 0; k <= reach; k++)
        sum += 2 * (weights[k] = exp(-k * k / (2 * sigma * sigma)));
    for (int k = 0; k <= reach; k++)
        weights[k] /= sum;
    return filter(grey, reach, weights);
}

PfGrey *pf_grey_spread(const PfGrey *grey, int reach)
{
    return filter(grey, reach, NULL);
}

float pf_grey_sample(const PfGrey *grey, double x, double y)
{
    int left = (int)floor(CLAMP(x, 0, grey->side) - 0.5),
        top = (int)floor(CLAMP(y, 0, grey->side) - 0.5);
    double u = CLAMP(x - 0.5 - left, 0, 1), v = CLAMP(y - 0.5 - top, 0, 1);
    return (1 - v) * ((1 - u) * pf_grey_at(grey, left, top) + u * pf_grey_at(grey, left + 1, top)) +
           v * ((1 - u) * pf_grey_at(grey, left, top + 1) +
                u * pf_grey_at(grey, left + 1, top + 1));
}

int *pf_grey_label(const PfGrey *grey, GArray *areas)
{
    int side = grey->side, *labels = g_new0(int, side *side);
    g_autofree int *queue = g_new(int, side *side);
    g_array_append_vals(areas, &(int){0}, 1);
    for (int seed = 0; seed < side * side; seed++) {
        if (labels[seed] || grey->values[seed] <= 0.5F)
            continue;
        int area = 0;
        queue[area++] = seed;
        labels[seed] = areas->len;
        for (int done = 0; done < area; done++) {
            int at = queue[done], x = at % side, y = at / side;
            int around[] = {at - (x > 0), at + (x < side - 1), at - side * (y > 0),
                            at + side * (y < side - 1)};
            for (int k = 0; k < 4; k++)
                if (!labels[around[k]] && grey->values[around[k]] > 0.5F) {
                    labels[around[k]] = areas->len;
                    queue[area++] = around[k];
                }
        }
        g_array_append_val(areas, area);
    }
    return labels;
}
