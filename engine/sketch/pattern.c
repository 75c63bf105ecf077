/* The clauses that repeat a shape. Each turns every copy so far into several. */
#include "engine/sketch/layout.h"

#define MAX_COPIES 20000

static gboolean check_count(double count, GError **error)
{
    return count <= MAX_COPIES ||
           pf_fail(error, PF_ERROR_GEOMETRY, "a shape may have at most %d copies", MAX_COPIES);
}

gboolean pf_layout_multiply(PfLayout *layout, int times, GError **error)
{
    guint n = layout->copies->len;
    g_assert(n > 0);
    if (!check_count((double)n * times, error))
        return FALSE;
    g_array_set_size(layout->copies, n * times);
    for (guint i = n; i < layout->copies->len; i++)
        *pf_layout_copy(layout, i) = *pf_layout_copy(layout, i - n);
    return TRUE;
}

/* The first of the line is @first steps from where the copy was. */
static gboolean line_up(PfLayout *layout, PfVec step, int count, double first, GError **error)
{
    guint n = layout->copies->len;
    g_assert(n > 0);
    if (!pf_layout_multiply(layout, count, error))
        return FALSE;
    for (guint i = 0; i < layout->copies->len; i++) {
        guint repeat = i / n;
        PfFrame *copy = pf_layout_copy(layout, i);
        copy->origin = pf_vec_along(copy->origin, step, first + repeat);
    }
    return TRUE;
}

gboolean pf_layout_row(PfLayout *layout, int axis, int count, double pitch, GError **error)
{
    return line_up(layout, pf_vec_scale(pf_vec_axis(axis), pitch), count, (1 - count) / 2.0, error);
}

static gboolean take_row(PfLayout *layout, int axis, PfArguments *arguments, GError **error)
{
    int count = pf_arguments_value(arguments);
    return pf_layout_row(layout, axis, count, pf_arguments_pitch(arguments, count), error);
}

gboolean pf_place_row(PfLayout *layout, PfArguments *arguments, GError **error)
{
    return take_row(layout, 0, arguments, error);
}

gboolean pf_place_column(PfLayout *layout, PfArguments *arguments, GError **error)
{
    return take_row(layout, 1, arguments, error);
}

gboolean pf_place_pair(PfLayout *layout, PfArguments *arguments, GError **error)
{
    int axis = pf_arguments_axis(arguments);
    return pf_layout_row(layout, axis, 2, pf_arguments_value(arguments), error);
}

gboolean pf_place_grid(PfLayout *layout, PfArguments *arguments, GError **error)
{
    int across = pf_arguments_value(arguments), up = pf_arguments_value(arguments);
    return pf_layout_row(layout, 0, across, pf_arguments_value(arguments), error) &&
           pf_layout_row(layout, 1, up, pf_arguments_value(arguments), error);
}

gboolean pf_place_toward(PfLayout *layout, PfArguments *arguments, GError **error)
{
    PfVec direction = pf_edge_outward(pf_arguments_edge(arguments));
    int count = pf_arguments_value(arguments);
    return line_up(layout, pf_vec_scale(direction, pf_arguments_pitch(arguments, count)), count, 0,
                   error);
}

gboolean pf_place_spread(PfLayout *layout, PfArguments *arguments, GError **error)
{
    int axis = pf_arguments_axis(arguments), count = pf_arguments_value(arguments);
    double inset = pf_arguments_value(arguments);
    PfBox edges = layout->guide->edges;
    if (!pf_edges_check(edges, error))
        return FALSE;
    PfVec direction = pf_vec_axis(axis);
    double near = pf_box_near(edges, direction), far = pf_box_far(edges, direction);
    for (guint i = 0; i < layout->copies->len; i++) {
        PfVec *origin = &pf_layout_copy(layout, i)->origin;
        *origin =
            pf_vec_along(*origin, direction, (near + far) / 2 - pf_vec_dot(*origin, direction));
    }
    return pf_layout_row(layout, axis, count, (far - near - 2 * inset) / MAX(count - 1, 1), error);
}

/* Turns copies about the sketch's origin or, with a @radius, onto a circle round where they are. */
static gboolean circulate(PfLayout *layout, int count, double radius, PfArguments *arguments,
                          GError **error)
{
    double first = pf_arguments_label(arguments, "starting") ? pf_arguments_value(arguments) : 0;
    double circuit;
    guint n = layout->copies->len;
    if (!pf_arguments_circuit(arguments, count, &circuit, error) ||
        !pf_layout_multiply(layout, count, error))
        return FALSE;
    for (guint i = 0; i < layout->copies->len; i++) {
        guint repeat = i / n;
        PfFrame *copy = pf_layout_copy(layout, i);
        PfFrame turn = pf_frame_turn(2, first + circuit * repeat / count);
        if (radius) {
            turn.origin = copy->origin;
            copy->origin = (PfVec){radius};
        }
        *copy = pf_frame_compose(&turn, copy);
    }
    return TRUE;
}

