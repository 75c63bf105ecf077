/* Puts each face of a tool's region in the world, and writes it as a sketch. */
#include "engine/native/pieces.h"

#include "engine/metrics/elements.h"

static void piece_clear(gpointer piece)
{
    g_array_unref(((PfPiece *)piece)->edges);
}

/* Its x is the world's, or else its y, as nearly as can be. */
static PfFrame sketch_across(PfVec normal, PfVec through)
{
    PfVec axis = pf_vec_axis(fabs(normal.x) > 0.9);
    PfVec x = pf_vec_unit(pf_vec_along(axis, normal, -pf_vec_dot(axis, normal)));
    return (PfFrame){pf_vec_scale(normal, pf_vec_dot(normal, through)), x, pf_vec_cross(normal, x),
                     normal};
}

static PfVec furthest_from_axis(const GArray *edges, PfVec origin, PfVec axis)
{
    PfVec furthest = {0};
    for (guint i = 0; i < edges->len; i++) {
        PfVec out = pf_vec_sub(g_array_index(edges, PfCensusEdge, i).centroid, origin);
        out = pf_vec_along(out, axis, -pf_vec_dot(out, axis));
        furthest = pf_vec_length(out) > pf_vec_length(furthest) ? out : furthest;
    }
    return furthest;
}

static void place_piece(PfPiece *piece, const PfMaking *making, const PfFrame *motion)
{
    if (!making->angle) {
        PfVec run = pf_frame_direction(motion, pf_vec_sub(making->to, making->from));
        piece->length = pf_vec_length(run);
        piece->sketch =
            sketch_across(pf_vec_unit(run), g_array_index(piece->edges, PfCensusEdge, 0).centroid);
        return;
    }
    /* A mirror image turns the other way. */
    double hand = pf_vec_dot(pf_vec_cross(motion->x, motion->y), motion->z) * making->angle;
    PfVec origin = pf_frame_point(motion, making->from);
    PfVec y = pf_vec_unit(pf_frame_direction(motion, pf_vec_scale(making->to, copysign(1, hand))));
    PfVec x = pf_vec_unit(furthest_from_axis(piece->edges, origin, y));
    piece->sketch = (PfFrame){origin, x, y, pf_vec_cross(x, y)};
    piece->angle = fabs(making->angle);
}

static PfCensusEdge move_edge(PfCensusEdge edge, PfVec shift, const PfFrame *motion)
{
    PfVec *points[] = {&edge.ends[0], &edge.ends[1], &edge.centroid, &edge.centre};
    for (gsize i = 0; i < G_N_ELEMENTS(points); i++)
        *points[i] = pf_frame_point(motion, pf_vec_along(*points[i], shift, 1));
    edge.radius *= pf_vec_length(motion->x);
    return edge;
}

static gboolean add_pieces(GArray *pieces, const PfMaking *making, const PfFrame *since)
{
    g_auto(PfCensus) census = pf_elements_empty();
    if (!making->region || !pf_shape_census(making->region, &census, NULL))
        return FALSE;
    PfFrame motion = pf_frame_compose(since, &making->motion);
    guint first = pieces->len;
    for (guint i = 0; i < census.faces->len; i++)
        g_array_append_vals(pieces, &(PfPiece){g_array_new(FALSE, FALSE, sizeof(PfCensusEdge))}, 1);
    for (guint i = 0; i < census.uses->len; i++) {
        const PfCensusUse *use = pf_census_use(&census, i);
        PfCensusEdge edge = move_edge(*pf_census_edge(&census, use->edge),
                                      making->angle ? (PfVec){0} : making->from, &motion);
        if (edge.kind == PF_CENSUS_CURVE)
            return FALSE;
        g_array_append_val(g_array_index(pieces, PfPiece, first + use->face).edges, edge);
    }
    for (guint i = first; i < pieces->len; i++)
        place_piece(&g_array_index(pieces, PfPiece, i), making, &motion);
    return TRUE;
}

GArray *pf_pieces_new(const GArray *makings, const PfFrame *motion)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(PfPiece));
    g_array_set_clear_func(pieces, piece_clear);
    for (guint i = 0; i < makings->len; i++)
        if (!add_pieces(pieces, &g_array_index(makings, PfMaking, i), motion))
            return NULL;
    return g_steal_pointer(&pieces);
}

