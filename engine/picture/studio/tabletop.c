/* The look of a photograph: a part of some material on a table, lit, and seen by a camera. */
#include "engine/picture/studio/shadows.h"
#include "engine/picture/studio/texture.h"

#define HORIZON 0.04F /* rays that fall less steeply than this meet the table as if they did */

typedef struct {
    PfTexture table, surface;
    PfShadows *shadows;
    PfFloats light, fill, toward; /* directions */
    float perspective;
    float key, sky; /* strengths, which light the table to 1 */
    float darkness; /* of the part's shadows on itself */
    float hollows;  /* how fast the sky is lost with depth */
    float gloss, sharpness;
    float mirror;          /* the share of a metal's colour that is its surroundings' */
    float layers, ridging; /* of a 3D print: in a length of 1, and how much they show */
} Scene;

static float ridges(const Scene *scene, const PfSpot *spot)
{
    PfFloats p = spot->point;
    float place = fabsf(spot->normal[2]) > 0.99F ? 0.5F * (p[0] + p[1]) : p[2];
    return 1 + scene->ridging * (pf_paint_wave(place * scene->layers) - 0.5F);
}

/* The brightness of the room in a mirror. */
static float surroundings(const Scene *scene, PfFloats normal, PfFloats eye, PfFloats point)
{
    PfFloats ray = normal * (2 * pf_floats_dot(normal, eye)) - eye + 0.3F * point;
    float patch = pf_paint_noise(2.5F * ray[0] + ray[2] + scene->table.shift, 2.5F * ray[1]);
    return 0.15F + patch * (1.3F + 0.5F * ray[2]);
}

static PfFloats shade(const PfSpot *spot, gconstpointer user_data)
{
    const Scene *scene = user_data;
    const PfShadows *shadows = scene->shadows;
    PfFloats normal = spot->normal;
    PfFloats eye = pf_floats_unit(scene->toward - spot->point * scene->perspective);
    float sunk = pf_shadows_read(shadows, &shadows->rim, spot->column, spot->row) -
                 pf_floats_dot(spot->point, scene->toward);
    float open = 1 - 0.7F * pf_paint_clamp(scene->hollows * sunk);
    float light = scene->sky * open * (0.65F + 0.4F * pf_floats_dot(normal, scene->fill));
    float facing = pf_floats_dot(normal, scene->light), shine = 0;
    if (facing > 0) {
        float lit = 1 - scene->darkness * (1 - pf_shadows_light(shadows, spot));
        float near = pf_paint_clamp(pf_floats_dot(normal, pf_floats_unit(eye + scene->light)));
        light += scene->key * facing * lit;
        shine = lit * scene->gloss * near / (near + scene->sharpness * (1 - near));
    }
    if (scene->mirror > 0)
        light += scene->mirror * (open * surroundings(scene, normal, eye, spot->point) - light);
    if (scene->ridging > 0)
        light *= ridges(scene, spot);
    return pf_texture_at(&scene->surface, spot->point) * sqrtf(MAX(light, 0)) +
           pf_floats_grey(shine);
}

static void lay_table(PfCanvas *canvas, const Scene *scene)
{
    const PfShadows *shadows = scene->shadows;
    PfFloats step = pf_floats(pf_vec_scale(canvas->frame.x, 1 / canvas->lens.scale));
    for (int row = 0, pixel = 0; row < canvas->height; row++) {
        PfFloats first =
            pf_floats(pf_lens_unproject(&canvas->lens, &canvas->frame, 0.5, row + 0.5));
        for (int column = 0; column < canvas->width; column++, pixel++) {
            if (canvas->covered[pixel] == 4) {
                canvas->colours[pixel] = (PfFloats){0};
                continue;
            }
            PfFloats point = first + step * (float)column;
            PfFloats ray = scene->toward - point * scene->perspective;
            point += ray * (((float)shadows->table - point[2]) / MAX(ray[2], HORIZON));
            float cast = pf_shadows_read(shadows, &shadows->cast, column, row);
            float contact = pf_shadows_read(shadows, &shadows->contact, column, row);
            float light = (1 - (1 - 0.7F * scene->sky) * cast) * (1 - 0.85F * contact);
            canvas->colours[pixel] = pf_texture_at(&scene->table, point) * sqrtf(MAX(light, 0));
        }
    }
}

