/* Patterns for a table and for a part. */
#pragma once

#include "engine/picture/studio/paint.h"

typedef enum {
    PF_TEXTURE_PLAIN,
    PF_TEXTURE_MOTTLED,
    PF_TEXTURE_WOOD,
    PF_TEXTURE_CLOTH,
    PF_TEXTURE_GRID,
    PF_TEXTURE_PRINT,
} PfTextureKind;

typedef struct {
    PfTextureKind kind;
    PfFloats colour, marks;
    PfFloats u, v; /* a point's dot products with these are its place in the pattern */
    float shift;
    float pixel; /* about how much of the pattern one pixel spans */
} PfTexture;

/* @scale is the picture's pixels for a length of 1. */
PfTexture pf_texture_table(double scale, GRand *rand);
/* Wood if @kind is, and otherwise a faint mottling of @colour. */
PfTexture pf_texture_part(PfTextureKind kind, PfFloats colour, double scale, GRand *rand);

PfFloats pf_texture_at(const PfTexture *texture, PfFloats point);
