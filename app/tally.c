/* Sums scores into the papers' figures. Elements are pooled over the cases, as the papers do. */
#include "app/tally.h"

#define MOST_WRONG_FACES 5

/* By PfScoreKind. */
static const char *const names[] = {"vertex", "edge",     "line", "circle", "arc", "face",
                                    "plane",  "cylinder", "line", "circle", "arc", "extrusion"};

typedef struct {
    int cases, right, ok, ok_wrong, failed, compared;
    double seconds, iou, principal_iou;
    int repairable[MOST_WRONG_FACES + 1];
    PfScoreCount counts[PF_SCORE_KINDS];
    GArray *chamfers; /* double, for each part that was compared */
} Tally;

static Tally *tally_new(void)
{
    Tally *tally = g_new0(Tally, 1);
    tally->chamfers = g_array_new(FALSE, FALSE, sizeof(double));
    return tally;
}

static void tally_free(Tally *tally)
{
    g_array_unref(tally->chamfers);
    g_free(tally);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

static guint wrong_faces(const PfScores *scores)
{
    const PfScoreCount *faces = &scores->counts[PF_SCORE_FACE];
    return faces->total[PF_SCORE_TRUTH] - faces->matched[PF_SCORE_TRUTH];
}

static void count(Tally *tally, const PfCase *item)
{
    PfStatus status = item->report.status;
    tally->cases++;
    tally->right += item->right;
    tally->ok += status == PF_STATUS_OK;
    tally->ok_wrong += status == PF_STATUS_OK && !item->right;
    tally->failed += status == PF_STATUS_FAILED;
    tally->seconds += item->report.seconds;
    if (!item->compared)
        return;
    const PfScores *scores = &item->comparison.scores;
    tally->compared++;
    for (int i = 0; i < 2 * PF_SCORE_KINDS; i++) {
        tally->counts[i / 2].total[i % 2] += scores->counts[i / 2].total[i % 2];
        tally->counts[i / 2].matched[i % 2] += scores->counts[i / 2].matched[i % 2];
    }
    if (!scores->valid)
        return;
    for (guint allowed = wrong_faces(scores); allowed <= MOST_WRONG_FACES; allowed++)
        tally->repairable[allowed]++;
    tally->iou += scores->iou;
    tally->principal_iou += scores->principal_iou;
    g_array_append_val(tally->chamfers, scores->chamfer);
}

static void add_ratio(cJSON *json, const char *name, double part, double whole)
{
    cJSON_AddItemToObject(json, name,
                          whole ? cJSON_CreateNumber(part / whole) : cJSON_CreateNull());
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void add_shape_figures(cJSON *json, const Tally *tally)
{
    g_array_sort(tally->chamfers, compare_numbers);
    const double *chamfers = (const double *)tally->chamfers->data;
    guint n = tally->chamfers->len;
    double sum = 0;
    for (guint i = 0; i < n; i++)
        sum += chamfers[i];
    add_ratio(json, "chamfer", sum, n);
    add_ratio(json, "median_chamfer", n ? chamfers[n / 2] + chamfers[(n - 1) / 2] : 0, n ? 2 : 0);
    add_ratio(json, "iou", tally->iou, n);
    if (tally->principal_iou > 0)
        add_ratio(json, "principal_iou", tally->principal_iou, n);
}

static cJSON *add_metrics(cJSON *parent, const Tally *tally)
{
    cJSON *json = cJSON_AddObjectToObject(parent, "metrics");
    cJSON *sides[2];
    sides[PF_SCORE_TRUTH] = cJSON_AddObjectToObject(json, "accuracy");
    sides[PF_SCORE_PART] = cJSON_AddObjectToObject(json, "precision");
    cJSON *rmr = cJSON_AddObjectToObject(json, "rmr"), *f1 = cJSON_AddObjectToObject(json, "f1");
    for (int kind = 0; kind < PF_SCORE_KINDS; kind++) {
        const guint *total = tally->counts[kind].total, *matched = tally->counts[kind].matched;
        for (int side = 0; side < 2 && kind < PF_SCORE_SKETCH_LINE; side++)
            add_ratio(sides[side], names[kind], 100.0 * matched[side], total[side]);
        if (kind >= PF_SCORE_SKETCH_LINE)
            add_ratio(f1, names[kind], 100.0 * (matched[0] + matched[1]), total[0] + total[1]);
    }
    for (int allowed = 0; allowed <= MOST_WRONG_FACES; allowed++)
        add_ratio(rmr, (char[]){'0' + allowed, '\0'}, 100.0 * tally->repairable[allowed],
                  tally->compared);
    add_shape_figures(json, tally);
    add_ratio(json, "invalid", 100.0 * tally->failed, tally->cases);
    return json;
}

static void add_pose(cJSON *json, const PfFrame *pose)
{
    /* Adding zero turns a negative zero into a plain one. */
    cJSON *rotation = cJSON_AddArrayToObject(json, "rotation");
    cJSON *translation = cJSON_AddArrayToObject(json, "translation");
    for (int i = 0; i < 3; i++) {
        PfVec axis = pf_vec_axis(i);
        const int row[] = {pf_vec_dot(pose->x, axis), pf_vec_dot(pose->y, axis),
                           pf_vec_dot(pose->z, axis)};
        cJSON_AddItemToArray(rotation, cJSON_CreateIntArray(row, 3));
        cJSON_AddItemToArray(translation, cJSON_CreateNumber(pf_vec_dot(pose->origin, axis) + 0.0));
    }
}

void pf_tally_add_case(cJSON *json, const PfCase *item)
{
    cJSON_AddBoolToObject(json, "right", item->right);
    if (!item->compared)
        return;
    const PfScores *scores = &item->comparison.scores;
    g_autoptr(Tally) tally = tally_new();
    count(tally, item);
    cJSON *metrics = add_metrics(json, tally);
    cJSON_DeleteItemFromObject(metrics, "median_chamfer");
    cJSON_AddNumberToObject(metrics, "tolerance", scores->tolerance);
    cJSON_AddNumberToObject(metrics, "wrong_faces", wrong_faces(scores));
    add_pose(metrics, &scores->pose);
    cJSON *counts = cJSON_AddObjectToObject(metrics, "counts");
    for (int kind = 0; kind < PF_SCORE_SKETCH_LINE; kind++) {
        const PfScoreCount *found = &scores->counts[kind];
        cJSON *one = cJSON_AddObjectToObject(counts, names[kind]);
        cJSON_AddNumberToObject(one, "truth", found->total[PF_SCORE_TRUTH]);
        cJSON_AddNumberToObject(one, "truth_matched", found->matched[PF_SCORE_TRUTH]);
        cJSON_AddNumberToObject(one, "part", found->total[PF_SCORE_PART]);
        cJSON_AddNumberToObject(one, "part_matched", found->matched[PF_SCORE_PART]);
    }
}

static void count_in(GTree *tallies, const char *name, const PfCase *item)
{
    Tally *tally = g_tree_lookup(tallies, name);
    if (!tally)
        g_tree_insert(tallies, g_strdup(name), tally = tally_new());
    count(tally, item);
}

static int compare_names(gconstpointer a, gconstpointer b, gpointer unused)
{
    return strcmp(a, b);
}

static gboolean add_suite(gpointer name, gpointer value, gpointer suites)
{
    const Tally *tally = value;
    cJSON *suite = cJSON_AddObjectToObject(suites, name);
    cJSON_AddNumberToObject(suite, "cases", tally->cases);
    cJSON_AddNumberToObject(suite, "right", tally->right);
    cJSON_AddNumberToObject(suite, "ok", tally->ok);
    cJSON_AddNumberToObject(suite, "ok_wrong", tally->ok_wrong);
    cJSON_AddNumberToObject(suite, "failed", tally->failed);
    cJSON_AddNumberToObject(suite, "mean_seconds", tally->seconds / tally->cases);
    cJSON_AddNumberToObject(suite, "compared", tally->compared);
    add_metrics(suite, tally);
    return FALSE;
}

cJSON *pf_tally_suites(const GArray *cases)
{
    g_autoptr(GTree) tallies =
        g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)tally_free);
    for (guint i = 0; i < cases->len; i++) {
        const PfCase *item = pf_case_at(cases, i);
        const char *suite = pf_case_text(item, "suite");
        double level = pf_case_number(item, "level");
        count_in(tallies, "all", item);
        if (suite && !g_str_equal(suite, "all"))
            count_in(tallies, suite, item);
        if (suite && level > 0) {
            g_autofree char *name = g_strdup_printf("%s level %g", suite, level);
            count_in(tallies, name, item);
        }
    }
    cJSON *suites = cJSON_CreateObject();
    g_tree_foreach(tallies, add_suite, suites);
    return suites;
}
