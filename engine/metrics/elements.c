/* Merges the faces and joins the edges of a census. */
#include "engine/metrics/elements.h"

#define NONE G_MAXUINT

/* The first two of the things that meet somewhere, and how many do. */
typedef struct {
    guint count, items[2];
} Meeting;

static void meet(Meeting *meeting, guint item)
{
    if (meeting->count < 2)
        meeting->items[meeting->count] = item;
    meeting->count++;
}

static guint *groups_new(guint count)
{
    guint *groups = g_new0(guint, count + 1);
    for (guint i = 0; i < count; i++)
        groups[i] = i;
    return groups;
}

/* Returns the lowest item of @item's group. */
static guint group_of(guint *groups, guint item)
{
    while (groups[item] != item)
        item = groups[item] = groups[groups[item]];
    return item;
}

static void group_together(guint *groups, const guint items[2])
{
    guint a = group_of(groups, items[0]), b = group_of(groups, items[1]);
    groups[MAX(a, b)] = MIN(a, b);
}

PfCensus pf_elements_empty(void)
{
    return (PfCensus){g_array_new(FALSE, FALSE, sizeof(PfCensusFace)),
                      g_array_new(FALSE, FALSE, sizeof(PfCensusEdge)),
                      g_array_new(FALSE, FALSE, sizeof(PfCensusStroke)),
                      g_array_new(FALSE, FALSE, sizeof(PfCensusUse))};
}

void pf_elements_clear(PfCensus *census)
{
    g_array_unref(census->faces);
    g_array_unref(census->edges);
    g_array_unref(census->strokes);
    g_array_unref(census->uses);
}

/* The point nearest to @near that could serve as the face's origin. */
static PfVec origin_near(const PfCensusFace *face, PfVec near)
{
    double height = pf_vec_dot(pf_vec_sub(near, face->origin), face->axis);
    return face->kind == PF_CENSUS_PLANE      ? pf_vec_along(near, face->axis, -height)
           : face->kind == PF_CENSUS_CYLINDER ? pf_vec_along(face->origin, face->axis, height)
                                              : face->origin;
}

gboolean pf_elements_share_surface(const PfCensusFace *a, const PfCensusFace *b, PfBox box,
                                   double tolerance)
{
    PfVec middle = pf_vec_middle(box.min, box.max);
    double reach = pf_box_diagonal(box), stretch = a->kind == PF_CENSUS_CONE ? reach : 1;
    return a->kind == b->kind && a->kind != PF_CENSUS_SURFACE &&
           pf_points_within(origin_near(a, middle), origin_near(b, middle), tolerance) &&
           pf_vec_length(pf_vec_cross(a->axis, b->axis)) * reach <= tolerance &&
           fabs(a->radii[0] - b->radii[0]) * stretch <= tolerance &&
           fabs(a->radii[1] - b->radii[1]) <= tolerance;
}

/* Groups the faces, and returns for each edge whether it is inside a group. */
static gboolean *merge_faces(const PfCensus *raw, PfBox box, guint *faces)
{
    g_autofree Meeting *sides = g_new0(Meeting, raw->edges->len + 1);
    for (guint i = 0; i < raw->uses->len; i++)
        meet(&sides[pf_census_use(raw, i)->edge], pf_census_use(raw, i)->face);
    for (const Meeting *side = sides; side < sides + raw->edges->len; side++)
        if (side->count == 2 && pf_elements_share_surface(pf_census_face(raw, side->items[0]),
                                                          pf_census_face(raw, side->items[1]), box,
                                                          PF_ELEMENTS_SAME * pf_box_diagonal(box)))
            group_together(faces, side->items);
    gboolean *inside = g_new0(gboolean, raw->edges->len + 1);
    for (guint i = 0; i < raw->edges->len; i++)
        inside[i] = sides[i].count == 2 &&
                    group_of(faces, sides[i].items[0]) == group_of(faces, sides[i].items[1]);
    return inside;
}

static gboolean continues(const PfCensusEdge *a, const PfCensusEdge *b, double tolerance)
{
    if (a->kind == PF_CENSUS_LINE && b->kind == PF_CENSUS_LINE)
        return pf_vec_length(pf_vec_cross(pf_vec_sub(a->ends[1], a->ends[0]),
                                          pf_vec_sub(b->ends[1], b->ends[0]))) <=
               tolerance * (a->length + b->length);
    return a->kind == b->kind && pf_points_within(a->centre, b->centre, tolerance) &&
           fabs(a->radius - b->radius) <= tolerance &&
           pf_vec_length(pf_vec_cross(a->axis, b->axis)) * a->radius <= tolerance;
}

/* Groups the edges, and returns for each vertex whether it is inside a group. */
static gboolean *join_edges(const PfCensus *raw, const gboolean *dropped, double tolerance,
                            guint *edges)
{
    g_autofree Meeting *corners = g_new0(Meeting, raw->n_vertices + 1);
    for (guint i = 0; i < raw->edges->len; i++)
        for (int end = 0; end < 2 && !dropped[i]; end++)
            meet(&corners[pf_census_edge(raw, i)->vertices[end]], i);
    gboolean *inside = g_new0(gboolean, raw->n_vertices + 1);
    for (guint i = 0; i < raw->n_vertices; i++) {
        const guint *pair = corners[i].items;
        inside[i] = corners[i].count == 2 && continues(pf_census_edge(raw, pair[0]),
                                                       pf_census_edge(raw, pair[1]), tolerance);
        if (inside[i])
            group_together(edges, pair);
    }
    return inside;
}

