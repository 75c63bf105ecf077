/* Square pictures of one float a pixel, and the filters that finding edges needs. */
#pragma once

#include "engine/picture/photo.h"

typedef struct {
    int side;
    float values[]; /* [side][side] */
} PfGrey;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfGrey, g_free)

/* Each of these returns a new picture. */
PfGrey *pf_grey_new(int side);
/* @channel is 0 to 2, or -1 for their mean. */
PfGrey *pf_grey_of_photo(const PfPhoto *square, int channel);
PfGrey *pf_grey_blur(const PfGrey *grey, double sigma);
/* The greatest value within @reach pixels each way, or with a negative one the least. */
PfGrey *pf_grey_spread(const PfGrey *grey, int reach);

/* Past its edge a picture repeats that edge. */
static inline float pf_grey_at(const PfGrey *grey, int x, int y)
{
    return grey->values[CLAMP(y, 0, grey->side - 1) * grey->side + CLAMP(x, 0, grey->side - 1)];
}

/* Between pixels, whose middles are at 0.5, 1.5 and so on. */
float pf_grey_sample(const PfGrey *grey, double x, double y);

/* Numbers from 1 each piece that is over a half, joined side to side; the rest are 0. @areas gets
 * an int for each number, 0 too. */
int *pf_grey_label(const PfGrey *grey, GArray *areas);
