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

/* Edges that share vertices form a loop, which is inner if another's bounds hold it. */
static void mark_loops(const GArray *edges, gboolean inner, gboolean *keep)
{
    int n = 1;
    for (guint i = 0; i < edges->len; i++)
        n = MAX(n, 1 + MAX(edge_at(edges, i)->vertices[0], edge_at(edges, i)->vertices[1]));
    g_autofree int *parents = g_new0(int, n);
    g_autofree PfBox *boxes = g_new0(PfBox, n);
    for (int i = 0; i < n; i++) {
        parents[i] = i;
        boxes[i] = pf_box_empty();
    }
    for (guint i = 0; i < edges->len; i++) {
        int loop = find_loop(parents, edge_at(edges, i)->vertices[0]);
        parents[loop] = find_loop(parents, edge_at(edges, i)->vertices[1]);
    }
    for (guint i = 0; i < edges->len; i++) {
        int loop = find_loop(parents, edge_at(edges, i)->vertices[0]);
        boxes[loop] = pf_box_union(boxes[loop], edge_at(edges, i)->box);
    }
    for (guint i = 0; i < edges->len; i++) {
        int loop = find_loop(parents, edge_at(edges, i)->vertices[0]);
        gboolean held = FALSE;
        for (int other = 0; other < n && !held; other++)
            held = other != loop && !pf_box_is_empty(boxes[other]) &&
                   encloses(boxes[other], boxes[loop]);
        keep[i] = held == inner;
    }
}

static gboolean passes(const PfEdgeInfo *edge, PfPick pick, PfVec axis)
{
    switch (pick) {
    case PF_PICK_SIDE:
        return edge->straight && fabs(pf_vec_dot(edge->direction, axis)) > PF_TOLERANCE;
    case PF_PICK_X:
    case PF_PICK_Y:
    case PF_PICK_Z:
        return edge->straight &&
               pf_vec_same(pf_vec_cross(edge->direction, pf_vec_axis(pick - PF_PICK_X)),
                           (PfVec){0});
    case PF_PICK_CONVEX:
    case PF_PICK_CONCAVE:
        return edge->convex == (pick == PF_PICK_CONVEX);
    default:
        return TRUE;
    }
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
    for (guint i = edges->len; i-- > 0;)
        if (!keep[i])
            g_array_remove_index(edges, i);
}

gboolean pf_select_edges(const PfRun *run, const PfArgument *name, GArray *indices, GError **error)
{
    const PfReference *reference = &name->reference;
    g_autoptr(GArray) edges = pf_shape_edges(run->previous->solid, reference->step, error);
    if (!edges)
        return FALSE;
    /* Smooth edges stay in until the end, so that a name does not move on to the next edge once
     * its own has been rounded. */
    for (int i = 0; i < reference->n_picks; i++)
        narrow(run, reference, reference->picks[i], edges);
    guint before = indices->len;
    for (guint i = 0; i < edges->len; i++)
        if (!edge_at(edges, i)->smooth)
            g_array_append_val(indices, edge_at(edges, i)->index);
    return indices->len > before ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the part has no sharp edge at %s", name->word);
}
