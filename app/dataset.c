/* planform dataset: writes training pairs or pictures, or checks recipes. */
#include "engine/dataset/dataset.h"
#include "app/commands.h"
#include "engine/io/file.h"
#include "engine/picture/photo.h"
#include "engine/picture/studio/album.h"

#include <malloc.h>
#include <stdio.h>

#define CHECK_TRIES 8
#define KEPT_HEAP (32 << 20) /* bytes */
#define MAX_FAILURES_IN_A_ROW 1000

static void show(const PfPair *pair)
{
    PfMeasures m = {0};
    if (!pair->part) {
        printf("%s\n    %s", pair->prompt, pair->steps);
        return;
    }
    pf_part_measure(pair->part, &m, NULL, NULL);
    printf("%s: %s\n    %.5g x %.5g x %.5g mm, %.6g mm³\n", pair->source, pair->prompt, m.size[0],
           m.size[1], m.size[2], m.volume);
}

/* A recipe passes if half of its tries build, and each wording of a part does. */
static gboolean check_recipe(const PfLibrary *library, const PfRecipe *recipe, GRand *rand,
                             gboolean shown)
{
    guint n_wordings = pf_recipe_is_whole(recipe) ? MAX(pf_recipe_count(recipe, "say"), 1) : 1;
    guint tries = MAX(CHECK_TRIES, 3 * n_wordings), built = 0, n_worded = 0;
    g_autofree gboolean *worded = g_new0(gboolean, n_wordings);
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (guint i = 0; i < tries; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PfPair) pair = pf_pair_try(library, recipe, i % n_wordings, rand, &error);
        if (!pair) {
            if (!strstr(reasons->str, error->message))
                g_string_append_printf(reasons, "    wording %u: %s\n", i % n_wordings + 1,
                                       error->message);
            continue;
        }
        if (shown && !worded[i % n_wordings])
            show(pair);
        built++;
        n_worded += !worded[i % n_wordings];
        worded[i % n_wordings] = TRUE;
    }
    gboolean passed = 2 * built >= tries && n_worded == n_wordings;
    if (!passed)
        printf("FAILS %s: built %u of %u\n%s", recipe->name, built, tries, reasons->str);
    return passed;
}

static PfStatus check(const PfLibrary *library, char **files, GRand *rand, gboolean shown)
{
    guint checked = 0, failed = 0;
    for (char **file = files; *file; file++) {
        g_autofree char *path = g_canonicalize_filename(*file, NULL);
        for (guint i = 0; i < library->recipes->len; i++) {
            const PfRecipe *recipe = library->recipes->pdata[i];
            if ((!recipe->plan->len && !pf_recipe_is_whole(recipe)) ||
                recipe->kind == PF_RECIPE_EDIT || !g_str_equal(recipe->file, path))
                continue;
            checked++;
            failed += !check_recipe(library, recipe, rand, shown);
        }
    }
    if (!checked)
        return pf_cli_usage("those files hold no recipe from the recipe folder");
    printf("%u recipes checked, %u fail\n", checked, failed);
    return failed ? PF_STATUS_FAILED : PF_STATUS_OK;
}

static void append_row(GString *lines, const PfPair *pair)
{
    g_autoptr(cJSON) row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "prompt", pair->prompt);
    cJSON_AddStringToObject(row, "plan", pair->steps);
    cJSON_AddStringToObject(row, "source", pair->source);
    cJSON *turns = pair->follow_ups->len ? cJSON_AddArrayToObject(row, "follow_ups") : NULL;
    for (guint i = 0; i < pair->follow_ups->len; i++) {
        const PfFollowUp *follow_up = &g_array_index(pair->follow_ups, PfFollowUp, i);
        cJSON *turn = cJSON_CreateObject();
        cJSON_AddStringToObject(turn, "prompt", follow_up->prompt);
        cJSON_AddStringToObject(turn, "reply", follow_up->reply);
        cJSON_AddItemToArray(turns, turn);
    }
    pf_cli_append_json(lines, row);
}

