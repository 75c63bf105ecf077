/* The normal equations that bring each piece of edge onto its marks, across its own direction. */
#include "engine/picture/fit/solve.h"

#include "engine/picture/fit/cholesky.h"

enum {
    AZIMUTH,
    ELEVATION,
    ROLL,
    PERSPECTIVE,
    ZOOM,
    SHIFT_X,
    SHIFT_Y,
    LENS_UNKNOWNS
};

#define DAMPING 3.0 /* pixels of edge that hold each size where it is */
#define LOCKED 1e12
#define LEAST_SIZE 1e-3
#define MOST_PERSPECTIVE 0.7

typedef struct {
    int n;
    double *matrix; /* [n][n] */
    double *vector;
} System;

typedef struct {
    int n;
    int unknowns[LENS_UNKNOWNS + 2 * PF_SURFACE_SLOTS];
    double rates[LENS_UNKNOWNS + 2 * PF_SURFACE_SLOTS];
} Slope;

typedef struct {
    double weight, pull; /* the sum of the weights, and of each times its distance */
} Pull;

/* How far @piece moves to its left in the picture as each unknown grows. */
static Slope slope_of(const PfWirePiece *piece, const PfLens *lens, const PfFrame *frame,
                      const PfSizes *sizes, int lens_first)
{
    PfVec p = piece->point, level = {cos(lens->azimuth), sin(lens->azimuth)};
    double nx = piece->dy, ny = -piece->dx, height = pf_vec_dot(p, frame->z);
    double near = 1 / (1 - lens->perspective * height);
    double out = nx * (piece->x - lens->x) + ny * (piece->y - lens->y);
    PfVec g = pf_vec_along(pf_vec_scale(frame->x, nx), frame->y, -ny);
    g = pf_vec_along(pf_vec_scale(g, lens->scale * near), frame->z, out * lens->perspective * near);
    PfVec moment = pf_vec_cross(p, g);
    Slope slope = {LENS_UNKNOWNS,
                   .rates = {-moment.z, pf_vec_dot(moment, level), -pf_vec_dot(moment, frame->z),
                             out * height * near, out, nx, ny}};
    for (int i = 0; i < LENS_UNKNOWNS; i++)
        slope.unknowns[i] = lens_first + i;
    for (int side = 0; side < 2; side++) {
        const PfPatch *patch = &piece->sides[side];
        for (int i = 0; i < patch->n_slots; i++) {
            slope.unknowns[slope.n] = sizes->of_slot[patch->slots[i]];
            slope.rates[slope.n] = patch->rates[i] * pf_vec_dot(g, piece->shifts[side]);
            slope.n += slope.unknowns[slope.n] >= 0;
        }
    }
    return slope;
}

static void add_pull(Pull *pull, const PfWirePiece *piece, const PfMark *mark, double weight,
                     double square, double reach)
{
    double trust = reach * reach / (square + reach * reach);
    weight *= trust * trust;
    pull->weight += weight;
    pull->pull += weight * (piece->dy * (mark->x - piece->x) - piece->dx * (mark->y - piece->y));
}

static void add_view(System *system, const PfMatch *match, const PfLens *lens, const PfSizes *sizes,
                     int lens_first, double reach)
{
    const PfWirePiece *pieces = (const PfWirePiece *)match->pieces->data;
    const PfMark *marks = (const PfMark *)match->evidence->marks->data;
    g_autofree Pull *pulls = g_new0(Pull, match->pieces->len);
    for (guint i = 0; i < match->of_marks->len; i++) {
        PfNearest near = g_array_index(match->of_marks, PfNearest, i);
        if (near.index >= 0)
            add_pull(&pulls[near.index], &pieces[near.index], &marks[i],
                     marks[i].length * marks[i].weight * (pieces[near.index].faint ? 0.1 : 1),
                     near.square, reach);
    }
    PfFrame frame = pf_lens_frame(lens);
    for (guint i = 0; i < match->pieces->len; i++) {
        PfNearest near = g_array_index(match->of_pieces, PfNearest, i);
        if (near.index >= 0)
            add_pull(&pulls[i], &pieces[i], &marks[near.index],
                     pieces[i].length * pf_match_piece_weight(match, &pieces[i]), near.square,
                     reach);
        Slope slope = slope_of(&pieces[i], lens, &frame, sizes, lens_first);
        for (int a = 0; a < slope.n; a++) {
            system->vector[slope.unknowns[a]] += slope.rates[a] * pulls[i].pull;
            double *row = system->matrix + slope.unknowns[a] * system->n;
            for (int b = 0; b < slope.n; b++)
                row[slope.unknowns[b]] += slope.rates[a] * slope.rates[b] * pulls[i].weight;
        }
    }
}

