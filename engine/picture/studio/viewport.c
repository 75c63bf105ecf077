/* The look of a CAD program's window: plain shading, with or without edges. */
#include "engine/picture/studio/canvas.h"

typedef struct {
    PfFloats colour, light, halfway;
    float ambient, diffuse, gloss;
    float wrap;           /* how far the light reaches round to the far side */
    PfFloats top, bottom; /* of the background */
} Viewport;

static PfFloats shade(const PfSpot *spot, gconstpointer user_data)
{
    const Viewport *view = user_data;
    float lit = (pf_floats_dot(spot->normal, view->light) + view->wrap) / (1 + view->wrap);
    float shine = pf_paint_clamp(pf_floats_dot(spot->normal, view->halfway));
    for (int i = 0; i < 4; i++)
        shine *= shine;
    return view->colour * (view->ambient + view->diffuse * pf_paint_clamp(lit)) +
           pf_floats_grey(view->gloss * shine);
}

/* The light is from @least to @most radians from the camera, and not below it. */
static void aim_light(Viewport *view, const PfFrame *frame, double least, double most, GRand *rand)
{
    double off = pf_paint_between(rand, least, most), turn = pf_paint_between(rand, 0, G_PI);
    PfVec light = pf_vec(sin(off) * cos(turn), sin(off) * sin(turn), cos(off));
    view->light = pf_floats(pf_frame_direction(frame, light));
    view->halfway = pf_floats_unit(view->light + pf_floats(frame->z));
}

/* Grey on white, lit from the camera. */
static Viewport draw_usual(const PfFrame *frame, GRand *rand)
{
    Viewport view = {.top = {1, 1, 1}, .bottom = {1, 1, 1}};
    view.colour = pf_floats_grey(pf_paint_between(rand, 110, 165) / 255);
    view.colour[2] *= pf_paint_between(rand, 0.94, 1.03);
    view.ambient = pf_paint_between(rand, 0.4, 0.8);
    view.diffuse = (1 - view.ambient) * sqrtf(3);
    aim_light(&view, frame, 0, pf_paint_chance(rand, 0.7) ? 0.01 : 0.15, rand);
    view.gloss = pf_paint_chance(rand, 0.5) ? pf_paint_between(rand, 0, 0.25) : 0;
    return view;
}

static Viewport draw_any(const PfFrame *frame, gboolean outlined, GRand *rand)
{
    Viewport view = {.top = {1, 1, 1}, .bottom = {1, 1, 1}};
    if (pf_paint_chance(rand, 0.65)) {
        view.top = view.bottom = pf_paint_chance(rand, 0.7) ? pf_paint_colour(rand, 0.75, 1, 0.2)
                                                            : pf_paint_colour(rand, 0, 0.6, 0.5);
        if (pf_paint_chance(rand, 0.55))
            view.bottom = pf_floats_mix(view.top, pf_paint_colour(rand, 0.2, 1, 0.3), 0.5F);
    }
    do
        view.colour = pf_paint_colour_unlike(rand, (view.top + view.bottom) / 2);
    while (pf_floats_dot(view.colour, view.colour) < 0.2F);
    view.ambient = pf_paint_between(rand, 0.25, outlined ? 0.8 : 0.5);
    view.diffuse = pf_paint_between(rand, 0.9, 1.15) - view.ambient;
    view.wrap = pf_paint_between(rand, 0, 0.4);
    aim_light(&view, frame, outlined ? 0 : 0.35, 0.9, rand);
    view.gloss = pf_paint_chance(rand, 0.5) ? pf_paint_between(rand, 0, 0.35) : 0;
    return view;
}

static PfPen draw_pen(const PfCanvas *canvas, gboolean usual, GRand *rand)
{
    /* A small picture stands for a larger one, reduced, whose lines were a pixel wide. */
    double pixel = MIN(canvas->span / pf_paint_between(rand, 220, 430), 1);
    PfPen pen = {.width = canvas->width > PF_ENCODER_SIDE ? 1 : MAX(pixel, 0.25), .opacity = 1};
    if (!usual) {
        pen.colour = pf_paint_colour(rand, 0, 0.25, 0.5);
        pen.width *= pf_paint_between(rand, 0.7, 2.6);
    }
    pen.silhouettes = pf_paint_chance(rand, 0.7);
    pen.seams = pf_paint_chance(rand, 0.65);
    pen.joints = pf_paint_chance(rand, 0.35);
    pen.halves = pf_paint_chance(rand, 0.08);
    return pen;
}

void pf_canvas_view(PfCanvas *canvas, gboolean outlined, GRand *rand)
{
    gboolean usual = outlined && pf_paint_chance(rand, 0.7);
    Viewport view =
        usual ? draw_usual(&canvas->frame, rand) : draw_any(&canvas->frame, outlined, rand);
    for (int row = 0; row < canvas->height; row++) {
        PfFloats colour = pf_floats_mix(view.top, view.bottom, (float)row / canvas->height);
        for (int column = 0; column < canvas->width; column++)
            canvas->colours[row * canvas->width + column] = colour;
    }
    pf_canvas_shade(canvas, shade, &view);
    if (outlined) {
        PfPen pen = draw_pen(canvas, usual, rand);
        pf_canvas_outline(canvas, &pen);
    }
}
