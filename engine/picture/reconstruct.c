/* Reads each picture, searches for the part that fits them, and says what is in doubt. */
#include "engine/picture/reconstruct.h"

#include "engine/picture/fit/complete.h"
#include "engine/picture/fit/doubts.h"
#include "engine/picture/fit/overlay.h"
#include "engine/picture/fit/search.h"

enum {
    READINGS = 160,
    BUILD_TRIES = 24
};

#define LEAST_FIT 0.33  /* below which the picture is of something else, such as print */
#define SIZE_ERROR 0.45 /* times a picture's blur */

typedef struct {
    PfView views[PF_MAX_PICTURES];
    PfEvidence *evidence[PF_MAX_PICTURES];
    int n_views;
} Views;

static void views_clear(Views *views)
{
    for (int i = 0; i < views->n_views; i++) {
        pf_evidence_free(views->evidence[i]);
        g_array_unref(views->views[i].readings);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Views, views_clear)

static void report(const PfReconstructOptions *options, const char *message, double fraction)
{
    if (options->progress)
        options->progress(message, fraction, options->user_data);
}

/* The likeliest rows, and then others that are drawn ever more freely. */
static GArray *write_readings(PfReader *reader, int count)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    GArray *readings = g_array_new(FALSE, TRUE, sizeof(PfRows));
    g_array_set_size(readings, count);
    for (int i = 0; i < count; i++)
        pf_reader_write(reader, rand, i ? 0.5 + 0.5 * i / count : 0,
                        &g_array_index(readings, PfRows, i));
    return readings;
}

static gboolean read_picture(Views *views, PfReader *reader, const char *path, int n_readings,
                             GError **error)
{
    g_autoptr(PfPhoto) photo = pf_photo_load(path, error);
    g_auto(PfCutout) cutout = {0};
    if (!photo)
        return FALSE;
    if (!pf_cutout_find(&cutout, reader, photo, error)) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    PfEvidence *evidence = views->evidence[views->n_views] = pf_evidence_new(&cutout);
    views->views[views->n_views++] = (PfView){evidence, write_readings(reader, n_readings)};
    return TRUE;
}

static PfReconstruction *build_guess(const Views *views, PfGuess *guess,
                                     const PfReconstructOptions *options, GError **error)
{
    g_auto(PfFitter) fitter = {0};
    pf_fitter_init(&fitter, views->evidence, views->n_views);
    int added = options->unfitted ? 0 : pf_fit_complete(&fitter, guess);
    pf_fit_score(&fitter, guess);
    double size_error = INFINITY;
    for (int view = 0; view < views->n_views; view++)
        size_error =
            MIN(size_error, SIZE_ERROR * views->evidence[view]->blur / guess->lenses[view].scale);
    g_autoptr(GPtrArray) doubts = pf_fit_doubts(&fitter, guess, added);
    if (options->size == 0)
        g_ptr_array_add(doubts,
                        g_strdup_printf("No size was given, so the longest side is taken as %g mm.",
                                        PF_UNKNOWN_SIZE));
    PfPart *part =
        pf_estimate_part(&guess->prisms, options->size > 0 ? options->size : PF_UNKNOWN_SIZE,
                         size_error, doubts, options->cancellable, error);
    if (!part)
        return NULL;
    PfReconstruction *result = g_new(PfReconstruction, 1);
    *result = (PfReconstruction){part, pf_fit_agreement(&fitter), pf_overlay_draw(&fitter)};
    return result;
}

static GArray *take_unfitted(Views *views)
{
    g_auto(PfFitter) fitter = {0};
    pf_fitter_init(&fitter, views->evidence, 1);
    PfGuess guess = {0};
    pf_rows_read(&g_array_index(views->views[0].readings, PfRows, 0), &guess.prisms, guess.lenses);
    pf_fit_frame(&fitter, &guess, 0);
    return g_array_append_val(g_array_new(FALSE, FALSE, sizeof(PfGuess)), guess);
}

PfReconstruction *pf_reconstruct(PfReader *reader, const char *const *paths,
                                 const PfReconstructOptions *options, GError **error)
{
    int n_paths = (int)g_strv_length((char **)paths);
    g_assert(n_paths > 0 && n_paths <= (options->unfitted ? 1 : PF_MAX_PICTURES));
    g_auto(Views) views = {0};
    for (int i = 0; i < n_paths; i++) {
        report(options, n_paths > 1 ? "Reading the pictures" : "Reading the picture",
               0.3 * i / n_paths);
        if (g_cancellable_set_error_if_cancelled(options->cancellable, error) ||
            !read_picture(&views, reader, paths[i], options->unfitted ? 1 : READINGS / n_paths,
                          error))
            return NULL;
    }
    report(options, "Fitting the part", -1);
    g_autoptr(GArray) guesses =
        options->unfitted ? take_unfitted(&views)
                          : pf_views_search(views.views, views.n_views, options->cancellable);
    report(options, "Building the part", 0.9);
    for (guint i = 0; i < MIN(guesses->len, BUILD_TRIES); i++) {
        if (g_cancellable_set_error_if_cancelled(options->cancellable, error))
            return NULL;
        g_autoptr(PfReconstruction) result =
            build_guess(&views, &g_array_index(guesses, PfGuess, i), options, NULL);
        if (result && (options->unfitted || result->fit >= LEAST_FIT))
            return g_steal_pointer(&result);
        if (result)
            break;
    }
    g_set_error_literal(
        error, PF_ERROR, PF_ERROR_MODEL,
        "no part was found that fits the pictures; try a clearer one that shows three sides");
    return NULL;
}

void pf_reconstruction_free(PfReconstruction *reconstruction)
{
    pf_part_unref(reconstruction->part);
    g_free(reconstruction->overlay);
    g_free(reconstruction);
}
