/* Reads recipe files. */
#include "engine/dataset/recipe.h"

#include "engine/dataset/style.h"
#include "engine/io/file.h"

#define MAX_FILE_BYTES (64 << 20)

static const char *const kinds[] = {"part",    "base", "feature", "voice", "vague",
                                    "decline", "edit", "role",    "thing", NULL};
static const char *const keywords[] = {
    "let",   "count",    "angle", "factor", "thread", "pitched", "unified", "assume",
    "pick",  "units",    "say",   "tell",   "noun",   "offer",   "on",      "keeps",
    "last",  "selected", "open",  "next",   "more",   "final",   "close",   "first",
    "match", "cue",      "is",    "as",     "less",   "main",    "gist",    NULL};

static void line_clear(gpointer data)
{
    PfRecipeLine *line = data;
    g_free(line->keyword);
    g_free(line->text);
}

static void recipe_free(gpointer data)
{
    PfRecipe *recipe = data;
    g_free(recipe->name);
    g_free(recipe->file);
    g_string_free(recipe->plan, TRUE);
    g_array_unref(recipe->lines);
    g_free(recipe);
}

void pf_library_free(PfLibrary *library)
{
    g_ptr_array_unref(library->recipes);
    g_hash_table_unref(library->phrases);
    g_free(library);
}

static PfRecipe *add_recipe(PfLibrary *library, const char *kind, const char *name,
                            const char *path)
{
    PfRecipe *recipe = g_new(PfRecipe, 1);
    *recipe = (PfRecipe){PF_RECIPE_PART,
                         g_strdup(name),
                         g_canonicalize_filename(path, NULL),
                         1,
                         g_string_new(NULL),
                         g_array_new(FALSE, FALSE, sizeof(PfRecipeLine))};
    while (!g_str_equal(kinds[recipe->kind], kind))
        recipe->kind++;
    g_array_set_clear_func(recipe->lines, line_clear);
    g_ptr_array_add(library->recipes, recipe);
    return recipe;
}

static gboolean read_line(PfLibrary *library, const char *path, const char *line, PfRecipe **recipe)
{
    g_autofree char *keyword = g_strndup(line, strcspn(line, " "));
    const char *text = line + strlen(keyword) + (line[strlen(keyword)] == ' ');
    const char *equals = strstr(text, " = ");
    if (g_str_equal(keyword, "phrase") && equals)
        return g_hash_table_insert(library->phrases, g_strndup(text, equals - text),
                                   g_strdup(equals + 3));
    if (g_strv_contains(kinds, keyword)) {
        *recipe = add_recipe(library, keyword, text, path);
    } else if (*recipe && (!*keyword || g_str_equal(keyword, "step"))) {
        g_string_append_printf((*recipe)->plan, "%s\n", line);
    } else if (*recipe && g_str_equal(keyword, "weight")) {
        (*recipe)->weight = g_ascii_strtod(text, NULL);
    } else if (*recipe && g_strv_contains(keywords, keyword)) {
        PfRecipeLine entry = {g_steal_pointer(&keyword), g_strdup(text)};
        g_array_append_val((*recipe)->lines, entry);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean read_file(PfLibrary *library, const char *path, GError **error)
{
    g_auto(GStrv) lines = pf_file_read_lines(path, MAX_FILE_BYTES, error);
    PfRecipe *recipe = NULL;
    for (int i = 0; lines && lines[i]; i++)
        if (*g_strchomp(lines[i]) && *lines[i] != '#' &&
            !read_line(library, path, lines[i], &recipe))
            return pf_fail(error, PF_ERROR_FILE,
                           "%s, line %d: not a line of a recipe, or a phrase defined twice", path,
                           i + 1);
    return lines != NULL;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static gboolean read_folder(PfLibrary *library, const char *folder, GError **error)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
    if (!dir)
        return FALSE;
    /* Sorted, so that a seed gives the same pairs on any file system. */
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_names);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (g_file_test(path, G_FILE_TEST_IS_DIR)
                ? !read_folder(library, path, error)
                : g_str_has_suffix(path, ".txt") && !read_file(library, path, error))
            return FALSE;
    }
    return TRUE;
}

PfLibrary *pf_library_load(const char *folder, GError **error)
{
    g_autoptr(PfLibrary) library = g_new(PfLibrary, 1);
    library->recipes = g_ptr_array_new_with_free_func(recipe_free);
    library->phrases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return read_folder(library, folder, error) ? g_steal_pointer(&library) : NULL;
}

const PfRecipe *pf_library_choose(const PfLibrary *library, GRand *rand, PfRecipeKind kind,
                                  PfRecipeFilter *filter, gconstpointer data)
{
    const PfRecipe *chosen = NULL;
    double total = 0;
    for (guint i = 0; i < library->recipes->len; i++) {
        const PfRecipe *recipe = library->recipes->pdata[i];
        if (recipe->kind != kind || (filter && !filter(recipe, data)))
            continue;
        double weight = recipe->weight;
        if (pf_recipe_is_whole(recipe))
            weight *= MAX(pf_recipe_count(recipe, "say"), 1);
        total += weight;
        if (weight == total || pf_chance(rand, weight / total))
            chosen = recipe;
    }
    return chosen;
}

gboolean pf_recipe_is_whole(const PfRecipe *recipe)
{
    return recipe->kind == PF_RECIPE_PART || recipe->kind == PF_RECIPE_VAGUE ||
           recipe->kind == PF_RECIPE_DECLINE;
}

gboolean pf_recipe_lists(const PfRecipe *recipe, const char *keyword, const char *word)
{
    const char *item = pf_recipe_line(recipe, keyword, 0);
    while (item && *item) {
        gsize length = strcspn(item, " ");
        if (length == strlen(word) && strncmp(item, word, length) == 0)
            return TRUE;
        item += length + (item[length] == ' ');
    }
    return FALSE;
}

guint pf_recipe_count(const PfRecipe *recipe, const char *keyword)
{
    guint count = 0;
    for (guint i = 0; i < recipe->lines->len; i++)
        count += g_str_equal(g_array_index(recipe->lines, PfRecipeLine, i).keyword, keyword);
    return count;
}

const char *pf_recipe_line(const PfRecipe *recipe, const char *keyword, guint n)
{
    for (guint i = 0; i < recipe->lines->len; i++) {
        const PfRecipeLine *line = &g_array_index(recipe->lines, PfRecipeLine, i);
        if (g_str_equal(line->keyword, keyword) && n-- == 0)
            return line->text;
    }
    return NULL;
}

const char *pf_recipe_any_line(const PfRecipe *recipe, const char *keyword, GRand *rand)
{
    guint count = pf_recipe_count(recipe, keyword);
    return count ? pf_recipe_line(recipe, keyword, g_rand_int_range(rand, 0, count)) : NULL;
}
