/* Counts like holes, and lays out their labels and leaders. */
#include "engine/drawing/callouts.h"

/* Lines of text beside one view. */
#define MAX_LINES 14
/* These are in mm of paper. */
#define COLUMN_GAP 9
#define SHOULDER 2.5
#define LABEL_GAP 1.6
#define LEADER_DROP 7
#define LEAST_RISE 3

static const PfLettering lettering = {PF_TEXT_FIGURE};

typedef struct {
    GPtrArray *members; /* PfRound */
    char *text;
    PfVec centre; /* of the one that is pointed at, in the view */
    double radius;
    double pitch_radius; /* or 0 */
} Callout;

static void callout_free(gpointer data)
{
    g_autofree Callout *callout = data;
    g_ptr_array_unref(callout->members);
    g_free(callout->text);
}

static PfVec centre_of(const PfView *view, const PfRound *round)
{
    return pf_shift(pf_frame_point(&view->frame, round->ends[1]), 0, 0);
}

static gboolean belongs(const PfView *view, const PfRound *round)
{
    if (!view)
        return !round->outside && !pf_is_world_axis(round->axis);
    /* The overall sizes give the outline's diameter. */
    return pf_view_aligns(view, round->axis, 2) &&
           !(view->round && round->outside && 2 * round->radius > view->size.x - PF_CLEAR_DISTANCE);
}

/* Holes come first, since they matter more when room runs out. */
static GPtrArray *group(const PfView *view, GArray *rounds)
{
    GPtrArray *callouts = g_ptr_array_new_with_free_func(callout_free);
    g_autoptr(GHashTable) by_text = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < 2 * rounds->len; i++) {
        gboolean outside = i >= rounds->len;
        PfRound *round = &g_array_index(rounds, PfRound, outside ? i - rounds->len : i);
        if (round->outside != outside || !belongs(view, round))
            continue;
        Callout *callout = g_hash_table_lookup(by_text, round->text);
        if (!callout) {
            callout = g_new0(Callout, 1);
            callout->members = g_ptr_array_new();
            g_hash_table_insert(by_text, round->text, callout);
            g_ptr_array_add(callouts, callout);
        }
        g_ptr_array_add(callout->members, round);
    }
    return callouts;
}

/* Returns the radius on which @members are evenly spaced about a round view's centre, with one on a
 * centre line, or else 0. */
static double find_pitch_radius(const PfView *view, const GPtrArray *members)
{
    int n = members->len;
    if (!view->round || n < 3)
        return 0;
    PfVec middle = pf_vec(view->size.x / 2, view->size.y / 2, 0);
    PfVec first = pf_vec_sub(centre_of(view, members->pdata[0]), middle);
    double radius = pf_vec_length(first), start = atan2(first.y, first.x);
    g_autofree gboolean *taken = g_new0(gboolean, n);
    gboolean anchored = FALSE;
    for (int i = 0; i < n; i++) {
        PfVec at = pf_vec_sub(centre_of(view, members->pdata[i]), middle);
        int k = (int)(lround((atan2(at.y, at.x) - start) / PF_TURN * n) + n) % n;
        PfVec due = pf_vec_polar(radius, (start / PF_TURN + (double)k / n) * 360);
        if (taken[k]++ || pf_distance(at, due) > PF_CLEAR_DISTANCE)
            return 0;
        anchored |= fmin(fabs(at.x), fabs(at.y)) < PF_CLEAR_DISTANCE;
    }
    return anchored && radius > PF_CLEAR_DISTANCE ? radius : 0;
}

static void compose(Callout *callout, const PfView *view)
{
    const GPtrArray *members = callout->members;
    GString *text = g_string_new(NULL);
    if (members->len > 1)
        g_string_printf(text, "%u× ", members->len);
    g_string_append(text, ((PfRound *)members->pdata[0])->text);
    callout->pitch_radius = view ? find_pitch_radius(view, members) : 0;
    if (view && callout->pitch_radius) {
        g_autofree char *figure = pf_subject_figure(view->subject, 2 * callout->pitch_radius);
        g_string_append_printf(text, "\nEQ SP ON Ø%s", figure);
    }
    callout->text = g_string_free(text, FALSE);
}

/* At the rightmost, and of those the highest, so that the leader passes over little. */
static void aim(Callout *callout, const PfView *view)
{
    const PfVec best = {1, -0.01};
    for (guint i = 0; i < callout->members->len; i++) {
        PfRound *round = callout->members->pdata[i];
        round->located = callout->pitch_radius > 0;
        if (!i || pf_vec_dot(pf_vec_sub(centre_of(view, round), callout->centre), best) > 0) {
            callout->centre = centre_of(view, round);
            callout->radius = round->radius;
        }
    }
}

