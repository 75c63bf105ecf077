/* The clauses that place and repeat a shape. Each turns every copy so far into one or more. */
#include "engine/sketch/shapes.h"

#define MAX_COPIES 20000

typedef struct {
    const PfOutline *outline;
    PfBox edges;
    GArray *copies; /* PfFrame */
} Layout;

/* How a copy is measured from an edge. */
typedef enum {
    BY_CENTRE,
    BY_NEAR_SIDE,
    BY_FAR_SIDE,
} Measure;

static PfFrame *copy_at(const Layout *layout, guint i)
{
    return &g_array_index(layout->copies, PfFrame, i);
}

/* Repeats the list, so that copy i belongs to repeat i / (the old length). */
static gboolean multiply(Layout *layout, int times, GError **error)
{
    guint n = layout->copies->len;
    g_assert(n > 0);
    if ((double)n * times > MAX_COPIES)
        return pf_fail(error, PF_ERROR_GEOMETRY, "a shape may have at most %d copies", MAX_COPIES);
    g_array_set_size(layout->copies, n * times);
    for (guint i = n; i < layout->copies->len; i++)
        *copy_at(layout, i) = *copy_at(layout, i - n);
    return TRUE;
}

static void set_coordinate(PfFrame *copy, PfVec direction, double value)
{
    copy->origin =
        pf_vec_along(copy->origin, direction, value - pf_vec_dot(copy->origin, direction));
}

static gboolean row(Layout *layout, int axis, int count, double pitch, GError **error)
{
    guint n = layout->copies->len;
    if (!multiply(layout, count, error))
        return FALSE;
    for (guint i = 0; i < layout->copies->len; i++) {
        guint repeat = i / n;
        PfFrame *copy = copy_at(layout, i);
        copy->origin =
            pf_vec_along(copy->origin, pf_vec_axis(axis), (repeat - (count - 1) / 2.0) * pitch);
    }
    return TRUE;
}

static gboolean check_edges(const Layout *layout, GError **error)
{
    return !pf_box_is_empty(layout->edges) ||
           pf_fail(error, PF_ERROR_GEOMETRY, "there is no edge to measure from yet");
}

/* @edge is 0 to 3 for left, right, bottom and top, and 4 or 5 for both along x or y. */
static gboolean from_edge(Layout *layout, int edge, Measure measure, double distance,
                          GError **error)
{
    guint n = layout->copies->len;
    if (!check_edges(layout, error) || !multiply(layout, edge < 4 ? 1 : 2, error))
        return FALSE;
    for (guint i = 0; i < layout->copies->len; i++) {
        int side = edge < 4 ? edge : (edge - 4) * 2 + (i >= n);
        PfVec outward = pf_vec_scale(pf_vec_axis(side / 2), side % 2 ? 1 : -1);
        PfFrame *copy = copy_at(layout, i);
        PfBox box = measure == BY_CENTRE ? (PfBox){copy->origin, copy->origin}
                                         : pf_outline_bounds(layout->outline, copy);
        double now = measure == BY_FAR_SIDE ? pf_box_near(box, outward) : pf_box_far(box, outward);
        copy->origin = pf_vec_along(copy->origin, outward,
                                    pf_box_far(layout->edges, outward) - distance - now);
    }
    return TRUE;
}

static int take_edge(PfArguments *arguments)
{
    return pf_arguments_choice(arguments, (const char *[]){"left", "right", "bottom", "top",
                                                           "left_right", "top_bottom", NULL});
}

static gboolean place_at(Layout *layout, PfArguments *arguments, GError **error)
{
    enum {
        POINT = -1,
        ORIGIN,
        CORNERS,
        SPACING,
        POLAR
    };
    int form = pf_arguments_choice(arguments,
                                   (const char *[]){"origin", "corners", "spacing", "polar", NULL});
    double a = form == ORIGIN ? 0 : pf_arguments_value(arguments);
    double b = form == ORIGIN ? 0 : pf_arguments_value(arguments);
    if (form == CORNERS)
        return from_edge(layout, 4, BY_CENTRE, a, error) &&
               from_edge(layout, 5, BY_CENTRE, b, error);
    if (form == SPACING)
        return row(layout, 0, 2, a, error) && row(layout, 1, 2, b, error);

    /* Copies that exist already move together. */
    PfBox box = pf_box_empty();
    for (guint i = 0; i < layout->copies->len; i++)
        box = form == ORIGIN
                  ? pf_box_union(box, pf_outline_bounds(layout->outline, copy_at(layout, i)))
                  : pf_box_add(box, copy_at(layout, i)->origin);
    PfVec shift = pf_vec_sub(form == POLAR ? pf_vec_polar(a, b) : (PfVec){a, b},
                             form == ORIGIN ? box.min : pf_vec_middle(box.min, box.max));
    for (guint i = 0; i < layout->copies->len; i++)
        copy_at(layout, i)->origin = pf_vec_along(copy_at(layout, i)->origin, shift, 1);
    return TRUE;
}

