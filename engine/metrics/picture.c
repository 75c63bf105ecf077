/* Shades the nearest triangle of each pixel, and then draws the edges. */
#include "engine/metrics/picture.h"

#include "engine/metrics/raster.h"

#include <png.h>

/* Twice the size that it is shown at, which smooths the lines. */
#define WIDTH 560
#define HEIGHT 420
#define MARGIN 12
/* An edge is in sight unless it is so many pixels behind the surface. */
#define EDGE_LIFT 3

/* The palette. The rest of it is shades of the surface, from dark to light. */
enum {
    PAPER,
    INK,
    WRONG,
    HIDDEN_WRONG,
    FIRST_SHADE,
    COLOURS = 64
};

typedef struct {
    const PfSurvey *survey;
    guint corner; /* of the triangle that @shade is for */
    guint8 shade;
    float depths[WIDTH * HEIGHT];
    guint8 pixels[WIDTH * HEIGHT];
} Canvas;

static void shade(const PfRasterHit *hit, gpointer user_data)
{
    Canvas *canvas = user_data;
    if (!hit->entering || hit->depth >= canvas->depths[hit->ray])
        return;
    if (hit->corner != canvas->corner) {
        PfVec normal = pf_vec_unit(pf_survey_normal(canvas->survey, hit->corner));
        double light = 0.5 + pf_vec_dot(normal, pf_vec_unit((PfVec){0.1, -0.55, 0.85})) / 2;
        canvas->shade = FIRST_SHADE + (int)(fmax(light, 0) * (COLOURS - FIRST_SHADE - 1));
        canvas->corner = hit->corner;
    }
    canvas->depths[hit->ray] = (float)hit->depth;
    canvas->pixels[hit->ray] = canvas->shade;
}

static void draw_dot(Canvas *canvas, PfVec at, gboolean wrong)
{
    int left = CLAMP((int)(at.x - 0.5), 0, WIDTH - 2),
        top = CLAMP((int)(at.y - 0.5), 0, HEIGHT - 2);
    const int cells[] = {top * WIDTH + left, top * WIDTH + left + 1, (top + 1) * WIDTH + left,
                         (top + 1) * WIDTH + left + 1};
    gboolean seen = FALSE;
    for (int i = 0; i < 4; i++)
        seen |= at.z < canvas->depths[cells[i]] + EDGE_LIFT;
    for (int i = 0; i < 4; i++) {
        guint8 *pixel = &canvas->pixels[cells[i]];
        if (seen && *pixel != WRONG)
            *pixel = wrong ? WRONG : INK;
        else if (wrong && *pixel >= FIRST_SHADE)
            *pixel = HIDDEN_WRONG;
    }
}

static void draw_edges(Canvas *canvas, const PfFrame *view, const gboolean *found)
{
    const PfCensus *census = &canvas->survey->elements;
    for (guint i = 0; i < census->strokes->len; i++) {
        const PfCensusStroke *stroke = pf_census_stroke(census, i);
        PfVec from = pf_frame_point(view, stroke->ends[0]);
        PfVec way = pf_vec_sub(pf_frame_point(view, stroke->ends[1]), from);
        int count = 1 + (int)fmin(hypot(way.x, way.y), WIDTH + HEIGHT);
        for (int dot = 0; dot <= count; dot++)
            draw_dot(canvas, pf_vec_along(from, way, (double)dot / count),
                     found && !found[stroke->edge]);
    }
}

static GBytes *encode(const guint8 *pixels)
{
    guint8 palette[COLOURS][3] = {{255, 255, 255}, {32, 40, 52}, {214, 16, 32}, {240, 150, 150}};
    const guint8 lightest[] = {214, 224, 236};
    for (int i = FIRST_SHADE; i < COLOURS; i++)
        for (int channel = 0; channel < 3; channel++)
            palette[i][channel] = lightest[channel] * (0.4 + 0.6 * i / COLOURS);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = WIDTH,
                       .height = HEIGHT,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = COLOURS};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *file = g_malloc(size);
    if (!png_image_write_to_memory(&image, file, &size, FALSE, pixels, 0, palette))
        g_error("%s", image.message);
    return g_bytes_new(file, size);
}

GBytes *pf_picture_draw(const PfSurvey *survey, PfBox box, const gboolean *found)
{
    PfFrame round = pf_frame_turn(2, -35), down = pf_frame_turn(0, 120);
    PfRaster raster = pf_raster_fit(pf_frame_compose(&down, &round), box, WIDTH, HEIGHT, MARGIN);
    g_autofree Canvas *canvas = g_new0(Canvas, 1);
    canvas->survey = survey;
    canvas->corner = G_MAXUINT;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        canvas->depths[i] = INFINITY;
    pf_raster_cast(&raster, survey, shade, canvas);
    draw_edges(canvas, &raster.view, found);
    return encode(canvas->pixels);
}
