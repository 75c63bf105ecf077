/* Paper, stone, wood, cloth, cutting mats and print, made of noise. */
#include "engine/picture/studio/texture.h"

static float line(float place, float width, float pixel)
{
    return pf_paint_clamp(0.5F + (width - pf_paint_wave(place)) / (2 * pixel)) *
           pf_paint_clamp(width / pixel);
}

/* Lines of words, whose letters are blots. */
static float print(float u, float v)
{
    int row = pf_paint_floor(v);
    if (v - row > 0.6F || pf_paint_hash(pf_paint_floor(1.5F * u), row) < 0.2F ||
        pf_paint_hash(pf_paint_floor(u / 14), row >> 2) < 0.3F)
        return 0;
    return pf_paint_clamp(6 * pf_paint_noise(5 * u, 4 * v) - 2.6F);
}

static float marking(const PfTexture *texture, float u, float v)
{
    switch (texture->kind) {
    case PF_TEXTURE_MOTTLED:
        return 0.5F * pf_paint_noise(u, v) +
               0.5F * pf_paint_noise(3.1F * u + 2.3F * v, 3.1F * v - 2.3F * u);
    case PF_TEXTURE_WOOD: {
        float rings = v + 2.5F * pf_paint_noise(0.12F * u, 0.35F * v), ring = pf_paint_wave(rings);
        return 0.45F * ring * ring + 0.55F * pf_paint_noise(0.3F * u, 3.3F * rings);
    }
    case PF_TEXTURE_CLOTH:
        return 0.25F * (pf_paint_wave(u) + pf_paint_wave(v)) +
               0.5F * pf_paint_noise(0.4F * u, 1.3F * v);
    case PF_TEXTURE_GRID: {
        float pixel = texture->pixel;
        float fine = line(u, 0.05F, pixel) + line(v, 0.05F, pixel);
        float bold = line(u / 5, 0.02F, pixel / 5) + line(v / 5, 0.02F, pixel / 5);
        return pf_paint_clamp(0.6F * fine + bold);
    }
    case PF_TEXTURE_PRINT:
        return print(u, v);
    default:
        return 0;
    }
}

PfFloats pf_texture_at(const PfTexture *texture, PfFloats point)
{
    float u = pf_floats_dot(point, texture->u), v = pf_floats_dot(point, texture->v);
    return pf_floats_mix(texture->colour, texture->marks,
                         marking(texture, u + texture->shift, v + texture->shift));
}

/* The pattern repeats from @least to @most times in a length of 1, but not within three pixels. */
static void lay(PfTexture *texture, double least, double most, double scale, GRand *rand)
{
    float repeats = least * pow(most / least, g_rand_double(rand));
    repeats = MIN(repeats, scale / 3);
    float turn = pf_paint_between(rand, 0, 2 * G_PI);
    texture->u = (PfFloats){cosf(turn), sinf(turn), 0.3F} * repeats;
    texture->v = (PfFloats){-sinf(turn), cosf(turn), 0.8F} * repeats;
    texture->shift = pf_paint_between(rand, 0, 500);
    texture->pixel = 1.4 * repeats / scale;
}

static PfTexture wood(double scale, GRand *rand)
{
    float pale = pf_paint_between(rand, 0, 1);
    PfTexture texture = {PF_TEXTURE_WOOD, pf_floats_mix((PfFloats){0.4F, 0.24F, 0.14F},
                                                        (PfFloats){0.95F, 0.82F, 0.62F}, pale)};
    texture.colour = pf_floats_mix(texture.colour, pf_paint_colour(rand, 0.4, 0.9, 0.3), 0.15F);
    texture.marks =
        texture.colour * (PfFloats){1, 0.92F, 0.84F} * pf_paint_between(rand, 0.55, 0.9);
    lay(&texture, 3, 16, scale, rand);
    return texture;
}

PfTexture pf_texture_table(double scale, GRand *rand)
{
    static const struct {
        PfTextureKind kind;
        double share, pale;   /* how often it is drawn, and how often it is then nearly white */
        double least, most;   /* repeats */
        double faint, strong; /* how far its marks are toward black or white */
    } TABLES[] = {
        {PF_TEXTURE_PLAIN, 0.2, 0.65, 1, 2, 0, 0.1},
        {PF_TEXTURE_MOTTLED, 0.24, 0.5, 1, 40, 0.03, 0.35},
        {PF_TEXTURE_CLOTH, 0.13, 0.2, 15, 50, 0.1, 0.4},
        {PF_TEXTURE_GRID, 0.14, 0.3, 3, 14, 0.25, 0.8},
        {PF_TEXTURE_PRINT, 0.05, 0.9, 5, 16, 0.4, 0.9},
    };
    double pick = g_rand_double(rand);
    for (gsize i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        pick -= TABLES[i].share;
        if (pick >= 0)
            continue;
        PfTexture texture = {TABLES[i].kind, pf_paint_chance(rand, TABLES[i].pale)
                                                 ? pf_paint_colour(rand, 0.7, 1, 0.1)
                                                 : pf_paint_colour(rand, 0.1, 0.75, 0.75)};
        gboolean dark = pf_floats_dot(texture.colour, texture.colour) < 0.8F;
        texture.marks = pf_floats_mix(texture.colour, pf_floats_grey(dark ? 0.9F : 0),
                                      pf_paint_between(rand, TABLES[i].faint, TABLES[i].strong));
        lay(&texture, TABLES[i].least, TABLES[i].most, scale, rand);
        return texture;
    }
    return wood(scale, rand);
}

PfTexture pf_texture_part(PfTextureKind kind, PfFloats colour, double scale, GRand *rand)
{
    if (kind == PF_TEXTURE_WOOD)
        return wood(scale, rand);
    PfTexture texture = {kind, colour, colour * pf_paint_between(rand, 0.75, 1)};
    lay(&texture, 3, 40, scale, rand);
    if (pf_paint_chance(rand, 0.4))
        texture.u *= 0.05F; /* brushed */
    return texture;
}
