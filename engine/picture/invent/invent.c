/* Invents a part: a first body, then bosses, then cuts. */
#include "engine/picture/invent/invent.h"

#include "engine/picture/convert.h"
#include "engine/picture/invent/draft.h"
#include "engine/picture/invent/outlines.h"
#include "engine/picture/invent/patterns.h"
#include "engine/picture/rows.h"

#define FEATURE_TRIES 30
/* Curves stay this far apart in the rounded part, whose length is 1. */
#define ROUNDED_GAP 0.003

typedef enum {
    BOX,
    DISC,
    OTHER
} Body;

static const struct {
    double weight;
    int n_prisms;
    Body body;
    double holed; /* the chance that the body has holes */
} RECIPES[] = {
    {12, 1, BOX, 0},      {7, 1, DISC, 0},      {8, 1, BOX, 1},        {8, 1, DISC, 1},
    {19, 1, OTHER, 0.48}, {8, 2, BOX, 0.2},     {7, 2, DISC, 0.35},    {9, 2, OTHER, 0.3},
    {4, 3, BOX, 0.2},     {3, 3, DISC, 0.3},    {4.5, 3, OTHER, 0.25}, {2.5, 4, BOX, 0.15},
    {1.5, 4, DISC, 0.3},  {2.5, 4, OTHER, 0.2}, {1.3, 5, BOX, 0.1},    {0.7, 5, DISC, 0.2},
    {1, 5, OTHER, 0.2},   {0.7, 6, BOX, 0.1},   {0.3, 6, DISC, 0.2},   {0.5, 6, OTHER, 0.1},
};

/* The body's width and height in its sketch, and its depth. */
static PfVec choose_size(PfDoodler *pen, Body body, gboolean alone)
{
    double luck = g_rand_double(pen->rand), shape = g_rand_double(pen->rand),
           whole = PF_INVENT_SIZE;
    PfVec size = {whole, body == DISC || shape < (body == BOX ? 0.25 : 0.15) ? whole
                         : shape < 0.8 ? pf_doodle_value(pen, 0.3 * whole, whole)
                                       : pf_invent_share(pen, whole, alone ? 0.04 : 0.12, 0.35)};
    if (luck < (body == DISC ? 0.33 : body == BOX ? 0.16 : 0.13)) {
        double across = pf_chance(pen->rand, 0.65)
                            ? pf_invent_share(pen, 1, 0.25, 1)
                            : pf_invent_share(pen, 1, alone && body != OTHER ? 0.025 : 0.1, 0.3);
        size = (PfVec){whole * across, fmax(size.y * across, 2), whole};
    } else {
        size.z = luck > 0.97 ? size.y
                 : luck > (alone ? 0.8 : 0.92)
                     ? pf_invent_share(pen, whole, alone ? 0.005 : 0.015, 0.04)
                 : luck > 0.55 ? pf_invent_share(pen, whole, 0.04, 0.2)
                               : pf_invent_share(pen, whole, 0.12, 0.9);
    }
    return pf_chance(pen->rand, 0.65) ? size : (PfVec){size.y, size.x, size.z};
}

/* Adds the pen's profile again beside itself, or another outline. */
static gboolean add_neighbours(PfDoodler *pen)
{
    PfBox box = pf_segments_bounds(pen->segments);
    PfVec size = pf_vec_sub(box.max, box.min), way = pf_vec_axis(size.x > size.y);
    double pitch = pf_vec_dot(size, way) * pf_invent_share(pen, 1, 1.1, 2.5);
    g_autoptr(GArray) own = g_array_copy(pen->segments);
    for (int i = PF_ANY(pen->rand, int, 1, 1, 1, 2, 3); i > 0; i--) {
        guint first = pen->segments->len;
        PfFrame shift = pf_frame_at(pf_vec_scale(way, i * pitch));
        double scale = pf_invent_share(pen, 1, 0.4, 1);
        if (pf_chance(pen->rand, 0.8))
            g_array_append_vals(pen->segments, own->data, own->len);
        else
            pf_invent_outline(
                pen, pf_box_about(pf_vec_middle(box.min, box.max), scale * size.x, scale * size.y));
        pf_segments_move(pen->segments, first, &shift);
    }
    return pf_invent_is_clear(pen->segments, 0, PF_INVENT_GAP);
}

/* Redraws a plain box along the axis that pf_prisms_invent() promises. */
static void add_box(PfDraft *draft, PfVec size)
{
    double sides[] = {size.x, size.y, size.z};
    int axis = pf_vec_greatest(pf_vec_scale(size, -1));
    for (int i = 0; i < 3; i++)
        if (sides[(i + 1) % 3] == sides[(i + 2) % 3])
            axis = i;
    pf_draft_keep(draft, 0);
    pf_invent_rectangle(
        &draft->pen,
        pf_box_about((PfVec){0}, sides[pf_prism_x_axis(axis)], sides[pf_prism_y_axis(axis)]), 0);
    pf_draft_add(draft, axis, 0, sides[axis], FALSE);
}

