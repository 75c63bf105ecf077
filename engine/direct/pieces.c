/* Cuts edges and sections at the points where sections end. */
#include "engine/direct/pieces.h"

#include "engine/brep/tree.h"

struct PfCutter {
    PfArena *arena;
    GPtrArray *nodes; /* PfVertex */
    PfTree *tree;
    GHashTable *by_place, *pieces;
    GArray *found, *stops;
    gboolean unsure;
};

typedef struct {
    double t; /* first, for sorting */
    PfVertex *vertex;
} Stop;

static guint hash_piece(gconstpointer edge)
{
    PfVertex *const *ends = ((const PfEdge *)edge)->ends;
    return g_direct_hash(ends[0]) + g_direct_hash(ends[1]);
}

/* Positive if two tracks run the same way through the middle that they share. */
static double agreement(const PfTrack *a, const PfTrack *b)
{
    return pf_vec_dot(pf_track_direction(a, (a->from + a->to) / 2),
                      pf_track_direction(b, (b->from + b->to) / 2));
}

static gboolean pieces_equal(gconstpointer first, gconstpointer second)
{
    const PfEdge *a = first, *b = second;
    int swap = a->ends[0] != b->ends[0];
    return a->ends[0] == b->ends[swap] && a->ends[1] == b->ends[!swap] &&
           a->track.kind == b->track.kind &&
           pf_distance(pf_track_middle(&a->track), pf_track_middle(&b->track)) <
               PF_CLEAR_DISTANCE &&
           fabs(agreement(&a->track, &b->track)) > 1 - PF_SAME_ANGLE;
}

static void add_nodes(PfCutter *cutter, const GArray *sections)
{
    guint n = 2 * sections->len;
    PfBox *ends = g_new(PfBox, n + 1), *boxes = g_new(PfBox, n + 1);
    for (guint i = 0; i < n; i++) {
        const PfTrack *track = &g_array_index(sections, PfTrack, i / 2);
        ends[i] = pf_box_around(pf_track_point(track, i % 2 ? track->to : track->from), 0);
    }
    g_autoptr(PfTree) all = pf_tree_new(ends, n);
    g_autofree gboolean *taken = g_new0(gboolean, n + 1);
    for (guint i = 0; i < n; i++) {
        if (taken[i])
            continue;
        pf_tree_find(all, &ends[i], cutter->found);
        for (guint j = 0; j < cutter->found->len; j++) {
            guint other = pf_index(cutter->found, j);
            taken[other] |=
                pf_is_nothing(pf_distance(ends[i].min, ends[other].min), &cutter->unsure);
        }
        boxes[cutter->nodes->len] = ends[i];
        g_ptr_array_add(cutter->nodes, pf_vertex_new(cutter->arena, ends[i].min));
    }
    cutter->tree = pf_tree_new(boxes, cutter->nodes->len);
}

PfCutter *pf_cutter_new(PfArena *arena, const GArray *sections)
{
    PfCutter *cutter = g_new(PfCutter, 1);
    *cutter = (PfCutter){arena,
                         g_ptr_array_new(),
                         NULL,
                         g_hash_table_new(hash_piece, pieces_equal),
                         g_hash_table_new(NULL, NULL),
                         pf_indices_new(),
                         g_array_new(FALSE, FALSE, sizeof(Stop))};
    add_nodes(cutter, sections);
    return cutter;
}

void pf_cutter_free(PfCutter *cutter)
{
    g_ptr_array_unref(cutter->nodes);
    pf_tree_free(cutter->tree);
    g_hash_table_unref(cutter->by_place);
    g_hash_table_unref(cutter->pieces);
    g_array_unref(cutter->found);
    g_array_unref(cutter->stops);
    g_free(cutter);
}

/* Lists the nodes along @edge in order, between its ends or the nodes that stand for them. Returns
 * whether it met any node. */
static gboolean list_stops(PfCutter *cutter, const PfEdge *edge)
{
    const PfTrack *track = &edge->track;
    Stop ends[2] = {{track->from, edge->ends[0]}, {track->to, edge->ends[1]}};
    g_array_set_size(cutter->stops, 0);
    pf_tree_find(cutter->tree, &edge->box, cutter->found);
    for (guint i = 0; i < cutter->found->len; i++) {
        PfVertex *node = cutter->nodes->pdata[pf_index(cutter->found, i)];
        for (int end = 0; end < 2; end++)
            if (pf_is_nothing(pf_distance(node->point, edge->ends[end]->point), &cutter->unsure))
                ends[end].vertex = node;
        Stop stop = {0, node};
        if (node != ends[0].vertex && node != ends[1].vertex &&
            pf_is_nothing(pf_track_gap(track, node->point, &stop.t), &cutter->unsure))
            g_array_append_val(cutter->stops, stop);
    }
    if (!cutter->stops->len && ends[0].vertex == edge->ends[0] && ends[1].vertex == edge->ends[1])
        return FALSE;
    cutter->unsure |= edge->tolerance > 0 && !pf_track_is_simple(track);
    g_array_sort(g_array_append_vals(cutter->stops, ends, 2), pf_compare_doubles);
    return TRUE;
}

static PfUse find_piece(PfCutter *cutter, PfTrack track, const Stop *stops)
{
    track.from = stops[0].t;
    track.to = stops[1].t;
    PfEdge *piece =
        g_hash_table_lookup(cutter->by_place, &(PfEdge){track, {stops[0].vertex, stops[1].vertex}});
    if (piece)
        return (PfUse){piece, agreement(&track, &piece->track) < 0};
    piece = pf_edge_new(cutter->arena, &track, stops[0].vertex, stops[1].vertex);
    g_hash_table_add(cutter->by_place, piece);
    g_hash_table_add(cutter->pieces, piece);
    return (PfUse){piece};
}

gboolean pf_cutter_cut_use(PfCutter *cutter, const PfUse *use, GArray *uses)
{
    if (!list_stops(cutter, use->edge) || cutter->unsure) {
        g_array_append_vals(uses, use, 1);
        return FALSE;
    }
    for (guint i = 0; i + 1 < cutter->stops->len; i++) {
        PfUse piece = find_piece(cutter, use->edge->track, &g_array_index(cutter->stops, Stop, i));
        piece.reversed ^= use->reversed;
        g_array_append_val(uses, piece);
    }
    return TRUE;
}

void pf_cutter_cut_section(PfCutter *cutter, const PfTrack *section, GArray *uses)
{
    PfVertex ends[2] = {{pf_track_point(section, section->from)},
                        {pf_track_point(section, section->to)}};
    PfEdge edge = {*section, {&ends[0], &ends[1]}, pf_track_bounds(section)};
    if (!list_stops(cutter, &edge) || cutter->unsure)
        return;
    for (guint i = 0; i + 1 < cutter->stops->len; i++) {
        PfUse piece = find_piece(cutter, *section, &g_array_index(cutter->stops, Stop, i));
        g_array_append_val(uses, piece);
    }
}

gboolean pf_cutter_reaches(const PfCutter *cutter, const PfBox *box)
{
    return pf_tree_touches(cutter->tree, box);
}

gboolean pf_cutter_is_unsure(const PfCutter *cutter)
{
    return cutter->unsure;
}

GHashTable *pf_cutter_pieces(const PfCutter *cutter)
{
    return cutter->pieces;
}