static gboolean spread(Layout *layout, PfArguments *arguments, GError **error)
{
    int axis = pf_arguments_axis(arguments), count = pf_arguments_value(arguments);
    double inset = pf_arguments_value(arguments);
    if (!check_edges(layout, error))
        return FALSE;
    PfVec direction = pf_vec_axis(axis);
    double near = pf_box_near(layout->edges, direction), far = pf_box_far(layout->edges, direction);
    for (guint i = 0; i < layout->copies->len; i++)
        set_coordinate(copy_at(layout, i), direction, (near + far) / 2);
    return row(layout, axis, count, (far - near - 2 * inset) / MAX(count - 1, 1), error);
}

/* Turns copies about the sketch's origin or, with a @radius, onto a circle round where they are. */
static gboolean circulate(Layout *layout, int count, double radius, double first_angle,
                          GError **error)
{
    guint n = layout->copies->len;
    if (!multiply(layout, count, error))
        return FALSE;
    for (guint i = 0; i < layout->copies->len; i++) {
        guint repeat = i / n;
        PfFrame *copy = copy_at(layout, i);
        PfFrame turn = pf_frame_turn(2, first_angle + 360.0 * repeat / count);
        if (radius) {
            turn.origin = copy->origin;
            copy->origin = (PfVec){radius};
        }
        *copy = pf_frame_compose(&turn, copy);
    }
    return TRUE;
}

static gboolean bolt_circle(Layout *layout, PfArguments *arguments, GError **error)
{
    int count = pf_arguments_value(arguments);
    double radius = pf_arguments_to_radius(arguments);
    radius *= pf_arguments_value(arguments);
    double angle = pf_arguments_label(arguments, "starting") ? pf_arguments_value(arguments) : 0;
    return circulate(layout, count, radius, angle, error);
}

static gboolean mirror(Layout *layout, int axis, GError **error)
{
    guint n = layout->copies->len;
    PfFrame reflection = pf_frame_mirror(axis);
    if (!multiply(layout, 2, error))
        return FALSE;
    for (guint i = n; i < layout->copies->len; i++)
        *copy_at(layout, i) = pf_frame_compose(&reflection, copy_at(layout, i));
    return TRUE;
}

static gboolean apply_clause(Layout *layout, PfArguments *arguments, GError **error)
{
    enum {
        FROM,
        GAP,
        FLUSH,
        BEYOND
    };
    int form =
        pf_arguments_choice(arguments, (const char *[]){"from", "gap", "flush", "beyond", NULL});
    if (form >= 0) {
        int edge = take_edge(arguments);
        Measure measure = form == FROM ? BY_CENTRE : form == BEYOND ? BY_FAR_SIDE : BY_NEAR_SIDE;
        return from_edge(layout, edge, measure, form <= GAP ? pf_arguments_value(arguments) : 0,
                         error);
    }
    int axis = pf_arguments_choice(arguments, (const char *[]){"row", "column", NULL});
    if (axis >= 0) {
        int count = pf_arguments_value(arguments);
        return row(layout, axis, count, pf_arguments_value(arguments), error);
    }
    if (pf_arguments_label(arguments, "pair")) {
        axis = pf_arguments_axis(arguments);
        return row(layout, axis, 2, pf_arguments_value(arguments), error);
    }
    if (pf_arguments_label(arguments, "grid")) {
        int across = pf_arguments_value(arguments), up = pf_arguments_value(arguments);
        return row(layout, 0, across, pf_arguments_value(arguments), error) &&
               row(layout, 1, up, pf_arguments_value(arguments), error);
    }
    if (pf_arguments_label(arguments, "spread"))
        return spread(layout, arguments, error);
    if (pf_arguments_label(arguments, "bolt_circle"))
        return bolt_circle(layout, arguments, error);
    if (pf_arguments_label(arguments, "around"))
        return circulate(layout, (int)pf_arguments_value(arguments), 0.0, 0.0, error);
    if (pf_arguments_label(arguments, "mirrored"))
        return mirror(layout, pf_arguments_axis(arguments), error);
    pf_arguments_label(arguments, "at");
    return place_at(layout, arguments, error);
}

GArray *pf_outline_place(const PfOutline *outline, PfBox edges, PfArguments *arguments,
                         GError **error)
{
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(PfFrame));
    PfFrame first = pf_frame_at(outline->position);
    g_array_append_val(copies, first);
    Layout layout = {outline, edges, copies};
    while (arguments->next < arguments->end)
        if (!apply_clause(&layout, arguments, error))
            return NULL;
    return g_steal_pointer(&copies);
}
