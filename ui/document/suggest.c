/* Tries every keyword and name against the parser's own automaton. */
#include "ui/document/suggest.h"

#include "engine/generate/alphabet.h"
#include "engine/plan/parser.h"
#include "engine/plan/syntax.h"

typedef struct {
    const PfPlan *plan;
    const char *line, *stem; /* the line ends in the stem */
    GHashTable *words;
} Suggester;

gsize pf_suggest_stem(const char *text)
{
    const char *end = text + strlen(text), *start = end;
    while (start > text && (g_ascii_isalnum(start[-1]) || strchr("_.", start[-1])))
        start--;
    return end - start;
}

static void try_word(const Suggester *suggester, const char *word)
{
    if (!g_str_has_prefix(word, suggester->stem))
        return;
    g_autofree char *line = g_strconcat(suggester->line, word + strlen(suggester->stem), NULL);
    PfSlot slot;
    if (strchr(line, '=') ? pf_plan_parameter(suggester->plan, word) != NULL
                          : pf_syntax_takes(suggester->plan, line, &slot))
        g_hash_table_add(suggester->words, g_strdup(word));
}

/* Filters are offered one at a time, after what has been typed. */
static void try_references(const Suggester *suggester, const char *step)
{
    const char *dot = strrchr(suggester->stem, '.');
    g_autofree char *before =
        dot ? g_strndup(suggester->stem, dot - suggester->stem) : g_strdup(step);
    gboolean filters = strchr(before, '.') != NULL;
    try_word(suggester, step);
    for (PfReferenceKind kind = PF_REFERENCE_FACE; kind <= PF_REFERENCE_EDGES; kind++) {
        for (PfPick pick = 0; pick < PF_N_PICKS; pick++) {
            if (!pf_pick_fits(pick, kind, filters))
                continue;
            PfReference reference = {.picks = {filters ? PF_PICK_ALL : pick, pick},
                                     .n_picks = 1 + filters};
            g_autofree char *picks = pf_reference_spell(&reference, kind);
            g_autofree char *word =
                g_strconcat(before, ".", filters ? strchr(picks, '.') + 1 : picks, NULL);
            try_word(suggester, word);
        }
    }
}

static void try_all(const Suggester *suggester)
{
    g_auto(GStrv) labels = pf_labels_new();
    for (char **label = labels + PF_FIRST_WORD; *label; label++)
        try_word(suggester, *label + g_str_has_prefix(*label, PF_COMMAND_MARK));
    try_references(suggester, "part");
    for (guint i = 0; i < suggester->plan->steps->len; i++) {
        const PfStep *step = suggester->plan->steps->pdata[i];
        try_references(suggester, step->name);
        for (guint j = 0; j < step->parameters->len; j++)
            try_word(suggester, ((PfParameter *)step->parameters->pdata[j])->name);
    }
}

GStrv pf_suggest(const char *text)
{
    const char *newline = strrchr(text, '\n'), *line = newline ? newline + 1 : text;
    g_autoptr(PfPlan) plan = pf_plan_parse_unfinished(text, line - text, NULL);
    g_autoptr(GHashTable) words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (plan && plan->steps->len)
        try_all(&(Suggester){plan, line, line + strlen(line) - pf_suggest_stem(line), words});
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(words), (GCompareFunc)strcmp);
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    for (GList *link = sorted; link; link = link->next)
        g_strv_builder_add(list, link->data);
    return g_strv_builder_end(list);
}