/* A camera is nearly level, and a CAD program's exactly so. */
static void hold_lens(System *system, int first, const PfLens *lens, gboolean plain)
{
    double square = lens->scale * lens->scale;
    double turning = pf_lens_is_isometric(lens) ? LOCKED : DAMPING * square;
    double holds[LENS_UNKNOWNS] = {turning,
                                   turning,
                                   plain ? LOCKED : 10 * DAMPING * square,
                                   plain && lens->perspective == 0 ? LOCKED : turning / 5,
                                   0.1 * square,
                                   0.1,
                                   0.1};
    for (int i = 0; i < LENS_UNKNOWNS; i++)
        system->matrix[(first + i) * (system->n + 1)] += holds[i];
    system->vector[first + ROLL] -= 0.3 * holds[ROLL] * remainder(lens->roll, G_PI);
}

static void move_lens(PfLens *lens, const double *step, gboolean plain)
{
    if (!pf_lens_is_isometric(lens)) {
        lens->azimuth += step[AZIMUTH];
        lens->elevation += step[ELEVATION];
        lens->roll += plain ? 0 : step[ROLL];
        if (!plain || lens->perspective > 0)
            lens->perspective = CLAMP(lens->perspective + step[PERSPECTIVE], 0, MOST_PERSPECTIVE);
    }
    lens->scale *= exp(CLAMP(step[ZOOM], -0.3, 0.3));
    lens->x += step[SHIFT_X];
    lens->y += step[SHIFT_Y];
}

static void move_sizes(PfSizes *sizes, const double *step, PfPrisms *prisms)
{
    for (int i = 0; i < sizes->n_sizes; i++) {
        PfSize *size = &sizes->sizes[i];
        double value = size->value + CLAMP(step[i], -0.5, 0.5);
        size->value = size->lane == PF_LANE_RADIUS  ? MAX(value, size->value / 2)
                      : size->lane == PF_LANE_SWEEP ? CLAMP(value, -6.1, 6.1)
                                                    : value;
    }
    for (int p = 0; p < prisms->n_prisms; p++) {
        double *from = &sizes->sizes[sizes->of_slot[pf_level_slot(p, FALSE)]].value;
        double *to = &sizes->sizes[sizes->of_slot[pf_level_slot(p, TRUE)]].value;
        double lack = MAX(0, LEAST_SIZE - (*to - *from));
        *from -= lack / 2;
        *to += lack / 2;
    }
    pf_sizes_apply(sizes, prisms);
}

gboolean pf_solve(PfFitter *fitter, PfGuess *guess, PfSizes *sizes, double reach)
{
    int n = sizes->n_sizes + LENS_UNKNOWNS * fitter->n_views;
    g_autofree double *memory = g_new0(double, (n + 1) * n);
    System system = {n, memory + n, memory};
    double square = guess->lenses[0].scale * guess->lenses[0].scale;
    for (int i = 0; i < sizes->n_sizes; i++)
        system.matrix[i * (n + 1)] =
            DAMPING * square * (sizes->sizes[i].lane == PF_LANE_SWEEP ? 1e-4 : 1);
    for (int view = 0, first = sizes->n_sizes; view < fitter->n_views;
         view++, first += LENS_UNKNOWNS) {
        const PfMatch *match = &fitter->matches[view];
        add_view(&system, match, &guess->lenses[view], sizes, first, reach);
        hold_lens(&system, first, &guess->lenses[view], match->evidence->cutout.plain);
    }
    fitter->work += 1e-4 * n * n * n;
    if (!pf_cholesky_solve(system.matrix, system.vector, n))
        return FALSE;
    for (int view = 0; view < fitter->n_views; view++)
        move_lens(&guess->lenses[view], system.vector + sizes->n_sizes + view * LENS_UNKNOWNS,
                  fitter->matches[view].evidence->cutout.plain);
    move_sizes(sizes, system.vector, &guess->prisms);
    return TRUE;
}
