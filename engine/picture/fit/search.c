/* Fits every reading, adds extrusions of the largest faces, and improves the best few by changes.
 */
#include "engine/picture/fit/search.h"

#include "engine/picture/fit/changes.h"

enum {
    SHARED_READINGS = 32, /* that are fitted to every picture */
    TRACED_FACES = 8,
    FINALISTS = 6,
    TRIES_A_ROUND = 14,
    FAILURES_A_FACE = 2
};

#define NEARLY_ISOMETRIC 0.09 /* radians, and the same for the perspective */
#define FIRST_REACH 24.0      /* pixels */
#define CHANGE_REACH 8.0
#define FINALIST_WORK 1.2e6
#define LEAST_GAIN 1.0
#define RANK_COST                                                                  \
    0.05 /* settles what the pictures cannot, such as hidden depths, by likelihood \
          */

typedef struct Search Search;
typedef void Job(const Search *search, PfFitter *fitter, PfGuess *guess);

struct Search {
    const PfView *views;
    PfEvidence *evidence[PF_MAX_PICTURES];
    int n_views;
    GCancellable *cancellable;
    PfSeenFaces seen;
    Job *job;
};

static void run_job(gpointer guess, gpointer data)
{
    const Search *search = data;
    g_auto(PfFitter) fitter = {0};
    pf_fitter_init(&fitter, search->evidence, search->n_views);
    if (!g_cancellable_is_cancelled(search->cancellable))
        search->job(search, &fitter, guess);
}

