/* The shadows of a part on a table, and on itself. */
#pragma once

#include "engine/picture/studio/canvas.h"

/* Values over the canvas, or over the light's view. */
typedef struct {
    int width, height;
    float *values;
} PfShadowMap;

typedef struct {
    double table;        /* its z */
    float shrink;        /* the next three maps' cells for a pixel */
    PfShadowMap cast;    /* how much of the light the table loses */
    PfShadowMap contact; /* and how much of the sky */
    PfShadowMap rim;     /* the mean height toward the camera of what is around each place */
    PfDepths *lit;       /* what the light sees */
    PfFloats lit_x, lit_y, lit_z;
} PfShadows;

/* @light is the way to the light, which is above the table. @softness is a length. */
PfShadows *pf_shadows_new(const PfCanvas *canvas, PfVec light, double softness);
void pf_shadows_free(PfShadows *shadows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfShadows, pf_shadows_free)

/* The value of one of the maps over the canvas, at a pixel. */
static inline float pf_shadows_read(const PfShadows *shadows, const PfShadowMap *map, int column,
                                    int row)
{
    float x = (column + 0.5F) * shadows->shrink + 0.5F, y = (row + 0.5F) * shadows->shrink + 0.5F;
    const float *top = map->values + (int)y * map->width + (int)x, *bottom = top + map->width;
    float u = x - (int)x, a = top[0] + u * (top[1] - top[0]);
    return a + (y - (int)y) * (bottom[0] + u * (bottom[1] - bottom[0]) - a);
}

/* The share of the light that reaches a place on the part. */
float pf_shadows_light(const PfShadows *shadows, const PfSpot *spot);
