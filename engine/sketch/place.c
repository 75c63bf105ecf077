/* The clauses that place a shape, and the table of all placing clauses. */
#include "engine/sketch/layout.h"

/* Which part of a copy is measured. */
typedef enum {
    BY_CENTRE,
    BY_NEAR_SIDE,
    BY_FAR_SIDE,
} Measure;

/* Of all the copies' centres, or of their outlines. */
static PfBox bound_copies(const PfLayout *layout, gboolean outlines)
{
    PfBox box = pf_box_empty();
    for (guint i = 0; i < layout->copies->len; i++) {
        const PfFrame *copy = pf_layout_copy(layout, i);
        box = outlines ? pf_box_union(box, pf_outline_bounds(layout->outline, copy))
                       : pf_box_add(box, copy->origin);
    }
    return box;
}

static gboolean shift_copies(PfLayout *layout, PfVec shift)
{
    for (guint i = 0; i < layout->copies->len; i++)
        pf_layout_copy(layout, i)->origin =
            pf_vec_along(pf_layout_copy(layout, i)->origin, shift, 1);
    return TRUE;
}

gboolean pf_layout_put(PfLayout *layout, const PfVec *points, guint n_points, GError **error)
{
    guint n = layout->copies->len;
    PfBox box = bound_copies(layout, FALSE);
    if (!pf_layout_multiply(layout, (int)n_points, error))
        return FALSE;
    for (guint i = 0; i < layout->copies->len; i++) {
        PfVec *origin = &pf_layout_copy(layout, i)->origin;
        *origin =
            pf_vec_along(*origin, pf_vec_sub(points[i / n], pf_vec_middle(box.min, box.max)), 1);
    }
    return TRUE;
}

static void set_level(const PfLayout *layout, PfFrame *copy, Measure measure, PfVec outward,
                      double level)
{
    PfBox box = measure == BY_CENTRE ? (PfBox){copy->origin, copy->origin}
                                     : pf_outline_bounds(layout->outline, copy);
    double now = measure == BY_FAR_SIDE ? pf_box_near(box, outward) : pf_box_far(box, outward);
    copy->origin = pf_vec_along(copy->origin, outward, level - now);
}

/* @edge is as pf_arguments_edge() gives it. */
static gboolean from_edge(PfLayout *layout, int edge, Measure measure, double distance,
                          GError **error)
{
    guint n = layout->copies->len;
    PfBox edges = layout->guide->edges;
    if (!pf_edges_check(edges, error) || !pf_layout_multiply(layout, edge < 4 ? 1 : 2, error))
        return FALSE;
    for (guint i = 0; i < layout->copies->len; i++) {
        PfVec outward = pf_edge_outward(edge < 4 ? edge : (edge - 4) * 2 + (i >= n));
        set_level(layout, pf_layout_copy(layout, i), measure, outward,
                  pf_box_far(edges, outward) - distance);
    }
    return TRUE;
}

/* Takes an edge or a face, then perhaps a distance, which goes inside if @sign is 1. */
static gboolean measure_from(PfLayout *layout, PfArguments *arguments, Measure measure, int sign,
                             GError **error)
{
    int edge = pf_arguments_edge(arguments);
    const PfArgument *face = edge < 0 ? pf_arguments_take(arguments) : NULL;
    double distance =
        pf_arguments_at(arguments, PF_SLOT_OFFSET) ? sign * pf_arguments_value(arguments) : 0;
    if (!face)
        return from_edge(layout, edge, measure, distance, error);
    PfVec outward;
    double level;
    if (!layout->guide->find_face(layout->guide, face, &outward, &level, error))
        return FALSE;
    for (guint i = 0; i < layout->copies->len; i++)
        set_level(layout, pf_layout_copy(layout, i), measure, outward, level - distance);
    return TRUE;
}

static gboolean place_from(PfLayout *layout, PfArguments *arguments, GError **error)
{
    return measure_from(layout, arguments, BY_CENTRE, 1, error);
}

static gboolean place_past(PfLayout *layout, PfArguments *arguments, GError **error)
{
    return measure_from(layout, arguments, BY_CENTRE, -1, error);
}

static gboolean place_gap(PfLayout *layout, PfArguments *arguments, GError **error)
{
    return measure_from(layout, arguments, BY_NEAR_SIDE, 1, error);
}

static gboolean place_beyond(PfLayout *layout, PfArguments *arguments, GError **error)
{
    return measure_from(layout, arguments, BY_FAR_SIDE, -1, error);
}

static gboolean place_align(PfLayout *layout, PfArguments *arguments, GError **error)
{
    int edge = pf_arguments_edge(arguments);
    PfVec outward = pf_edge_outward(edge);
    double level = pf_arguments_value(arguments) * (edge % 2 ? 1 : -1);
    return shift_copies(
        layout, pf_vec_scale(outward, level - pf_box_far(bound_copies(layout, TRUE), outward)));
}

static gboolean place_at(PfLayout *layout, PfArguments *arguments, GError **error)
{
    enum {
        SNAPPED = -1,
        CORNERS,
        SPACING,
        POLAR,
        POINT,
    };
    if (pf_arguments_label(arguments, "origin"))
        return shift_copies(layout, pf_vec_scale(bound_copies(layout, TRUE).min, -1));
    int form =
        pf_arguments_at(arguments, PF_SLOT_OFFSET)
            ? POINT
            : pf_arguments_choice(arguments, (const char *[]){"corners", "spacing", "polar", NULL});
    if (form == SNAPPED) {
        g_autoptr(GArray) points = layout->guide->find_points(layout->guide, arguments, error);
        return points && pf_layout_put(layout, (PfVec *)points->data, points->len, error);
    }
    PfVec pair = pf_arguments_point(arguments, 2);
    if (form == CORNERS)
        return from_edge(layout, 4, BY_CENTRE, pair.x, error) &&
               from_edge(layout, 5, BY_CENTRE, pair.y, error);
    if (form == SPACING)
        return pf_layout_row(layout, 0, 2, pair.x, error) &&
               pf_layout_row(layout, 1, 2, pair.y, error);
    PfVec point = form == POLAR ? pf_vec_polar(pair.x, pair.y) : pair;
    return pf_layout_put(layout, &point, 1, error);
}

static const struct {
    const char *word;
    PfClause *apply;
} clauses[] = {
    {"at", place_at},
    {"from", place_from},
    {"past", place_past},
    {"gap", place_gap},
    {"flush", place_gap},
    {"beyond", place_beyond},
    {"align", place_align},
    {"row", pf_place_row},
    {"column", pf_place_column},
    {"pair", pf_place_pair},
    {"grid", pf_place_grid},
    {"toward", pf_place_toward},
    {"spread", pf_place_spread},
    {"border", pf_place_border},
    {"bolt_circle", pf_place_bolt_circle},
    {"around", pf_place_around},
    {"mirrored", pf_place_mirrored},
};

GArray *pf_outline_place(const PfOutline *outline, const PfGuide *guide, PfArguments *arguments,
                         GError **error)
{
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(PfFrame));
    PfFrame first = pf_frame_at(outline->position);
    g_array_append_val(copies, first);
    PfLayout layout = {outline, guide, copies};
    while (arguments->next < arguments->end) {
        gsize i = 0;
        while (!pf_arguments_label(arguments, clauses[i].word)) {
            i++;
            g_assert(i < G_N_ELEMENTS(clauses));
        }
        if (!clauses[i].apply(&layout, arguments, error))
            return NULL;
    }
    return g_steal_pointer(&copies);
}