static void choose_material(Scene *scene, double scale, GRand *rand)
{
    static const PfFloats METALS[] = {{0.82F, 0.83F, 0.85F},
                                      {0.62F, 0.63F, 0.65F},
                                      {0.42F, 0.42F, 0.44F},
                                      {0.85F, 0.7F, 0.36F},
                                      {0.8F, 0.52F, 0.38F}};
    PfFloats table = pf_floats_mix(scene->table.colour, scene->table.marks, 0.25F);
    gboolean metal, wooden;
    do {
        metal = pf_paint_chance(rand, 0.3);
        wooden = !metal && pf_paint_chance(rand, 0.14);
        PfFloats colour =
            metal ? METALS[g_rand_int_range(rand, 0, pf_paint_chance(rand, 0.6) ? 3 : 5)]
                  : pf_paint_colour_unlike(rand, table);
        PfTextureKind kind =
            pf_paint_chance(rand, metal ? 0.7 : 0.25) ? PF_TEXTURE_MOTTLED : PF_TEXTURE_PLAIN;
        scene->surface = pf_texture_part(wooden ? PF_TEXTURE_WOOD : kind, colour, scale, rand);
    } while (!pf_paint_is_unlike(scene->surface.colour, table));
    scene->mirror = metal ? pf_paint_between(rand, 0.2, 0.7) : 0;
    scene->gloss = pf_paint_between(rand, 0, metal ? 0.6 : wooden ? 0.1 : 0.35);
    scene->sharpness = pf_paint_between(rand, 20, 150);
    if (!metal && !wooden && pf_paint_chance(rand, 0.45)) {
        scene->layers = pf_paint_between(rand, 25, 90);
        scene->layers = MIN(scene->layers, scale / 2.3);
        scene->ridging = pf_paint_between(rand, 0.08, 0.4);
    }
}

static PfVec draw_direction(double azimuth, double spread, double low, double high, GRand *rand)
{
    PfLens from = {.azimuth = azimuth + pf_paint_between(rand, -spread, spread)};
    from.elevation = pf_paint_between(rand, low, high);
    return pf_lens_frame(&from).z;
}

/* Mixes each of @count colours, @stride apart, with those beside it. Below 0, @share sharpens. */
static void soften(PfFloats *colours, int count, int stride, float share)
{
    PfFloats before = colours[0];
    for (int i = 0; i < count - 1; i++, colours += stride) {
        PfFloats here = *colours;
        *colours = here + (before + colours[stride] - 2 * here) * share;
        before = here;
    }
}

/* What the lens and the sensor do. */
static void develop(PfCanvas *canvas, GRand *rand)
{
    int width = canvas->width, height = canvas->height;
    float blur = pf_paint_between(rand, -0.06, pf_paint_chance(rand, 0.3) ? 0.33 : 0.15);
    for (int row = 0; row < height; row++)
        soften(canvas->colours + row * width, width, 1, blur);
    for (int column = 0; column < width; column++)
        soften(canvas->colours + column, height, width, blur);
    float warmth = pf_paint_between(rand, -0.06, 0.1), vignette = pf_paint_between(rand, 0, 0.4);
    PfFloats gain = {1 + warmth, pf_paint_between(rand, 0.98, 1.02), 1 - warmth};
    gain *= pf_paint_between(rand, 0.85, 1.18);
    float tilt_x = pf_paint_between(rand, -0.2, 0.2), tilt_y = pf_paint_between(rand, -0.2, 0.2);
    float grain = pf_paint_between(rand, 0, pf_paint_chance(rand, 0.25) ? 0.09 : 0.03);
    float haze = pf_paint_between(rand, 0, 0.04), per_column = 1.0F / width;
    guint32 seed = g_rand_int(rand);
    for (int row = 0, pixel = 0; row < height; row++)
        for (int column = 0; column < width; column++, pixel++) {
            float x = column * per_column - 0.5F, y = (float)row / height - 0.5F;
            float falloff = 1 + x * (tilt_x - vignette * x) + y * (tilt_y - vignette * y);
            float noise = haze + grain * (pf_paint_hash(pixel, seed) - 0.5F);
            canvas->colours[pixel] = canvas->colours[pixel] * gain * falloff + noise;
        }
}

void pf_canvas_photograph(PfCanvas *canvas, GRand *rand)
{
    const PfLens *lens = &canvas->lens;
    Scene scene = {.table = pf_texture_table(lens->scale, rand),
                   .toward = pf_floats(canvas->frame.z),
                   .perspective = lens->perspective};
    choose_material(&scene, lens->scale, rand);
    PfVec light =
        draw_direction(lens->azimuth, pf_paint_chance(rand, 0.6) ? 1.7 : G_PI, 0.5, 1.25, rand);
    scene.light = pf_floats(light);
    scene.fill = pf_floats(draw_direction(lens->azimuth, 2, 0.4, 1.3, rand));
    scene.sky = pf_paint_between(rand, 0.25, 0.8);
    scene.key = (1 - scene.sky) / MAX(light.z, 0.7);
    scene.hollows = pf_paint_between(rand, 3, 12);
    double softness = pow(pf_paint_between(rand, 0.05, 0.35), 2);
    scene.darkness = 1 - 4 * softness;
    g_autoptr(PfShadows) shadows = scene.shadows = pf_shadows_new(canvas, light, softness);
    lay_table(canvas, &scene);
    pf_canvas_shade(canvas, shade, &scene);
    if (pf_paint_chance(rand, 0.5)) {
        /* Real edges are slightly round, and catch the light. */
        PfPen pen = {scene.surface.colour * 0.8F + 0.3F, MAX(canvas->span / 200, 0.5),
                     pf_paint_between(rand, 0.1, 0.55)};
        pf_canvas_outline(canvas, &pen);
    }
    develop(canvas, rand);
}
