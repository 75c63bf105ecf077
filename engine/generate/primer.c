/* Finds the recipes whose wordings are nearest to a request, by TF-IDF, to show as examples. */
#include "engine/generate/primer.h"

#include "engine/dataset/dataset.h"
#include "engine/io/file.h"
#include "engine/nn/chat.h"

#include <math.h>

#define MAX_REFERENCE_BYTES 65536
#define N_EXAMPLES 5
#define MAX_TRIES 50
#define STEM_LETTERS 5

typedef struct {
    const PfRecipe *recipe;
    guint number;
    GHashTable *stems;
} Wording;

struct PfPrimer {
    char *reference;
    PfLibrary *library;
    GArray *wordings;
    GHashTable *counts; /* a stem, to how many wordings have it */
};

/* Returns the set of the beginnings of the words in @text, as GQuarks. Slots are no words. */
static GHashTable *list_stems(const char *text)
{
    GHashTable *stems = g_hash_table_new(NULL, NULL);
    for (const char *at = text; *at;) {
        gsize length = strspn(at, G_CSET_a_2_z G_CSET_A_2_Z);
        g_autofree char *stem = length > 1 ? g_ascii_strdown(at, MIN(length, STEM_LETTERS)) : NULL;
        if (stem)
            g_hash_table_add(stems, GUINT_TO_POINTER(g_quark_from_string(stem)));
        at += *at == '{' ? strcspn(at, "}") : MAX(length, 1);
    }
    return stems;
}

static void wording_clear(gpointer wording)
{
    g_hash_table_unref(((Wording *)wording)->stems);
}

static void count_stem(gpointer stem, gpointer unused, gpointer counts)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, stem));
    g_hash_table_insert(counts, stem, GUINT_TO_POINTER(count + 1));
}

PfPrimer *pf_primer_new(GError **error)
{
    g_autofree char *path = pf_resource_path("model/reference.txt");
    g_autofree char *recipes = pf_resource_path("dataset");
    g_autofree char *reference = pf_file_read(path, MAX_REFERENCE_BYTES, NULL, error);
    PfLibrary *library = reference ? pf_library_load(recipes, error) : NULL;
    if (!library)
        return NULL;
    PfPrimer *primer = g_new(PfPrimer, 1);
    *primer = (PfPrimer){g_steal_pointer(&reference), library,
                         g_array_new(FALSE, FALSE, sizeof(Wording)), g_hash_table_new(NULL, NULL)};
    g_array_set_clear_func(primer->wordings, wording_clear);
    for (guint i = 0; i < library->recipes->len; i++) {
        const PfRecipe *recipe = library->recipes->pdata[i];
        for (guint n = 0; recipe->kind == PF_RECIPE_PART && n < pf_recipe_count(recipe, "say");
             n++) {
            Wording wording = {recipe, n, list_stems(pf_recipe_line(recipe, "say", n))};
            g_hash_table_foreach(wording.stems, count_stem, primer->counts);
            g_array_append_val(primer->wordings, wording);
        }
    }
    return primer;
}

void pf_primer_free(PfPrimer *primer)
{
    g_array_unref(primer->wordings);
    g_hash_table_unref(primer->counts);
    pf_library_free(primer->library);
    g_free(primer->reference);
    g_free(primer);
}

static double likeness(const PfPrimer *primer, const Wording *wording, GHashTable *stems)
{
    double shared = 0, total = 1;
    GHashTableIter iter;
    gpointer stem;
    g_hash_table_iter_init(&iter, wording->stems);
    while (g_hash_table_iter_next(&iter, &stem, NULL)) {
        double rarity = log((double)primer->wordings->len /
                            GPOINTER_TO_UINT(g_hash_table_lookup(primer->counts, stem)));
        total += rarity * rarity;
        shared += g_hash_table_contains(stems, stem) * rarity * rarity;
    }
    return shared / sqrt(total);
}

/* Returns PfPairs from different recipes, the nearest first. */
static GPtrArray *find_examples(const PfPrimer *primer, const char *prompt)
{
    const Wording *wordings = (const Wording *)primer->wordings->data;
    guint n = primer->wordings->len;
    g_autoptr(GHashTable) stems = list_stems(prompt);
    g_autofree double *scores = g_new0(double, n + 1);
    for (guint i = 0; i < n; i++)
        scores[i] = likeness(primer, &wordings[i], stems);
    GPtrArray *examples = g_ptr_array_new_with_free_func((GDestroyNotify)pf_pair_free);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int tries = 0; n && examples->len < N_EXAMPLES && tries < MAX_TRIES; tries++) {
        guint best = 0;
        for (guint i = 0; i < n; i++)
            best = scores[i] > scores[best] ? i : best;
        PfPair *pair =
            pf_pair_try(primer->library, wordings[best].recipe, wordings[best].number, rand, NULL);
        for (guint i = 0; i < n; i++)
            scores[i] = wordings[i].recipe == wordings[best].recipe && pair ? -1 : scores[i];
        if (pair)
            g_ptr_array_add(examples, pair);
    }
    return examples;
}

GArray *pf_primer_encode(const PfPrimer *primer, const PfTokenizer *tokenizer, const char *prompt,
                         const PfPlan *from, GError **error)
{
    g_autoptr(GPtrArray) examples = find_examples(primer, prompt);
    PfTurn turns[2 * N_EXAMPLES + 2] = {{PF_SPEAKER_SYSTEM, primer->reference}};
    int n = 1;
    for (guint i = examples->len; i-- > 0;) {
        const PfPair *pair = examples->pdata[i];
        turns[n++] = (PfTurn){PF_SPEAKER_USER, pair->prompt};
        turns[n++] = (PfTurn){PF_SPEAKER_ASSISTANT, pair->steps};
    }
    g_autofree char *request =
        from ? g_strdup_printf("Change this plan.\n\n%s\n%s", from->text, prompt)
             : g_strdup(prompt);
    turns[n++] = (PfTurn){PF_SPEAKER_USER, request};
    return pf_chat_encode(tokenizer, turns, n, error);
}