static void lengthen(PfCensusEdge *whole, const PfCensusEdge *piece, const gboolean *passed)
{
    whole->length += piece->length;
    if (piece->length > 0)
        whole->centroid =
            pf_vec_along(whole->centroid, pf_vec_sub(piece->centroid, whole->centroid),
                         piece->length / whole->length);
    for (int end = 0; end < 2; end++) {
        if (passed[piece->vertices[end]])
            continue;
        int free_end = whole->vertices[0] != NONE;
        whole->vertices[free_end] = piece->vertices[end];
        whole->ends[free_end] = piece->ends[end];
    }
}

/* Returns the new number of each of the edges of @raw, or NONE. */
static guint *add_edges(const PfCensus *raw, const gboolean *dropped, double tolerance,
                        PfCensus *census)
{
    g_autofree guint *groups = groups_new(raw->edges->len);
    g_autofree gboolean *passed = join_edges(raw, dropped, tolerance, groups);
    guint *numbers = g_new0(guint, raw->edges->len + 1);
    for (guint i = 0; i < raw->edges->len; i++) {
        guint first = group_of(groups, i);
        numbers[i] = dropped[i] ? NONE : first < i ? numbers[first] : census->edges->len;
        if (numbers[i] == census->edges->len) {
            PfCensusEdge edge = *pf_census_edge(raw, i);
            edge.vertices[0] = edge.vertices[1] = NONE;
            edge.length = 0;
            g_array_append_val(census->edges, edge);
        }
        if (!dropped[i])
            lengthen(pf_census_edge(census, numbers[i]), pf_census_edge(raw, i), passed);
    }
    for (guint i = 0; i < census->edges->len; i++) {
        PfCensusEdge *edge = pf_census_edge(census, i);
        if (edge->kind == PF_CENSUS_ARC && pf_elements_closed(edge))
            edge->kind = PF_CENSUS_CIRCLE;
    }
    for (guint i = 0; i < raw->strokes->len; i++) {
        PfCensusStroke stroke = *pf_census_stroke(raw, i);
        if ((stroke.edge = numbers[stroke.edge]) != NONE)
            g_array_append_val(census->strokes, stroke);
    }
    return numbers;
}

static int compare_faces(gconstpointer a, gconstpointer b)
{
    return (int)((const PfCensusUse *)a)->face - (int)((const PfCensusUse *)b)->face;
}

static void add_faces(const PfCensus *raw, guint *groups, const guint *edges, PfCensus *census)
{
    g_autofree guint *numbers = g_new0(guint, raw->faces->len + 1);
    for (guint i = 0; i < raw->faces->len; i++) {
        guint first = group_of(groups, i);
        numbers[i] = first < i ? numbers[first] : census->faces->len;
        if (first == i)
            g_array_append_vals(census->faces, pf_census_face(raw, i), 1);
    }
    for (guint i = 0; i < raw->uses->len; i++)
        pf_census_use(raw, i)->face = numbers[pf_census_use(raw, i)->face];
    g_array_sort(raw->uses, compare_faces);
    g_autofree guint *last_user = g_new0(guint, census->edges->len + 1); /* from 1 */
    for (guint i = 0; i < raw->uses->len; i++) {
        PfCensusUse use = *pf_census_use(raw, i);
        use.edge = edges[use.edge];
        if (use.edge == NONE || last_user[use.edge] == use.face + 1)
            continue;
        last_user[use.edge] = use.face + 1;
        g_array_append_val(census->uses, use);
    }
}

gboolean pf_elements_find(const PfShape *shape, PfBox box, PfCensus *census, GError **error)
{
    g_auto(PfCensus) raw = pf_elements_empty();
    if (!pf_shape_census(shape, &raw, error))
        return FALSE;
    g_autofree guint *faces = groups_new(raw.faces->len);
    g_autofree gboolean *dropped = merge_faces(&raw, box, faces);
    g_autofree guint *edges =
        add_edges(&raw, dropped, PF_ELEMENTS_SAME * pf_box_diagonal(box), census);
    add_faces(&raw, faces, edges, census);
    return TRUE;
}

PfCensusEdge pf_elements_move_edge(PfCensusEdge edge, const PfFrame *pose)
{
    for (int end = 0; end < 2; end++)
        edge.ends[end] = pf_frame_point(pose, edge.ends[end]);
    edge.centroid = pf_frame_point(pose, edge.centroid);
    if (edge.radius) {
        edge.centre = pf_frame_point(pose, edge.centre);
        edge.axis = pf_frame_direction(pose, edge.axis);
    }
    return edge;
}

void pf_elements_move(PfCensus *census, const PfFrame *pose)
{
    for (guint i = 0; i < census->edges->len; i++)
        *pf_census_edge(census, i) = pf_elements_move_edge(*pf_census_edge(census, i), pose);
    for (guint i = 0; i < census->faces->len; i++) {
        PfCensusFace *face = pf_census_face(census, i);
        face->origin = pf_frame_point(pose, face->origin);
        face->axis = pf_frame_direction(pose, face->axis);
    }
    for (guint i = 0; i < 2 * census->strokes->len; i++) {
        PfVec *end = &pf_census_stroke(census, i / 2)->ends[i % 2];
        *end = pf_frame_point(pose, *end);
    }
}