GPtrArray *pf_callouts_new(const PfView *view, GArray *rounds, GPtrArray *others)
{
    GPtrArray *callouts = group(view, rounds);
    guint n_lines = 0, n_kept = 0;
    for (guint i = 0; i < callouts->len; i++) {
        Callout *callout = callouts->pdata[i];
        compose(callout, view);
        g_auto(GStrv) lines = g_strsplit(callout->text, "\n", -1);
        n_lines += g_strv_length(lines);
        if (view && n_lines <= MAX_LINES) {
            aim(callout, view);
            n_kept++;
        } else {
            g_ptr_array_add(others, g_strjoinv(", ", lines));
        }
    }
    g_ptr_array_set_size(callouts, n_kept);
    return callouts;
}

/* Finds the callout whose target is highest as seen from @elbow. All the other targets, and all
 * the later elbows, are then on one side of its leader. */
static guint find_highest(const GPtrArray *waiting, const PfView *view, PfVec elbow)
{
    guint best = 0;
    double least = INFINITY;
    for (guint i = 0; i < waiting->len; i++) {
        PfVec way = pf_vec_sub(pf_view_place(view, ((Callout *)waiting->pdata[i])->centre), elbow);
        if (way.y / -way.x < least - PF_CLEAR_ANGLE) {
            least = way.y / -way.x;
            best = i;
        }
    }
    return best;
}

/* Moves @elbow down if the leader would be level, since it could be taken for a centre line. */
static const Callout *take_next(GPtrArray *waiting, const PfView *view, PfVec *elbow)
{
    const Callout *callout = waiting->pdata[find_highest(waiting, view, *elbow)];
    double level = pf_view_place(view, callout->centre).y;
    if (fabs(elbow->y - level) < LEAST_RISE)
        elbow->y = level + LEAST_RISE;
    return g_ptr_array_steal_index(waiting, find_highest(waiting, view, *elbow));
}

static void draw_leader(const Callout *callout, const PfView *view, PfVec elbow, PfPlotter *plotter)
{
    PfVec centre = pf_view_place(view, callout->centre);
    PfVec way = pf_vec_unit(pf_vec_sub(centre, elbow));
    PfVec tip = pf_vec_along(centre, way, -callout->radius * view->scale);
    pf_plot_polyline(plotter, PF_LINE_THIN, (PfVec[]){pf_shift(elbow, SHOULDER, 0), elbow, tip}, 3);
    pf_plot_arrow(plotter, tip, way);
    if (callout->pitch_radius)
        pf_plot_arc(plotter, PF_LINE_CENTRE, pf_view_place(view, pf_vec_scale(view->size, 0.5)),
                    callout->pitch_radius * view->scale, 0, PF_TURN);
}

void pf_callouts_draw(const GPtrArray *callouts, const PfView *view, PfPlotter *plotter)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    PfBox targets = pf_box_empty();
    double height = 0, line = pf_plot_measure(plotter, "0", lettering).y;
    for (guint i = 0; i < callouts->len; i++) {
        const Callout *callout = callouts->pdata[i];
        g_ptr_array_add(waiting, (gpointer)callout);
        height += pf_plot_measure(plotter, callout->text, lettering).y + LABEL_GAP;
        targets = pf_box_add(targets, pf_vec_scale(callout->centre, view->scale));
    }
    /* The labels spread as their targets do, and start above them if there is room. */
    double spare = fmax(targets.max.y - targets.min.y - height, 0);
    double start = targets.min.y - LEADER_DROP - (spare ? 0 : height - line);
    if (start < 0)
        start =
            fmin(targets.min.y + LEADER_DROP, view->size.y * view->scale - height - spare + line);
    PfVec elbow =
        pf_shift(view->corner, view->size.x * view->scale + COLUMN_GAP, fmax(start, -line / 2));
    while (waiting->len) {
        const Callout *callout = take_next(waiting, view, &elbow);
        draw_leader(callout, view, elbow, plotter);
        PfVec at = pf_shift(elbow, SHOULDER + LABEL_GAP / 2, -line / 2);
        elbow.y += pf_plot_write(plotter, callout->text, at, lettering).y + LABEL_GAP +
                   spare / MAX(callouts->len - 1, 1);
    }
}