static void run_all(Search *search, Job *job, GArray *guesses, guint first, guint end)
{
    search->job = job;
    GThreadPool *pool = g_thread_pool_new(run_job, search, g_get_num_processors(), FALSE, NULL);
    for (guint i = first; i < end; i++)
        g_thread_pool_push(pool, &g_array_index(guesses, PfGuess, i), NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}

static int by_cost(gconstpointer a, gconstpointer b)
{
    return pf_order(((const PfGuess *)a)->cost, ((const PfGuess *)b)->cost);
}

static void read_view(const PfView *view, guint index, PfPrisms *prisms, PfLens *lens)
{
    pf_rows_read(&g_array_index(view->readings, PfRows, index), prisms, lens);
    if (!view->evidence->cutout.plain || lens->perspective > NEARLY_ISOMETRIC)
        return;
    lens->perspective = 0;
    if (hypot(lens->azimuth - G_PI_4, lens->elevation - PF_ISOMETRIC_ELEVATION) < NEARLY_ISOMETRIC)
        *lens = (PfLens){G_PI_4, PF_ISOMETRIC_ELEVATION, .scale = 1};
}

/* A picture tells its camera only to within quarter turns, and whether the part was turned over. */
static PfLens find_camera(const Search *search, int view, const PfPrisms *prisms)
{
    g_auto(PfFitter) alone = {0};
    pf_fitter_init(&alone, &search->evidence[view], 1);
    PfGuess guess, best = {.cost = INFINITY};
    PfLens read;
    read_view(&search->views[view], 0, &guess.prisms, &read);
    best.lenses[0] = read;
    for (int pose = 0; pose < 8; pose++) {
        guess = (PfGuess){*prisms, {read}};
        guess.lenses[0].azimuth = (pose < 4 ? read.azimuth : -read.azimuth) + pose * G_PI_2;
        if (pose >= 4) {
            guess.lenses[0].elevation = -read.elevation;
            guess.lenses[0].roll = G_PI;
        }
        pf_fit_frame(&alone, &guess, 0);
        PfGuess fitted = guess;
        pf_fit_refine(&alone, &fitted, FIRST_REACH, 4);
        /* A part that is nearly symmetric was more likely turned than turned over. */
        guess.cost = pf_fit_glance(&alone, &guess) + fitted.cost * (pose < 4 ? 1 : 1.3);
        if (guess.cost < best.cost)
            best = guess;
    }
    return best.lenses[0];
}

/* Only the lens of the picture that @guess was read in has a scale so far. */
static void fit_reading(const Search *search, PfFitter *fitter, PfGuess *guess)
{
    for (int view = 0; view < search->n_views; view++) {
        if (guess->lenses[view].scale == 0)
            continue;
        g_auto(PfFitter) alone = {0};
        pf_fitter_init(&alone, &search->evidence[view], 1);
        PfGuess own = {guess->prisms, {guess->lenses[view]}};
        pf_fit_frame(&alone, &own, 0);
        pf_fit_refine(&alone, &own, FIRST_REACH, 12);
        guess->prisms = own.prisms;
        guess->lenses[view] = own.lenses[0];
        guess->cost = own.cost;
    }
}

/* Keeps the best few readings of each picture. */
static void keep_best_of_each(const Search *search, GArray *guesses)
{
    int kept[PF_MAX_PICTURES] = {0};
    for (guint i = 0; i < guesses->len;) {
        int view = 0;
        while (g_array_index(guesses, PfGuess, i).lenses[view].scale == 0)
            view++;
        if (kept[view]++ < SHARED_READINGS / search->n_views)
            i++;
        else
            g_array_remove_index(guesses, i);
    }
}

static void fit_other_views(const Search *search, PfFitter *fitter, PfGuess *guess)
{
    for (int view = 0; view < search->n_views; view++)
        if (guess->lenses[view].scale == 0)
            guess->lenses[view] = find_camera(search, view, &guess->prisms);
    pf_fit_refine(fitter, guess, FIRST_REACH, 10);
}

static void fit_traced(const Search *search, PfFitter *fitter, PfGuess *guess)
{
    pf_fit_refine(fitter, guess, CHANGE_REACH, 5);
}

static void add_readings(const Search *search, GArray *guesses)
{
    for (guint i = 0; TRUE; i++) {
        guint before = guesses->len;
        for (int view = 0; view < search->n_views; view++) {
            PfGuess guess = {.cost = INFINITY};
            if (i >= search->views[view].readings->len)
                continue;
            read_view(&search->views[view], i, &guess.prisms, &guess.lenses[view]);
            g_array_append_val(guesses, guess);
        }
        if (guesses->len == before)
            return;
    }
}

/* Each starts with its face where @best has its nearest side, so that other lenses still suit it.
 */
static void add_traced(const Search *search, PfGuess best, GArray *guesses)
{
    PfBox box = pf_prisms_bounds(&best.prisms);
    for (guint i = 0, taken = 0; i < search->seen.faces->len && taken < TRACED_FACES; i++) {
        const PfSeenFace *face = &g_array_index(search->seen.faces, PfSeenFace, i);
        int axis = face->tracing.axis;
        double level = face->front * pf_box_far(box, pf_vec_scale(pf_vec_axis(axis), face->front));
        taken += face->contour->area > 0;
        for (int k = 0; face->contour->area > 0 && k < 2 * face->n_echoes[0]; k++) {
            PfGuess guess = best;
            double far =
                level - face->front * face->echoes[0][k / 2] / best.lenses[face->view].scale;
            guess.prisms.n_prisms = guess.prisms.n_strokes = 0;
            guess.cost = INFINITY;
            pf_prisms_add(&guess.prisms, axis, MIN(level, far), MAX(level, far), FALSE);
            if (pf_seen_face_draw(&search->seen, face, level, k % 2, &guess) &&
                (k % 2 == 0 || guess.prisms.n_strokes > face->tracing.n_strokes))
                g_array_append_val(guesses, guess);
        }
    }
}

/* Tries the most promising changes in turn, and keeps each that helps. Returns whether any did. */
static gboolean improve_once(const Search *search, PfFitter *fitter, PfGuess *guess)
{
    g_autoptr(GArray) changes = pf_changes_list(fitter, &search->seen, guess);
    g_autofree guint8 *tried = g_new0(guint8, search->seen.faces->len + 1);
    double before = guess->cost;
    for (guint i = 0, failures = 0; i < changes->len && failures < TRIES_A_ROUND; i++) {
        const PfChange *change = &g_array_index(changes, PfChange, i);
        guint8 *own = change->face
                          ? &tried[change->face - &g_array_index(search->seen.faces, PfSeenFace, 0)]
                          : NULL;
        PfGuess changed = *guess;
        if ((own && ++*own > FAILURES_A_FACE) || !pf_change_apply(change, &search->seen, &changed))
            continue;
        pf_fit_refine(fitter, &changed, CHANGE_REACH, 5);
        if (changed.cost < guess->cost - LEAST_GAIN)
            *guess = changed;
        else
            failures++;
        if (fitter->work > FINALIST_WORK * 1.2)
            break;
    }
    return guess->cost < before;
}

static void improve(const Search *search, PfFitter *fitter, PfGuess *guess)
{
    while (isfinite(guess->cost) && fitter->work < FINALIST_WORK &&
           !g_cancellable_is_cancelled(search->cancellable) && improve_once(search, fitter, guess))
        ;
}

/* Puts copies of the best guesses that differ at the end, and returns where they begin. */
static guint add_finalists(GArray *guesses)
{
    guint first = guesses->len;
    for (guint i = 0; i < first && guesses->len < first + FINALISTS; i++) {
        PfGuess guess = g_array_index(guesses, PfGuess, i);
        gboolean differs = TRUE;
        for (guint k = first; k < guesses->len; k++) {
            const PfGuess *other = &g_array_index(guesses, PfGuess, k);
            differs &= guess.prisms.n_strokes != other->prisms.n_strokes ||
                       guess.prisms.prisms[0].axis != other->prisms.prisms[0].axis ||
                       guess.cost > 1.15 * other->cost;
        }
        if (differs)
            g_array_append_val(guesses, guess);
    }
    return first;
}

GArray *pf_views_search(const PfView *views, int n_views, GCancellable *cancellable)
{
    Search search = {views, .n_views = n_views, cancellable};
    for (int view = 0; view < n_views; view++)
        search.evidence[view] = views[view].evidence;
    GArray *guesses = g_array_new(FALSE, FALSE, sizeof(PfGuess));
    add_readings(&search, guesses);
    guint n_read = guesses->len;
    run_all(&search, fit_reading, guesses, 0, n_read);
    for (guint i = 0; i < n_read; i++)
        g_array_index(guesses, PfGuess, i).cost += RANK_COST * i;
    g_array_sort(guesses, by_cost);
    if (n_views > 1) {
        keep_best_of_each(&search, guesses);
        n_read = guesses->len;
        run_all(&search, fit_other_views, guesses, 0, n_read);
        g_array_sort(guesses, by_cost);
    }
    if (g_cancellable_is_cancelled(cancellable))
        return guesses;
    pf_seen_faces_find(&search.seen, search.evidence, n_views,
                       g_array_index(guesses, PfGuess, 0).lenses);
    add_traced(&search, g_array_index(guesses, PfGuess, 0), guesses);
    run_all(&search, fit_traced, guesses, n_read, guesses->len);
    g_array_sort(guesses, by_cost);
    guint first = add_finalists(guesses);
    run_all(&search, improve, guesses, first, guesses->len);
    g_array_sort(guesses, by_cost);
    pf_seen_faces_clear(&search.seen);
    return guesses;
}
