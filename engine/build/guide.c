/* The part's faces and edges, as a sketch sees them when it is placed by them or snaps to them. */
#include "engine/build/select.h"
#include "engine/sketch/shapes.h"

typedef enum {
    SNAP_CENTRE,
    SNAP_MIDDLE,
    SNAP_END,
    SNAP_BETWEEN,
} Snap;

static gboolean find_face(const PfGuide *guide, const PfArgument *face, PfVec *outward,
                          double *level, GError **error)
{
    const PfFrame *frame = &guide->sheet->frame;
    PfVec normal;
    if (!pf_select_plane(guide->run, face, &normal, level, error))
        return FALSE;
    *outward = (PfVec){pf_vec_dot(normal, frame->x), pf_vec_dot(normal, frame->y)};
    *level -= pf_vec_dot(normal, frame->origin);
    return (fabs(pf_vec_dot(normal, frame->z)) < PF_TOLERANCE && pf_vec_on_axis(*outward)) ||
           pf_fail(error, PF_ERROR_GEOMETRY, "%s is not square to the sketch's x or y", face->word);
}

/* A step that is sketched on several pieces snaps, on each, to the points that are on it. */
static void add_point(const PfGuide *guide, GArray *points, PfVec world)
{
    PfFrame back = pf_frame_invert(&guide->sheet->frame);
    PfVec point = pf_frame_point(&back, world);
    point.z = 0;
    PfBox own = guide->sheet->edges, both = pf_box_add(own, (PfVec){point.x, point.y, own.min.z});
    if (guide->run->sheets->len > 1 && pf_box_diagonal(both) > pf_box_diagonal(own) + PF_TOLERANCE)
        return;
    for (guint i = 0; i < points->len; i++)
        if (pf_vec_same(g_array_index(points, PfVec, i), point))
            return;
    g_array_append_val(points, point);
}

static gboolean add_points(const PfGuide *guide, const PfArgument *name, Snap snap, GArray *points,
                           GError **error)
{
    static const char *const missing[] = {"circle or arc", "edge with ends", "edge with ends"};
    g_autoptr(GArray) edges = pf_select_all_edges(guide->run, name, error);
    if (!edges)
        return FALSE;
    for (guint i = 0; i < edges->len; i++) {
        const PfEdgeInfo *edge = &g_array_index(edges, PfEdgeInfo, i);
        if (snap == SNAP_CENTRE ? !edge->round : pf_vec_same(edge->points[0], edge->points[2]))
            continue;
        add_point(guide, points,
                  snap == SNAP_CENTRE ? pf_edge_centre(edge) : edge->points[snap == SNAP_MIDDLE]);
        if (snap == SNAP_END)
            add_point(guide, points, edge->points[2]);
    }
    return points->len ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the part has no %s at %s", missing[snap], name->word);
}

/* Halfway between the centres of two circles or arcs. */
static gboolean add_between(const PfGuide *guide, PfArguments *arguments, GArray *points,
                            GError **error)
{
    PfVec sum = {0};
    for (int i = 0; i < 2; i++) {
        const PfArgument *name = pf_arguments_take(arguments);
        g_autoptr(GArray) centres = g_array_new(FALSE, FALSE, sizeof(PfVec));
        if (!add_points(guide, name, SNAP_CENTRE, centres, error))
            return FALSE;
        if (centres->len > 1)
            return pf_fail(error, PF_ERROR_GEOMETRY, "%s has more than one centre", name->word);
        sum = pf_vec_along(sum, g_array_index(centres, PfVec, 0), 0.5);
    }
    g_array_append_val(points, sum);
    return TRUE;
}

static void keep_furthest(GArray *points, PfVec direction)
{
    double furthest = -INFINITY;
    for (guint i = 0; i < points->len; i++)
        furthest = fmax(furthest, pf_vec_dot(g_array_index(points, PfVec, i), direction));
    for (guint i = points->len; i-- > 0;)
        if (pf_vec_dot(g_array_index(points, PfVec, i), direction) < furthest - PF_TOLERANCE)
            g_array_remove_index(points, i);
}

/* Takes the sides that follow a snap, and keeps the points that are furthest toward each. */
static void choose_points(const PfGuide *guide, PfArguments *arguments, GArray *points)
{
    const PfArgument *name = arguments->next - 1;
    g_autoptr(GArray) all = g_array_copy(points);
    for (int edge; (edge = pf_arguments_edge(arguments)) >= 0;)
        keep_furthest(points, pf_edge_outward(edge));
    if (arguments->next - 1 == name)
        return;
    PfBox field = pf_box_empty();
    for (guint i = 0; i < all->len; i++)
        field = pf_box_add(field, g_array_index(all, PfVec, i));
    for (guint i = 0, next = 0; i < all->len; i++) {
        PfVec point = g_array_index(all, PfVec, i);
        gboolean chosen =
            next < points->len && pf_vec_same(g_array_index(points, PfVec, next), point);
        next += chosen;
        pf_select_note(guide->run, name, PF_CANDIDATE_POINT, chosen, (PfBox){point, point}, field);
    }
}

static GArray *find_points(const PfGuide *guide, PfArguments *arguments, GError **error)
{
    Snap snap = pf_arguments_choice(arguments,
                                    (const char *[]){"centre", "middle", "end", "between", NULL});
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfVec));
    if (snap == SNAP_BETWEEN
            ? !add_between(guide, arguments, points, error)
            : !add_points(guide, pf_arguments_take(arguments), snap, points, error))
        return NULL;
    choose_points(guide, arguments, points);
    return g_steal_pointer(&points);
}

static gboolean same_area(PfBox a, PfBox b)
{
    a.min.z = a.max.z = b.min.z = b.max.z = 0;
    return pf_vec_same(a.min, b.min) && pf_vec_same(a.max, b.max);
}

static gboolean is_round(const PfGuide *guide)
{
    PfVec size = pf_vec_sub(guide->edges.max, guide->edges.min);
    if (fabs(size.x - size.y) > PF_TOLERANCE)
        return FALSE;
    gboolean found = same_area(guide->sheet->disc, guide->edges);
    const PfStage *previous = guide->run->previous;
    g_autoptr(GArray) edges =
        previous ? pf_shape_edges(previous->solid, PF_WHOLE_PART, NULL) : NULL;
    PfFrame back = pf_frame_invert(&guide->sheet->frame);
    for (guint i = 0; edges && i < edges->len && !found; i++) {
        PfEdgeInfo edge = pf_edge_move(g_array_index(edges, PfEdgeInfo, i), &back);
        if (!edge.round || fabs(edge.points[0].z) + fabs(edge.points[1].z) > PF_TOLERANCE)
            continue;
        PfVec centre = pf_edge_centre(&edge), reach = {1, 1};
        double radius = pf_vec_length(pf_vec_sub(edge.points[0], centre));
        found = same_area(
            (PfBox){pf_vec_along(centre, reach, -radius), pf_vec_along(centre, reach, radius)},
            guide->edges);
    }
    return found;
}

PfGuide pf_sheet_guide(const PfRun *run, const PfSheet *sheet, PfBox edges)
{
    return (PfGuide){edges, find_face, find_points, is_round, run, sheet};
}
