/* Tries the third-angle block in a few places at each scale, and fits the isometric in what is
 * left. */
#include "engine/drawing/arrange.h"

#define MARGIN 4
#define WIDEST_SPACING 16
/* The isometric's longer side, unless the scale makes it less. */
#define LEAST_PICTURE 40
#define N_SCALES_TRIED 8
#define N_OBSTACLES (PF_N_VIEWS + 2)

/* The series of ISO 5455: step 0 is 1:1, and each three steps are ten times as large. */
static double scale_at(int step)
{
    static const double series[] = {1, 2, 5};
    int decade = floor(step / 3.0);
    return series[step - 3 * decade] * pow(10, decade);
}

static PfVec size_of(PfBox box)
{
    return pf_vec_sub(box.max, box.min);
}

static PfBox moved(PfBox box, PfVec by)
{
    return (PfBox){pf_vec_along(box.min, by, 1), pf_vec_along(box.max, by, 1)};
}

static PfBox grown(PfBox box, double by)
{
    return (PfBox){pf_shift(box.min, -by, -by), pf_shift(box.max, by, by)};
}

static gboolean is_clear(PfBox box, const PfBox *obstacles, int n)
{
    box = grown(box, -2 * PF_CLEAR_DISTANCE);
    for (int i = 0; i < n; i++)
        if (pf_boxes_touch(&box, &obstacles[i]))
            return FALSE;
    return TRUE;
}

/* The best space has each of its sides against the frame or an obstacle, so all those are tried. */
static gboolean place_picture(PfView *picture, double most, PfBox frame, const PfBox *obstacles)
{
    const int n = N_OBSTACLES + 1;
    PfBox walls[N_OBSTACLES + 1] = {{frame.max, frame.min}}, best = frame;
    memcpy(walls + 1, obstacles, N_OBSTACLES * sizeof *walls);
    double largest = 0;
    for (int i = 0; i < n * n * n * n; i++) {
        PfBox space = {{walls[i % n].max.x, walls[i / n % n].max.y},
                       {walls[i / n / n % n].min.x, walls[i / n / n / n].min.y}};
        PfVec size = size_of(space);
        double scale = fmin(size.x / picture->size.x, size.y / picture->size.y);
        /* It is looked for at the top right, so other places must be much better. */
        scale *= space.min.x > obstacles[PF_VIEW_TOP].min.x ? 1 : 0.6;
        if (scale > largest && pf_box_holds(&frame, space.min) && pf_box_holds(&frame, space.max) &&
            is_clear(space, obstacles, N_OBSTACLES)) {
            largest = scale;
            best = space;
        }
    }
    picture->scale = fmin(0.9 * largest, most);
    picture->corner = pf_vec_along(pf_vec_middle(best.min, best.max), pf_shift(picture->size, 0, 0),
                                   -picture->scale / 2);
    return picture->scale >= fmin(most, LEAST_PICTURE / fmax(picture->size.x, picture->size.y));
}

/* Sets each view's corner for the front's at the origin, and returns the bounds of all. */
static PfBox form_block(const PfBox *extents, PfVec spacing, PfVec *corners)
{
    PfBox front = extents[PF_VIEW_FRONT], right = extents[PF_VIEW_RIGHT], block = front;
    corners[PF_VIEW_FRONT] = pf_vec(0, 0, 0);
    corners[PF_VIEW_RIGHT] = pf_vec(front.max.x - right.min.x + spacing.x, 0, 0);
    corners[PF_VIEW_TOP] =
        pf_vec(0, fmin(front.min.y, right.min.y) - extents[PF_VIEW_TOP].max.y - spacing.y, 0);
    for (int i = 0; i < PF_N_VIEWS; i++)
        block = pf_box_union(block, moved(extents[i], corners[i]));
    return block;
}

/* @ease is the part of the spare room that goes to the left of the block, and below it. */
static gboolean place(PfViews *views, const PfBox *extents, const PfRoom *room, PfBox area,
                      double ease)
{
    PfVec corners[PF_N_VIEWS], spacing = {2 * MARGIN, 2 * MARGIN};
    PfVec spare = pf_vec_sub(size_of(area), size_of(form_block(extents, spacing, corners)));
    spacing = pf_shift(spacing, CLAMP(spare.x * ease / 2, 0, WIDEST_SPACING),
                       CLAMP(spare.y * ease / 2, 0, WIDEST_SPACING));
    PfBox block = form_block(extents, spacing, corners);
    spare = pf_vec_sub(size_of(area), size_of(block));
    PfVec origin = {area.min.x + ease * spare.x - block.min.x,
                    area.max.y - ease * spare.y - block.max.y};

    gboolean fits = spare.x >= 0 && spare.y >= 0;
    PfBox obstacles[N_OBSTACLES] = {[PF_N_VIEWS] = grown(room->table, MARGIN),
                                    grown(room->title, MARGIN)};
    for (int i = 0; i < PF_N_VIEWS; i++) {
        views->views[i].corner = pf_vec_along(origin, corners[i], 1);
        PfBox taken = moved(extents[i], views->views[i].corner);
        fits &= is_clear(taken, obstacles + PF_N_VIEWS, 2);
        obstacles[i] = grown(taken, MARGIN);
    }
    return place_picture(&views->picture, views->views->scale, grown(room->frame, -MARGIN),
                         obstacles) &&
           fits;
}

static gboolean try_scale(PfViews *views, const PfRoom *room, double scale, PfPlotter *plotter)
{
    PfBox extents[PF_N_VIEWS];
    for (int i = 0; i < PF_N_VIEWS; i++) {
        views->views[i].scale = scale;
        views->views[i].corner = pf_vec(0, 0, 0);
        extents[i] = pf_views_measure(views, i, plotter);
    }
    PfBox whole = grown(room->frame, -MARGIN), beside = whole, above = whole;
    beside.max.x = room->title.min.x - MARGIN;
    above.max.y = room->title.min.y - MARGIN;
    const PfBox areas[] = {beside, above, whole};
    const double eases[] = {0.4, 0.15, 0};
    for (gsize i = 0; i < G_N_ELEMENTS(areas); i++)
        for (gsize j = 0; j < G_N_ELEMENTS(eases); j++)
            if (place(views, extents, room, areas[i], eases[j]))
                return TRUE;
    return FALSE;
}

gboolean pf_views_arrange(PfViews *views, const PfRoom *room, PfPlotter *plotter)
{
    PfVec part = size_of(views->picture.subject->solid->box), paper = size_of(room->frame);
    double most = fmin(paper.x / (part.x + part.y), paper.y / (part.y + part.z));
    int step = 3 * (int)ceil(log10(most));
    while (scale_at(step) > most)
        step--;
    for (int i = 0; i < N_SCALES_TRIED; i++)
        if (try_scale(views, room, scale_at(step - i), plotter))
            return TRUE;
    return FALSE;
}
