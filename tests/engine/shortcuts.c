/* The kernel's direct operations give what plain OpenCASCADE does, on generated plans. */
#include "engine/dataset/dataset.h"
#include "tests/engine/compare.h"

/* Run with -m thorough for this many times more. PF_CASE=NUMBER runs one that failed, in this
 * process. */
#define THOROUGH_FACTOR 20

static PfLibrary *library;

/* At least these parts of the cases must be compared, and be built without OpenCASCADE. */
static void run_cases(void (*work)(GRand *, Tally *), int n, double compared, double unaided)
{
    const char *one = g_getenv("PF_CASE");
    if (one) {
        g_autoptr(GRand) rand = g_rand_new_with_seed(g_ascii_strtoull(one, NULL, 10));
        work(rand, &(Tally){0});
        return;
    }
    g_autoptr(GRand) rand = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 1);
    n *= g_test_thorough() ? THOROUGH_FACTOR : 1;
    Tally tally = {0};
    for (int i = 0; i < n; i++)
        run_apart(work, rand, &tally);
    g_test_message(
        "%d built, %d of them also by OpenCASCADE, and %d without it; %d wrong, %d astray",
        tally.n_built, tally.n_compared, tally.n_unaided, tally.n_wrong, tally.n_astray);
    /* Where faces graze each other, its answer can turn on where a seam is. */
    g_assert_cmpint(tally.n_astray, <=, n / 100);
    g_assert_cmpint(tally.n_compared, >, compared * n);
    g_assert_cmpint(tally.n_unaided, >, unaided * n);
}

static void try_recipe(GRand *rand, Tally *tally)
{
    g_autoptr(PfPair) pair = pf_pair_draw(library, rand, NULL);
    g_autofree char *text =
        pair && pair->part ? g_strconcat(PF_PLAN_HEADER, pair->steps, NULL) : NULL;
    if (text)
        compare_ways(text, text, tally);
}

static void test_recipes(void)
{
    g_autoptr(PfLibrary) loaded = library =
        pf_library_load(PF_SOURCE_DIR "/resources/dataset", NULL);
    run_cases(try_recipe, 300, 0.9, 0.8);
}

/* Replaces each {a|b} by one choice, # by a size, + by a smaller one and @ by a position. All are
 * whole numbers, so that faces coincide and touch far more often than in real parts. */
static void fill_in(GString *plan, const char *form, GRand *rand)
{
    for (const char *at = form; *at; at++) {
        if (*at == '{') {
            g_autofree char *list = g_strndup(at + 1, strcspn(at, "}") - 1);
            g_auto(GStrv) choices = g_strsplit(list, "|", -1);
            fill_in(plan, choices[g_rand_int_range(rand, 0, g_strv_length(choices))], rand);
            at = strchr(at, '}');
        } else if (*at == '#') {
            g_string_append_printf(plan, "%d", 2 * g_rand_int_range(rand, 1, 7));
        } else if (*at == '+') {
            g_string_append_printf(plan, "%d", g_rand_int_range(rand, 1, 4));
        } else if (*at == '@') {
            g_string_append_printf(plan, "%d", g_rand_int_range(rand, -4, 5));
        } else {
            g_string_append_c(plan, *at);
        }
    }
}

#define SHAPE                                                                                \
    "{rectangle # #|rectangle # #|circle #|circle #|slot centres # #|rectangle # # rounded " \
    "+|polygon 6n flats #|semicircle #|triangle # #|circle # wall 1}"
#define PLANE "sketch {XY|XY|XY|XZ|YZ|part.top|a.right} at @ @ @; "
#define MODE " {join|join|cut|cut|cut|intersect}"
#define EDGES                                                                                \
    "{part|a}.{edges|side_edges|top_edges|top_edges.front|bottom_edges|edges.concave|edges." \
    "convex|edges.x}"

static void try_coincidences(GRand *rand, Tally *tally)
{
    static const char *const steps[] = {
        PLANE SHAPE "; extrude {#|+|symmetric #|through}" MODE,
        PLANE SHAPE "; extrude {#|+|symmetric #|through}" MODE,
        PLANE SHAPE " {row 3n +|mirrored x|pair y #}; {minus |}" SHAPE " at @ @; extrude #" MODE,
        "sketch {XY|part.top} at 0 0 @; {sphere #|cone # # +|dome #|torus # +}" MODE,
        "sketch XZ; {rectangle + +|circle +|triangle + +} at # @; revolve y {|90d|180d|270d}" MODE,
        "sketch part.top; hole + {through|#} {|counterbore # 1|countersink # 90d} {|at @ @|pair x "
        "#}",
        "{mirror a XY|mirror a YZ|repeat a 4n around z|repeat a 2n along x #}",
        "{fillet|chamfer} {+|1|0.5} " EDGES,
        "sketch part.top; " SHAPE "; extrude + taper {5d|-10d|30d} {join|cut}",
        "shell {1|0.5} {|outward} {open part.top|open part.top part.bottom|}",
    };
    g_autoptr(GString) plan = g_string_new(NULL);
    fill_in(plan, "sketch XY; " SHAPE "; extrude # new", rand);
    for (int n = g_rand_int_range(rand, 1, 5); n > 0; n--) {
        gsize before = plan->len;
        fill_in(g_string_append(plan, " | "), steps[g_rand_int_range(rand, 0, G_N_ELEMENTS(steps))],
                rand);
        g_autoptr(GError) error = NULL;
        g_autoptr(PfBuild) so_far = try_build(plan->str, &error);
        if (n > 1 && (!so_far || *pf_build_doubts(so_far)))
            g_string_truncate(plan, before);
    }
    g_autofree char *text = expand_plan(plan->str);
    g_autoptr(PfPlan) parsed = pf_plan_parse(text, -1, NULL);
    if (parsed)
        compare_ways(text, plan->str, tally);
}

static void test_coincidences(void)
{
    run_cases(try_coincidences, 400, 0.4, 0.25);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shortcuts/recipes", test_recipes);
    g_test_add_func("/shortcuts/coincidences", test_coincidences);
    return g_test_run();
}
