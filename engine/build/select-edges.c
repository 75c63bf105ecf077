/* Narrows a step's edges down to those that a selector names. */
#include "engine/build/select.h"

/* The kernel gives the bounds of a free-form edge to about this many mm. */
#define BOUNDS_TOLERANCE 1e-5

static const PfEdgeInfo *edge_at(const GArray *edges, guint i)
{
    return &g_array_index(edges, PfEdgeInfo, i);
}

static void mark_furthest(const GArray *edges, PfVec direction, gboolean *keep)
{
    double furthest = -INFINITY;
    for (guint i = 0; i < edges->len; i++)
        furthest = fmax(furthest, pf_box_near(edge_at(edges, i)->box, direction));
    for (guint i = 0; i < edges->len; i++)
        keep[i] = pf_box_near(edge_at(edges, i)->box, direction) > furthest - BOUNDS_TOLERANCE;
}

static int find_loop(int *parents, int vertex)
{
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

static gboolean encloses(PfBox outer, PfBox inner)
{
    PfBox both = pf_box_union(outer, inner);
    return pf_vec_same(both.min, outer.min) && pf_vec_same(both.max, outer.max);
}

/* Edges that share vertices form a loop. Returns the bounds of each edge's loop, and its number. */
static PfBox *list_loops(const GArray *edges, int *loops)
{
    int n = 1;
    for (guint i = 0; i < edges->len; i++)
        n = MAX(n, 1 + MAX(edge_at(edges, i)->vertices[0], edge_at(edges, i)->vertices[1]));
    g_autofree int *parents = g_new0(int, n);
    PfBox *boxes = g_new0(PfBox, n);
    for (int i = 0; i < n; i++) {
        parents[i] = i;
        boxes[i] = pf_box_empty();
    }
    for (guint i = 0; i < edges->len; i++) {
        int loop = find_loop(parents, edge_at(edges, i)->vertices[0]);
        parents[loop] = find_loop(parents, edge_at(edges, i)->vertices[1]);
    }
    for (guint i = 0; i < edges->len; i++) {
        loops[i] = find_loop(parents, edge_at(edges, i)->vertices[0]);
        boxes[loops[i]] = pf_box_union(boxes[loops[i]], edge_at(edges, i)->box);
    }
    return boxes;
}

/* A loop is inner if another's bounds hold it. */
static void mark_loops(const GArray *edges, gboolean inner, gboolean *keep)
{
    g_autofree int *loops = g_new0(int, edges->len + 1);
    g_autofree PfBox *boxes = list_loops(edges, loops);
    for (guint i = 0; i < edges->len; i++) {
        gboolean held = FALSE;
        for (guint j = 0; j < edges->len && !held; j++)
            held = loops[j] != loops[i] && encloses(boxes[loops[j]], boxes[loops[i]]);
        keep[i] = held == inner;
    }
}

/* Where a turned step meets the part, its rim is not level. So an end is whole loops: those whose
 * middles are furthest that way, provided that another loop is the other end. */
static void mark_end_loops(const GArray *edges, PfVec direction, gboolean *keep)
{
    g_autofree int *loops = g_new0(int, edges->len + 1);
    g_autofree PfBox *boxes = list_loops(edges, loops);
    for (guint i = 0; i < edges->len; i++) {
        PfBox own = boxes[loops[i]];
        gboolean passed = FALSE, leads = FALSE;
        for (guint j = 0; j < edges->len; j++) {
            PfBox other = boxes[loops[j]];
            double ahead = pf_vec_dot(direction, pf_vec_sub(pf_vec_middle(other.min, other.max),
                                                            pf_vec_middle(own.min, own.max)));
            passed |= ahead > BOUNDS_TOLERANCE;
            leads |= ahead < -BOUNDS_TOLERANCE;
        }
        keep[i] = leads && !passed;
    }
}

static gboolean runs_along(const PfEdgeInfo *edge, PfVec axis)
{
    return edge->straight && pf_vec_same(pf_vec_cross(edge->direction, axis), (PfVec){0});
}

static gboolean passes(const PfEdgeInfo *edge, PfPick pick, PfVec axis)
{
    switch (pick) {
    case PF_PICK_SIDE:
        return edge->straight && fabs(pf_vec_dot(edge->direction, axis)) > PF_TOLERANCE;
    case PF_PICK_X:
    case PF_PICK_Y:
    case PF_PICK_Z:
        return runs_along(edge, pf_vec_axis((int)(pick - PF_PICK_X)));
    case PF_PICK_CONVEX:
    case PF_PICK_CONCAVE:
        return edge->convex == (pick == PF_PICK_CONVEX);
    default:
        return TRUE;
    }
}

static void keep_marked(GArray *edges, const gboolean *keep)
{
    guint n = 0;
    for (guint i = 0; i < edges->len; i++)
        if (keep[i])
            g_array_index(edges, PfEdgeInfo, n++) = *edge_at(edges, i);
    g_array_set_size(edges, n);
}

static void narrow(const PfRun *run, const PfReference *reference, PfPick pick, GArray *edges)
{
    g_autofree gboolean *keep = g_new0(gboolean, edges->len + 1);
    if (pick <= PF_PICK_END)
        mark_furthest(edges, pf_select_direction(run, reference, pick), keep);
    else if (pick == PF_PICK_OUTER || pick == PF_PICK_INNER)
        mark_loops(edges, pick == PF_PICK_INNER, keep);
    else
        for (guint i = 0; i < edges->len; i++)
            keep[i] = passes(edge_at(edges, i), pick, pf_select_axis(run, reference));
    keep_marked(edges, keep);
}

/* The selector of a step that may meet the part at an angle. */
static void narrow_turned(const PfRun *run, const PfReference *reference, GArray *edges)
{
    PfPick pick = reference->picks[0];
    PfVec axis = pf_select_axis(run, reference),
          direction = pf_select_direction(run, reference, pick);
    gboolean is_end = pick <= PF_PICK_END && pf_vec_dot(axis, direction) != 0;
    if (!is_end && pick != PF_PICK_SIDE) {
        narrow(run, reference, pick, edges);
        return;
    }
    g_autofree gboolean *keep = g_new0(gboolean, edges->len + 1);
    for (guint i = 0; i < edges->len; i++)
        keep[i] = runs_along(edge_at(edges, i), axis) != is_end;
    keep_marked(edges, keep);
    if (is_end) {
        mark_end_loops(edges, direction, keep);
        keep_marked(edges, keep);
    }
}

/* Keeps the edges within the tools that have the given turn, when others have another. */
static gboolean keep_tools_edges(const PfRun *run, const PfReference *reference,
                                 const PfFrame *turn, GArray *edges, GError **error)
{
    const PfFeature *feature = pf_select_feature(run, reference);
    g_autoptr(GPtrArray) tools = pf_stages_tools(run->stages, reference->step, error);
    g_autofree gboolean *keep = g_new0(gboolean, edges->len + 1);
    gboolean others = FALSE;
    for (guint i = 0; tools && i < tools->len; i++) {
        PfFrame own = pf_feature_turn(feature, i);
        PfBox box;
        if (!pf_turn_same(&own, turn)) {
            others = TRUE;
            continue;
        }
        if (!pf_shape_bounds_in(tools->pdata[i], turn, &box, error))
            return FALSE;
        PfVec margin = {BOUNDS_TOLERANCE, BOUNDS_TOLERANCE, BOUNDS_TOLERANCE};
        box = (PfBox){pf_vec_sub(box.min, margin), pf_vec_along(box.max, margin, 1)};
        for (guint j = 0; j < edges->len; j++)
            keep[j] |= encloses(box, edge_at(edges, j)->box);
    }
    if (others)
        keep_marked(edges, keep);
    return tools != NULL;
}

static gboolean lies_on(const PfEdgeInfo *edge, const PfSite *site)
{
    PfFrame back = pf_frame_invert(&site->turn);
    PfBox box = pf_box_empty();
    for (gsize i = 0; i < G_N_ELEMENTS(edge->points); i++)
        box = pf_box_add(box, pf_frame_point(&back, edge->points[i]));
    return encloses(site->box, box);
}

static gboolean narrow_swept(const PfRun *run, const PfArgument *name, GArray *edges,
                             GError **error)
{
    g_autoptr(GArray) sites = pf_select_sites(run, name, error);
    g_autofree gboolean *keep = g_new0(gboolean, edges->len + 1);
    for (guint i = 0; sites && i < sites->len; i++)
        for (guint j = 0; j < edges->len; j++)
            keep[j] |= lies_on(edge_at(edges, j), &g_array_index(sites, PfSite, i));
    keep_marked(edges, keep);
    return sites != NULL;
}

PfEdgeInfo pf_edge_move(PfEdgeInfo edge, const PfFrame *motion)
{
    for (gsize i = 0; i < G_N_ELEMENTS(edge.points); i++)
        edge.points[i] = pf_frame_point(motion, edge.points[i]);
    return edge;
}

PfVec pf_edge_centre(const PfEdgeInfo *edge)
{
    const PfVec *points = edge->points;
    return pf_vec_same(points[0], points[2])
               ? pf_vec_middle(points[0], points[1])
               : pf_arc_centre(&(PfCurve){PF_CURVE_ARC, points[0], points[1], points[2]});
}

/* @turn is NULL unless the selector turns with the step. */
static gboolean add_edges(const PfRun *run, const PfArgument *name, const PfFrame *turn,
                          GArray *found, GError **error)
{
    const PfReference *reference = &name->reference;
    gboolean swept = pf_select_is_swept(pf_select_feature(run, reference), reference->picks[0]);
    g_autoptr(PfShape) part =
        pf_shape_turn_back(run->previous->solid, turn ? turn : &PF_NO_TURN, error);
    g_autoptr(GArray) edges = part ? pf_shape_edges(part, reference->step, error) : NULL;
    if (!edges || (turn && !keep_tools_edges(run, reference, turn, edges, error)) ||
        (swept && !narrow_swept(run, name, edges, error)))
        return FALSE;
    g_autoptr(GArray) all = g_array_copy(edges);
    if (turn)
        narrow_turned(run, reference, edges);
    for (int i = turn || swept; i < reference->n_picks; i++)
        narrow(run, reference, reference->picks[i], edges);
    if (reference->n_picks > 1 || reference->picks[0] <= PF_PICK_END)
        pf_select_note_edges(run, name, all, edges);
    for (guint i = 0; i < edges->len; i++) {
        PfEdgeInfo edge = pf_edge_move(*edge_at(edges, i), turn ? turn : &PF_NO_TURN);
        g_array_append_val(found, edge);
    }
    return TRUE;
}

GArray *pf_select_all_edges(const PfRun *run, const PfArgument *name, GError **error)
{
    const PfFeature *feature = pf_select_feature(run, &name->reference);
    PfPick pick = name->reference.picks[0];
    gboolean turned = pf_select_turns(feature, pick) && !pf_select_is_swept(feature, pick);
    const PfFrame *turns = turned ? (const PfFrame *)feature->turns->data : NULL;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(PfEdgeInfo));
    for (guint i = 0; i < (turned ? feature->turns->len : 1); i++)
        if ((!i || !pf_turn_same(&turns[i], &turns[i - 1])) &&
            !add_edges(run, name, turned ? &turns[i] : NULL, found, error))
            return NULL;
    return g_steal_pointer(&found);
}

/* Smooth edges stay in until here, so that a name does not move on to the next edge once its own
 * has been rounded. */
gboolean pf_select_edges(const PfRun *run, const PfArgument *name, GArray *indices, GError **error)
{
    g_autoptr(GArray) edges = pf_select_all_edges(run, name, error);
    if (!edges)
        return FALSE;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < edges->len; i++) {
        const PfEdgeInfo *edge = edge_at(edges, i);
        if (edge->smooth || !g_hash_table_add(seen, GINT_TO_POINTER(edge->index)))
            continue;
        g_array_append_val(indices, edge->index);
        g_array_append_val(run->stage->picked, *edge);
    }
    return g_hash_table_size(seen) ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the part has no sharp edge at %s", name->word);
}
