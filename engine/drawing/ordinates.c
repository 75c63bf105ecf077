/* Collects the places along one side of a view, and spreads their figures apart. */
#include "engine/drawing/ordinates.h"

#include "engine/drawing/cluster.h"
#include "engine/drawing/rounds.h"

#define MAX_STOPS 20
#define N_OUTER 4
/* These are in mm of paper. */
#define PITCH 3.8
#define MAX_JOG 7
#define GAP 1
#define JOG_FROM 2.5
#define JOG_TO 6

/* In the view's mm. */
typedef struct {
    double at;
    double reach; /* from the side that has the figures to the nearest thing here */
    gboolean flat, zero;
} Stop;

/* Swaps x and y for a column, which is then handled as a row. */
static PfVec as_row(PfVec v, int axis)
{
    return axis ? pf_vec(v.y, v.x, v.z) : v;
}

static double find_zero(const PfView *view, int axis)
{
    return view->round ? view->size.x / 2 : axis * view->size.y;
}

static void add_rounds(GArray *stops, const PfView *view, int axis, PfOrdinateKinds kinds,
                       const GArray *rounds)
{
    for (guint i = 0; i < rounds->len; i++) {
        const PfRound *round = &g_array_index(rounds, PfRound, i);
        PfVec a = as_row(pf_frame_point(&view->frame, round->ends[0]), axis),
              b = as_row(pf_frame_point(&view->frame, round->ends[1]), axis);
        if (round->located)
            continue;
        if (kinds & PF_ORDINATES_CIRCLES && pf_view_aligns(view, round->axis, 2))
            g_array_append_vals(stops, &(Stop){a.x, a.y - round->radius}, 1);
        else if (kinds & PF_ORDINATES_AXES && pf_view_aligns(view, round->axis, !axis))
            g_array_append_vals(stops, &(Stop){a.x, fmin(a.y, b.y)}, 1);
    }
}

static gboolean is_hole_floor(const PfJoints *joints, const PfFace *face)
{
    const PfLoop *rim = pf_face_loop(face, 0);
    const PfEdge *edge = rim->uses[0].edge;
    return rim->n_uses == 1 && edge->track.kind == PF_TRACK_CIRCLE &&
           pf_joint_bend(joints, pf_joint_at(joints, pf_joints_index(joints, edge))) ==
               PF_BEND_CONCAVE;
}

/* The overall sizes already give the faces at the two ends, and callouts the floors of holes. */
static void add_flats(GArray *stops, const PfView *view, int axis)
{
    const PfShape *solid = view->subject->solid;
    for (guint i = 0; i < solid->faces->len; i++) {
        const PfFace *face = pf_shape_face_at(solid, i);
        if (face->surface.kind != PF_SURFACE_PLANE ||
            !pf_view_aligns(view, face->surface.frame.z, axis) ||
            is_hole_floor(view->subject->joints, face))
            continue;
        double at = as_row(pf_frame_point(&view->frame, face->surface.frame.origin), axis).x;
        PfVec a = as_row(pf_frame_point(&view->frame, face->box.min), axis),
              b = as_row(pf_frame_point(&view->frame, face->box.max), axis);
        if (at > PF_CLEAR_DISTANCE && at < as_row(view->size, axis).x - PF_CLEAR_DISTANCE)
            g_array_append_vals(stops, &(Stop){at, fmin(a.y, b.y), TRUE}, 1);
    }
}

static void merge(gpointer items, guint n_stops, gpointer merged)
{
    Stop *stops = items;
    for (guint i = 1; i < n_stops; i++) {
        stops->reach = fmin(stops->reach, stops[i].reach);
        stops->flat &= stops[i].flat;
        stops->zero |= stops[i].zero;
    }
    g_array_append_vals(merged, stops, 1);
}

GArray *pf_ordinates_new(const PfView *view, int axis, PfOrdinateKinds kinds, const GArray *rounds)
{
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    double reach = view->round ? 0 : as_row(pf_view_contact(view, axis, axis).min, axis).y;
    g_array_append_vals(stops, &(Stop){find_zero(view, axis), reach, .zero = TRUE}, 1);
    add_rounds(stops, view, axis, kinds, rounds);
    if (kinds & PF_ORDINATES_FLATS)
        add_flats(stops, view, axis);
    GArray *merged = g_array_new(FALSE, FALSE, sizeof(Stop));
    pf_cluster(stops->data, stops->len,
               &(PfClustering){sizeof(Stop), 1, PF_CLEAR_DISTANCE, merge, merged});
    return merged;
}

typedef struct {
    const Stop *stops[MAX_STOPS];
    double labels[MAX_STOPS]; /* along the side, in mm of paper */
    int n;
} Row;

typedef enum {
    ALL,
    HOLES,
    OUTER_HOLES, /* those that show where a pattern begins and ends, and its pitch */
    N_SELECTIONS
} Selection;

static gboolean select_stops(Row *row, const GArray *stops, Selection selection)
{
    row->n = 0;
    for (guint i = 0; i < stops->len; i++) {
        const Stop *stop = &g_array_index(stops, Stop, i);
        if (stop->flat && selection != ALL)
            continue;
        if (row->n == MAX_STOPS)
            return FALSE;
        /* Once there are enough, each replaces the last. The zero must stay, or none could be read.
         */
        if (selection == OUTER_HOLES && row->n >= N_OUTER && !row->stops[row->n - 1]->zero)
            row->n--;
        row->stops[row->n++] = stop;
    }
    return row->n > 1;
}

/* Each figure goes midway between where pushing them all one way, and the other, would put it. */
static gboolean spread(Row *row, double scale)
{
    double ahead = -INFINITY, back = INFINITY;
    for (int i = 0; i < row->n; i++)
        row->labels[i] = ahead = fmax(row->stops[i]->at * scale, ahead + PITCH);
    for (int i = row->n - 1; i >= 0; i--) {
        back = fmin(row->stops[i]->at * scale, back - PITCH);
        row->labels[i] = (row->labels[i] + back) / 2;
        if (fabs(row->labels[i] - row->stops[i]->at * scale) > MAX_JOG)
            return FALSE;
    }
    return TRUE;
}

void pf_ordinates_draw(const GArray *ordinates, const PfView *view, int axis, PfPlotter *plotter)
{
    Row row;
    for (Selection selection = ALL;
         !select_stops(&row, ordinates, selection) || !spread(&row, view->scale);)
        if (++selection == N_SELECTIONS)
            return;
    for (int i = 0; i < row.n; i++) {
        const Stop *stop = row.stops[i];
        double at = stop->at * view->scale;
        PfVec points[] = {{at, stop->reach * view->scale - GAP},
                          {at, -JOG_FROM},
                          {row.labels[i], -JOG_TO},
                          {row.labels[i], -JOG_TO - GAP},
                          {row.labels[i], -JOG_TO - 1.6 * GAP}};
        for (gsize j = 0; j < G_N_ELEMENTS(points); j++)
            points[j] = pf_vec_along(view->corner, as_row(points[j], axis), 1);
        pf_plot_polyline(plotter, PF_LINE_THIN, points, 4);
        g_autofree char *figure =
            pf_subject_figure(view->subject, (stop->at - find_zero(view, axis)) * (axis ? -1 : 1));
        pf_plot_write(plotter, figure, points[4],
                      (PfLettering){PF_TEXT_FIGURE, {axis, 0.5}, .turned = !axis});
    }
}
