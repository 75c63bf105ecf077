/* Random sketch-and-extrude designs. */
#include "engine/dataset/design.h"

#include "engine/dataset/doodle.h"
#include "engine/dataset/style.h"

#define TILTED_SHARE 0.03

static PfFrame base_plane(int axis)
{
    return (PfFrame){
        .x = pf_vec_axis(axis == 0), .y = pf_vec_axis(axis == 2 ? 1 : 2), .z = pf_vec_axis(axis)};
}

static double size_near(const PfDoodler *doodler, double size)
{
    return pf_doodle_value(doodler, 0.8 * size, 1.25 * size);
}

static void draw_first(PfDoodler *doodler, PfExtrusion *extrusion, double size)
{
    GRand *rand = doodler->rand;
    PfVec span = {size_near(doodler, size),
                  size_near(doodler, size * g_rand_double_range(rand, 0.25, 1.3))};
    double luck = g_rand_double(rand);
    PfVec low = luck < 0.45  ? pf_vec_scale(span, -0.5)
                : luck < 0.7 ? (PfVec){PF_ANY(rand, double, 0, 0, -span.x),
                                       PF_ANY(rand, double, 0, 0, -span.y)}
                             : (PfVec){pf_doodle_value(doodler, -size, 0.2 * size),
                                       pf_doodle_value(doodler, -size, 0.2 * size)};
    pf_doodle_profile(doodler, (PfBox){low, pf_vec_along(low, span, 1)});
    double depth = size_near(doodler, size * pow(10, g_rand_double_range(rand, -1.5, 0.4)));
    luck = g_rand_double(rand);
    extrusion->from = luck < 0.55 ? 0 : luck < 0.88 ? -depth : -depth / 2;
    extrusion->to = extrusion->from + depth;
}

/* A stretch of the way from @low to @high: centred, against one or both ends, or anywhere. */
static void draw_stretch(const PfDoodler *doodler, double luck, double *low, double *high)
{
    double whole = *high - *low, length = pf_doodle_value(doodler, 0.15 * whole, 0.7 * whole);
    if (luck > 0.88)
        return;
    *low = luck < 0.4    ? *low + (whole - length) / 2
           : luck < 0.52 ? *low
           : luck < 0.64 ? *high - length
                         : pf_doodle_value(doodler, *low, *high - length);
    *high = *low + length;
}

static void draw_later(PfDoodler *doodler, PfExtrusion *extrusion, PfBox part)
{
    GRand *rand = doodler->rand;
    PfFrame *frame = &extrusion->frame;
    PfBox face = {
        {pf_box_near(part, frame->x), pf_box_near(part, frame->y), pf_box_near(part, frame->z)},
        {pf_box_far(part, frame->x), pf_box_far(part, frame->y), pf_box_far(part, frame->z)}};
    gboolean cuts = pf_chance(rand, 0.5), at_far = pf_chance(rand, 0.6);
    double thickness = face.max.z - face.min.z, luck = g_rand_double(rand);
    frame->origin = pf_vec_scale(frame->z, at_far ? face.max.z : face.min.z);
    if (pf_chance(rand, 0.25)) {
        pf_doodle_pattern(doodler, face, TRUE);
    } else {
        draw_stretch(doodler, luck, &face.min.x, &face.max.x);
        draw_stretch(doodler, luck < 0.3 ? luck : g_rand_double(rand), &face.min.y, &face.max.y);
        pf_doodle_profile(doodler, face);
    }
    double depth =
        !cuts ? size_near(doodler, pf_box_diagonal(part) * g_rand_double_range(rand, 0.04, 0.5))
        : pf_chance(rand, 0.5) ? thickness
                               : pf_doodle_value(doodler, 0.15 * thickness, 0.85 * thickness);
    *(at_far != cuts ? &extrusion->to : &extrusion->from) = at_far != cuts ? depth : -depth;
    extrusion->mode = cuts ? PF_MODE_CUT : PF_MODE_JOIN;
    if (pf_chance(rand, 2 * TILTED_SHARE) && cuts) {
        PfFrame turn = pf_frame_rotate(
            frame->origin, pf_chance(rand, 0.5) ? frame->x : frame->y,
            PF_ANY(rand, double, 30, 45, -45, -20, g_rand_double_range(rand, -60, 60)));
        *frame = pf_frame_compose(&turn, frame);
    }
}

static PfBox bounds_of(const PfExtrusion *extrusion)
{
    PfBox flat = pf_segments_bounds(extrusion->segments);
    return pf_box_add(
        pf_box_add(pf_box_empty(), pf_frame_point(&extrusion->frame, (PfVec){flat.min.x, flat.min.y,
                                                                             extrusion->from})),
        pf_frame_point(&extrusion->frame, (PfVec){flat.max.x, flat.max.y, extrusion->to}));
}

PfDesign *pf_design_draw(GRand *rand)
{
    PfDesign *design = pf_design_new();
    double size = pow(10, pf_chance(rand, 0.8) ? g_rand_double_range(rand, 1.3, 2.3)
                                               : g_rand_double_range(rand, 0.7, 3.4));
    double decade = pow(10, floor(log10(size) - 1.2));
    PfDoodler doodler = {
        rand, decade * PF_ANY(rand, double, 1, 1, 1, 5, 0.5, 2.54, 2.54, 3.175, 6.35, 1.5875),
        PF_ANY(rand, double, 0, 0, 0, 0.2, 0.6, 0.9)};
    int first_axis = PF_ANY(rand, int, 2, 2, 2, 1, 1, 1, 0);
    PfBox host = pf_box_empty();
    for (int i = 0, n = PF_ANY(rand, int, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4); i < n; i++) {
        PfExtrusion extrusion = {
            g_strdup("Extrude"), g_strdup("Sketch"),
            base_plane(!i || pf_chance(rand, 0.65) ? first_axis : g_rand_int_range(rand, 0, 3)),
            pf_segments_new(), .mode = PF_MODE_JOIN};
        doodler.segments = extrusion.segments;
        doodler.profile = 0;
        if (i)
            draw_later(&doodler, &extrusion, host);
        else
            draw_first(&doodler, &extrusion, size);
        if (!i || (extrusion.mode == PF_MODE_JOIN && pf_chance(rand, 0.4)))
            host = bounds_of(&extrusion);
        g_array_append_val(design->extrusions, extrusion);
    }
    return design;
}