static gboolean add_body(PfDraft *draft, Body body, gboolean holed, gboolean alone)
{
    PfDoodler *pen = &draft->pen;
    int axis = PF_ANY(pen->rand, int, 2, 2, 1, 1, 0);
    PfVec size = choose_size(pen, body, alone);
    PfBox box = pf_box_about((PfVec){0}, size.x, size.y);
    if (body == BOX)
        pf_invent_rectangle(pen, box, 0);
    else if (body == DISC)
        pf_doodle_circle(pen, (PfVec){0}, size.x);
    else if (!pf_invent_outline(pen, box))
        return FALSE;
    if (holed && !pf_invent_holes(pen) && body != OTHER)
        return FALSE;
    gboolean several = pf_chance(pen->rand, alone ? 0.035 : 0.01);
    if (several && !add_neighbours(pen))
        return FALSE;
    if (body == BOX && !holed && !several)
        add_box(draft, pf_prism_point(axis, size.x, size.y, size.z));
    else
        pf_draft_add(draft, axis, 0, size.z, FALSE);
    return TRUE;
}

static gboolean add_features(PfDraft *draft, int n_prisms)
{
    int n_joins = 1;
    for (int i = 1; i < n_prisms; i++)
        n_joins += pf_chance(draft->pen.rand, 0.52);
    gboolean in_pocket = n_prisms > 2 && n_joins > 1 && pf_chance(draft->pen.rand, 0.08);
    for (int tries = 0; draft->n_layers < n_prisms && tries < FEATURE_TRIES * n_prisms; tries++) {
        int n = draft->n_layers;
        gboolean late = in_pocket && n == n_prisms - 1;
        PfBox before = pf_draft_bounds(draft);
        if (pf_draft_add_feature(draft, !late && n >= n_joins - in_pocket) && late &&
            pf_box_diagonal(pf_draft_bounds(draft)) > pf_box_diagonal(before))
            pf_draft_keep(draft, n);
    }
    return draft->n_layers == n_prisms;
}

static double footprint(const PfLayer *layer)
{
    PfBox box = pf_segments_bounds(layer->loops);
    return (box.max.x - box.min.x) * (box.max.y - box.min.y);
}

/* Cuts in a run give the same solid in any order. Bosses stay after what they stand on. */
static void sort_cuts(PfDraft *draft)
{
    for (int i = 2; i < draft->n_layers; i++) {
        for (PfLayer *at = &draft->layers[i];
             at->cuts && at[-1].cuts && footprint(at) > footprint(at - 1); at--) {
            PfLayer wider = *at;
            *at = at[-1];
            at[-1] = wider;
        }
    }
}

static gboolean copy_layers(const PfDraft *draft, PfPrisms *prisms)
{
    prisms->n_prisms = prisms->n_strokes = 0;
    for (const PfLayer *layer = draft->layers; layer < draft->layers + draft->n_layers; layer++) {
        pf_prisms_add(prisms, layer->axis, layer->from, layer->to, layer->cuts);
        for (guint first = 0, end; first < layer->loops->len; first = end) {
            end = pf_invent_loop_end(layer->loops, first);
            if (!pf_prisms_add_loop(prisms, pf_segment_at(layer->loops, first), end - first))
                return FALSE;
        }
    }
    pf_prisms_normalise(prisms);
    pf_prisms_sort(prisms);
    return TRUE;
}

static gboolean survives_rounding(const PfPrisms *prisms)
{
    PfLens lens = {0};
    PfRows rows;
    PfPrisms rounded;
    if (!pf_rows_write(prisms, &lens, &rows))
        return FALSE;
    pf_rows_read(&rows, &rounded, &lens);
    g_autoptr(PfDesign) design = pf_prisms_design(&rounded);
    for (guint i = 0; i < design->extrusions->len; i++)
        if (!pf_invent_is_clear(g_array_index(design->extrusions, PfExtrusion, i).segments, 0,
                                ROUNDED_GAP))
            return FALSE;
    return TRUE;
}

void pf_prisms_invent(GRand *rand, PfPrisms *prisms)
{
    g_autoptr(GArray) segments = pf_segments_new();
    PfDraft draft = {{rand, PF_ANY(rand, double, 1, 2, 2.5, 5, 5, 6.25, 10),
                      PF_ANY(rand, double, 0, 0, 0.3, 1), segments}};
    int recipe = PF_WEIGHED(rand, RECIPES), n_prisms = RECIPES[recipe].n_prisms;
    gboolean holed = pf_chance(rand, RECIPES[recipe].holed), done = FALSE;
    while (!done) {
        done = add_body(&draft, RECIPES[recipe].body, holed, n_prisms == 1) &&
               add_features(&draft, n_prisms);
        sort_cuts(&draft);
        done = done && copy_layers(&draft, prisms) && survives_rounding(prisms);
        pf_draft_keep(&draft, 0);
    }
}