static PfBox bound(const PfPiece *piece)
{
    PfBox box = pf_box_empty();
    for (guint i = 0; i < piece->edges->len; i++) {
        const PfCensusEdge *edge = &g_array_index(piece->edges, PfCensusEdge, i);
        box = pf_box_add(pf_box_add(box, edge->ends[0]), edge->ends[1]);
        for (int side = -1; edge->radius && side <= 1; side += 2)
            box = pf_box_add(box, pf_vec_along(edge->centre, pf_vec(1, 1, 1), side * edge->radius));
    }
    return box;
}

/* Outlines in one sketch must not cross, and those of different tools may. */
gboolean pf_pieces_share_sketch(const PfPiece *a, const PfPiece *b)
{
    if (a->angle || b->angle || fabs(a->length - b->length) > PF_TOLERANCE ||
        !pf_vec_same(a->sketch.origin, b->sketch.origin) || !pf_vec_same(a->sketch.z, b->sketch.z))
        return FALSE;
    PfBox first = bound(a), second = bound(b);
    gboolean apart = FALSE;
    for (int i = 0; i < 3; i++) {
        PfVec axis = pf_vec_axis(i);
        apart |= pf_box_far(first, axis) < pf_box_near(second, axis) - PF_TOLERANCE ||
                 pf_box_far(second, axis) < pf_box_near(first, axis) - PF_TOLERANCE;
    }
    return apart;
}

/* An arc runs anticlockwise from its first end. */
static void trace_edge(PfTrace *trace, cJSON *curves, const PfCensusEdge *edge, const PfFrame *back,
                       guint piece)
{
    static const char *const kinds[] = {
        [PF_CENSUS_LINE] = "line", [PF_CENSUS_CIRCLE] = "circle", [PF_CENSUS_ARC] = "arc"};
    cJSON *curve = pf_trace_object(trace, curves, kinds[edge->kind]);
    PfCensusEdge flat = move_edge(*edge, (PfVec){0}, back);
    if (edge->kind != PF_CENSUS_LINE) {
        pf_trace_point(trace, curve, "centre", flat.centre, 2);
        pf_trace_number(trace, curve, "radius", flat.radius, PF_TYPE_LENGTH);
    }
    if (edge->kind == PF_CENSUS_CIRCLE)
        return;
    int first = edge->kind == PF_CENSUS_ARC && pf_vec_cross(pf_vec_sub(flat.ends[0], flat.centre),
                                                            pf_vec_sub(flat.centroid, flat.centre))
                                                       .z < 0;
    cJSON *ends = cJSON_AddArrayToObject(curve, "ends"),
          *corners = cJSON_AddArrayToObject(curve, "corners");
    for (int end = 0; end < 2; end++) {
        g_autofree char *corner = g_strdup_printf("%u.%u", piece, edge->vertices[end != first]);
        pf_trace_point(trace, ends, NULL, flat.ends[end != first], 2);
        cJSON_AddItemToArray(corners, cJSON_CreateString(corner));
        g_string_append(trace->outline, corner);
    }
}

void pf_pieces_trace(PfTrace *trace, cJSON *feature, const PfPiece *pieces, guint n)
{
    PfFrame back = pf_frame_invert(&pieces->sketch);
    pf_trace_point(trace, feature, "origin", pieces->sketch.origin, 3);
    pf_trace_direction(trace, feature, "x", pieces->sketch.x);
    pf_trace_direction(trace, feature, "y", pieces->sketch.y);
    if (pieces->angle)
        pf_trace_number(trace, feature, "angle", pieces->angle, PF_TYPE_ANGLE);
    else
        pf_trace_number(trace, feature, "length", pieces->length, PF_TYPE_LENGTH);
    cJSON *curves = cJSON_AddArrayToObject(feature, "curves");
    for (guint i = 0; i < n; i++)
        for (guint j = 0; j < pieces[i].edges->len; j++)
            trace_edge(trace, curves, &g_array_index(pieces[i].edges, PfCensusEdge, j), &back, i);
}