/* Takes the count in all or along each side, and gives the gaps along x and y. A count in all is
 * shared out so that the two pitches are as alike as they can be. */
static gboolean take_gaps(PfArguments *arguments, const PfGuide *guide, int gaps[2], PfVec *size,
                          GError **error)
{
    int first = pf_arguments_value(arguments);
    int second = pf_arguments_at(arguments, PF_SLOT_COUNT) ? pf_arguments_value(arguments) : 0;
    double inset = pf_arguments_value(arguments);
    *size = pf_vec_sub(guide->edges.max, guide->edges.min);
    *size = (PfVec){size->x - 2 * inset, size->y - 2 * inset};
    if (size->x < PF_TOLERANCE || size->y < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the inset leaves no border");
    if (second ? first < 2 || second < 2 : first < 4 || first % 2)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "a border has a copy at each corner: an even number from 4 in all, or from "
                       "2 along each side");
    int half = first / 2, share = (int)round(half * size->x / (size->x + size->y));
    gaps[0] = second ? first - 1 : CLAMP(share, 1, half - 1);
    gaps[1] = second ? second - 1 : half - gaps[0];
    return check_count(2.0 * (gaps[0] + gaps[1]), error);
}

static gboolean follow_rim(PfLayout *layout, PfArguments *arguments, GError **error)
{
    PfBox edges = layout->guide->edges;
    int count = pf_arguments_value(arguments);
    if (pf_arguments_at(arguments, PF_SLOT_COUNT))
        return pf_fail(error, PF_ERROR_GEOMETRY, "a round border has one count");
    double radius = (edges.max.x - edges.min.x) / 2 - pf_arguments_value(arguments);
    if (radius < PF_TOLERANCE)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the inset leaves no border");
    PfVec middle = {(edges.min.x + edges.max.x) / 2, (edges.min.y + edges.max.y) / 2};
    return pf_layout_put(layout, &middle, 1, error) &&
           circulate(layout, count, radius, arguments, error);
}

gboolean pf_place_border(PfLayout *layout, PfArguments *arguments, GError **error)
{
    PfBox edges = layout->guide->edges;
    int gaps[2];
    PfVec size;
    if (!pf_edges_check(edges, error))
        return FALSE;
    if (layout->guide->is_round(layout->guide))
        return follow_rim(layout, arguments, error);
    if (!take_gaps(arguments, layout->guide, gaps, &size, error))
        return FALSE;
    PfVec middle = pf_vec_middle(edges.min, edges.max);
    PfVec point = {middle.x - size.x / 2, middle.y - size.y / 2};
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (int side = 0; side < 4; side++) {
        PfVec along = pf_vec_polar(side % 2 ? size.y : size.x, 90 * side);
        for (int i = 0; i < gaps[side % 2]; i++) {
            PfVec place = pf_vec_along(point, along, (double)i / gaps[side % 2]);
            g_array_append_val(points, place);
        }
        point = pf_vec_along(point, along, 1);
    }
    return pf_layout_put(layout, (PfVec *)points->data, points->len, error);
}

gboolean pf_place_bolt_circle(PfLayout *layout, PfArguments *arguments, GError **error)
{
    int count = pf_arguments_value(arguments);
    double radius = pf_arguments_to_radius(arguments);
    radius *= pf_arguments_value(arguments);
    return circulate(layout, count, radius, arguments, error);
}

gboolean pf_place_around(PfLayout *layout, PfArguments *arguments, GError **error)
{
    int count = pf_arguments_value(arguments);
    return circulate(layout, count, 0, arguments, error);
}

gboolean pf_place_mirrored(PfLayout *layout, PfArguments *arguments, GError **error)
{
    guint n = layout->copies->len;
    PfFrame reflection = pf_frame_mirror(pf_arguments_axis(arguments));
    if (!pf_layout_multiply(layout, 2, error))
        return FALSE;
    for (guint i = n; i < layout->copies->len; i++)
        *pf_layout_copy(layout, i) = pf_frame_compose(&reflection, pf_layout_copy(layout, i));
    return TRUE;
}
