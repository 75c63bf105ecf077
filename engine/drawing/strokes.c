/* Unites the strokes that share a line or a circle, and then joins chords into curves. */
#include "engine/drawing/strokes.h"

#include "engine/brep/geometry.h"
#include "engine/drawing/cluster.h"

/* Turns a line's angle into a length, so that one tolerance serves both. */
#define LEVER 50
/* Lines' angles begin here, where no designer would put one. */
#define FIRST_ANGLE (-0.4321)
/* The cosine of the sharpest corner that a line's dashes run on round. */
#define SMOOTH 0.8
/* Anything shorter is where a facet fell short of an outline. */
#define SPECK 0.06

typedef struct {
    double carrier[3]; /* a circle's radius and centre, or else -1 and a line's angle and offset */
    double along[2];   /* ascending, in mm */
    PfVec ends[2];     /* of a line */
    PfLine line;
} Stroke;

typedef struct {
    double along;
    PfVec point;
    PfLine line;
    int change;
} Event;

/* End number 2 i + 1 is the second of chord i. */
typedef struct {
    double x, y;
    guint end;
} Tip;

typedef struct {
    PfPlotter *plotter;
    GArray *events, *points;
    GArray *chords;  /* Stroke: the united straight ones */
    guint *partners; /* for each end, the one that continues it, or itself */
} Inker;

GArray *pf_strokes_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Stroke));
}

/* Most of a circle's chords continue the one before, which leaves much less to sort. */
static void add(GArray *strokes, const Stroke *stroke)
{
    Stroke *last = strokes->len ? &g_array_index(strokes, Stroke, strokes->len - 1) : NULL;
    gboolean joins = last && last->line == stroke->line &&
                     stroke->along[0] < last->along[1] + PF_PAPER_TOLERANCE &&
                     last->along[0] < stroke->along[1] + PF_PAPER_TOLERANCE;
    for (int i = 0; joins && i < 3; i++)
        joins = fabs(last->carrier[i] - stroke->carrier[i]) < PF_PAPER_TOLERANCE;
    for (int i = 0; joins && i < 2; i++) {
        if ((stroke->along[i] > last->along[i]) == i) {
            last->along[i] = stroke->along[i];
            last->ends[i] = stroke->ends[i];
        }
    }
    if (!joins)
        g_array_append_vals(strokes, stroke, 1);
}

void pf_strokes_add_line(GArray *strokes, PfLine line, PfVec from, PfVec to)
{
    from.z = to.z = 0;
    PfVec way = pf_vec_sub(to, from);
    /* Rounding must not tilt a short piece of an upright or a level line off it. */
    way.x *= fabs(way.x) > PF_PAPER_TOLERANCE / 4;
    way.y *= fabs(way.y) > PF_PAPER_TOLERANCE / 4;
    if (!way.x && !way.y)
        return;
    gboolean back = way.y * cos(FIRST_ANGLE) < way.x * sin(FIRST_ANGLE);
    way = pf_vec_scale(pf_vec_unit(way), back ? -1 : 1);
    PfVec a = back ? to : from, b = back ? from : to;
    add(strokes, &(Stroke){{-1, LEVER * atan2(way.y, way.x), pf_vec_cross(way, a).z},
                           {pf_vec_dot(way, a), pf_vec_dot(way, b)},
                           {a, b},
                           line});
}

void pf_strokes_add_arc(GArray *strokes, PfLine line, PfVec centre, double radius, double from,
                        double to)
{
    for (int turn = floor(from / PF_TURN); turn * PF_TURN < to; turn++) {
        double start = fmax(from - turn * PF_TURN, 0), stop = fmin(to - turn * PF_TURN, PF_TURN);
        add(strokes,
            &(Stroke){{radius, centre.x, centre.y}, {radius * start, radius * stop}, .line = line});
    }
}

static void emit(Inker *inker, const double *carrier, PfLine line, const Event *from,
                 const Event *to)
{
    if (carrier[0] < 0)
        g_array_append_vals(inker->chords,
                            &(Stroke){.ends = {from->point, to->point}, .line = line}, 1);
    else if (to->along - from->along > SPECK)
        pf_plot_arc(inker->plotter, line, pf_vec(carrier[1], carrier[2], 0), carrier[0],
                    from->along / carrier[0], to->along / carrier[0]);
}