/* With no @library, every pair is from a design. */
static gboolean write_pairs(const PfLibrary *library, int count, GRand *rand, const char *path,
                            GError **error)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (int made = 0, failures = 0; made < count;) {
        GError **last = failures == MAX_FAILURES_IN_A_ROW ? error : NULL;
        g_autoptr(PfPair) pair =
            library ? pf_pair_draw(library, rand, last) : pf_pair_from_design(rand, last);
        if (!pair && failures++ == MAX_FAILURES_IN_A_ROW)
            return FALSE;
        if (!pair)
            continue;
        failures = 0;
        append_row(lines, pair);
        g_autofree char *message = g_strdup_printf("%d of %d pairs", ++made, count);
        pf_cli_progress(message, (double)made / count, NULL);
    }
    return pf_file_write(path, lines->str, lines->len, error);
}

static PfStatus write_pictures(const PfAlbumOptions *album, const char *designs, int count)
{
    if (album->side && (album->side < PF_ENCODER_SIDE || album->side > PF_PHOTO_SIDE))
        return pf_cli_usage("--side takes %d to %d pixels", PF_ENCODER_SIDE, PF_PHOTO_SIDE);
    /* Or each picture's buffers go back to the system, and are faulted in again for the next. */
    mallopt(M_MMAP_THRESHOLD, KEPT_HEAP);
    mallopt(M_TRIM_THRESHOLD, KEPT_HEAP);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) skipped = g_ptr_array_new_with_free_func(g_free);
    gboolean written = designs ? pf_album_import(album, designs, skipped, &error)
                               : pf_album_invent(album, count, &error);
    pf_cli_progress_end();
    for (guint i = 0; i < skipped->len; i++)
        fprintf(stderr, "skipped %s\n", (char *)skipped->pdata[i]);
    return written ? PF_STATUS_OK : pf_cli_fail(error);
}

PfStatus pf_command_dataset(char **arguments)
{
    int count = 1000, seed = 1, side = 0;
    gboolean checking = FALSE, shown = FALSE, designs = FALSE, pictures = FALSE;
    g_autofree char *out_dir = NULL;
    g_autofree char *from = NULL;
    g_autofree char *output = NULL;
    g_autofree char *folder = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the pairs here", "PAIRS.jsonl"},
        {"count", 0, 0, G_OPTION_ARG_INT, &count, "How many pairs or parts (1000)", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "The same seed gives the same data (1)", "N"},
        {"recipes", 0, 0, G_OPTION_ARG_FILENAME, &folder, "Use this folder's recipes", "DIR"},
        {"designs", 0, 0, G_OPTION_ARG_NONE, &designs, "Only described random designs"},
        {"check", 0, 0, G_OPTION_ARG_NONE, &checking,
         "Report recipes in each FILE that seldom build"},
        {"show", 0, 0, G_OPTION_ARG_NONE, &shown, "With --check, print samples"},
        {"pictures", 0, 0, G_OPTION_ARG_NONE, &pictures, "Draw pictures of random parts"},
        {"out-dir", 0, 0, G_OPTION_ARG_FILENAME, &out_dir, "Write the pictures here", "DIR"},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &from, "Draw this folder's DeepCAD designs", "DIR"},
        {"side", 0, 0, G_OPTION_ARG_INT, &side, "Draw whole pictures, with STEP files", "PIXELS"},
        {NULL},
    };
    g_auto(GStrv) files = pf_cli_parse(arguments, "dataset [FILE...]",
                                       "Makes training pairs from recipes, or pictures.", entries);
    if (!files)
        return PF_STATUS_USAGE;
    if (pictures || out_dir || from || side) {
        if (!pictures || !out_dir || count < 1 || output || *files || checking || designs || folder)
            return pf_cli_usage("pictures take --pictures, --out-dir DIR and a count from 1, and "
                                "no option for pairs");
        return write_pictures(&(PfAlbumOptions){out_dir, seed, side, pf_cli_progress}, from, count);
    }
    if (checking ? !*files : !output || *files || count < 1)
        return pf_cli_usage("dataset takes -o PAIRS.jsonl and a count from 1, or --check FILE...");

    g_autoptr(GError) error = NULL;
    g_autofree char *ours = pf_resource_path("dataset");
    g_autoptr(PfLibrary) library = pf_library_load(folder ? folder : ours, &error);
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    if (!library)
        return pf_cli_fail(error);
    if (checking)
        return check(library, files, rand, shown);
    return write_pairs(designs ? NULL : library, count, rand, output, &error) ? PF_STATUS_OK
                                                                              : pf_cli_fail(error);
}