static void unite(gpointer items, guint n_strokes, gpointer data)
{
    Inker *inker = data;
    const Stroke *strokes = items;
    guint n = 2 * n_strokes;
    Event *events = (Event *)g_array_set_size(inker->events, n)->data;
    for (guint i = 0; i < n; i++) {
        const Stroke *stroke = &strokes[i / 2];
        events[i] =
            (Event){stroke->along[i % 2], stroke->ends[i % 2], stroke->line, i % 2 ? -1 : 1};
    }
    g_array_sort(inker->events, pf_compare_doubles);
    int counts[PF_N_LINES] = {0};
    PfLine current = PF_N_LINES;
    for (guint i = 0, start = 0; i < n; i++) {
        counts[events[i].line] += events[i].change;
        if (i + 1 < n && events[i + 1].along - events[i].along < PF_PAPER_TOLERANCE)
            continue;
        PfLine line = 0;
        while (line < PF_N_LINES && counts[line] <= 0)
            line++;
        if (line == current)
            continue;
        if (current != PF_N_LINES)
            emit(inker, strokes->carrier, current, &events[start], &events[i]);
        current = line;
        start = i;
    }
}

static const Stroke *chord_of(const Inker *inker, guint end)
{
    return &g_array_index(inker->chords, Stroke, end / 2);
}

static PfVec point_of(const Inker *inker, guint end)
{
    return chord_of(inker, end)->ends[end % 2];
}

static gboolean continues(const Inker *inker, guint a, guint b)
{
    PfVec in = pf_vec_sub(point_of(inker, a), point_of(inker, a ^ 1)),
          out = pf_vec_sub(point_of(inker, b ^ 1), point_of(inker, b));
    return inker->partners[a] == a && inker->partners[b] == b && a / 2 != b / 2 &&
           chord_of(inker, a)->line == chord_of(inker, b)->line &&
           pf_distance(point_of(inker, a), point_of(inker, b)) < SPECK &&
           pf_vec_dot(in, out) > SMOOTH * pf_vec_length(in) * pf_vec_length(out);
}

static void pair_tips(gpointer items, guint n_tips, gpointer data)
{
    Inker *inker = data;
    const Tip *tips = items;
    for (guint i = 0; i < n_tips; i++) {
        for (guint j = i + 1; j < n_tips; j++) {
            if (continues(inker, tips[i].end, tips[j].end)) {
                inker->partners[tips[i].end] = tips[j].end;
                inker->partners[tips[j].end] = tips[i].end;
            }
        }
    }
}

static void follow(Inker *inker, guint end, gboolean *drawn)
{
    PfVec point = point_of(inker, end);
    double length = 0;
    g_array_append_val(g_array_set_size(inker->points, 0), point);
    for (guint at = end; !drawn[at / 2]; at = inker->partners[at ^ 1]) {
        drawn[at / 2] = TRUE;
        point = point_of(inker, at ^ 1);
        length += pf_distance(point, point_of(inker, at));
        g_array_append_val(inker->points, point);
    }
    if (length > SPECK)
        pf_plot_polyline(inker->plotter, chord_of(inker, end)->line, (PfVec *)inker->points->data,
                         inker->points->len);
}

static void draw_chords(Inker *inker)
{
    guint n = 2 * inker->chords->len;
    g_autofree Tip *tips = g_new(Tip, n + 1);
    g_autofree guint *partners = inker->partners = g_new0(guint, n + 1);
    g_autofree gboolean *drawn = g_new0(gboolean, n + 1);
    for (guint i = 0; i < n; i++) {
        tips[i] = (Tip){point_of(inker, i).x, point_of(inker, i).y, i};
        partners[i] = i;
    }
    pf_cluster(tips, n, &(PfClustering){sizeof(Tip), 2, PF_PAPER_TOLERANCE, pair_tips, inker});
    /* Curves with ends go first, and what remains is loops. */
    for (int loops = 0; loops < 2; loops++)
        for (guint i = 0; i < n; i++)
            if (!drawn[i / 2] && (loops || partners[i] == i))
                follow(inker, i, drawn);
}

void pf_strokes_draw(GArray *strokes, PfPlotter *plotter)
{
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(Event));
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PfVec));
    g_autoptr(GArray) chords = pf_strokes_new();
    Inker inker = {plotter, events, points, chords};
    pf_cluster(strokes->data, strokes->len,
               &(PfClustering){sizeof(Stroke), 3, PF_PAPER_TOLERANCE, unite, &inker});
    draw_chords(&inker);
}
