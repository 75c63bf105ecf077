/* Names of faces and edges, such as "plate.top" and "plate.top_edges.front". */
#include "engine/plan/reference.h"

#include "engine/plan/command.h"

enum {
    FACE = 1,
    EDGES = 2,
    FILTER = 4,
};

static const struct {
    const char *word;
    PfPick pick;
    int uses;
} words[] = {
    {"left", PF_PICK_LEFT, FACE | FILTER},
    {"right", PF_PICK_RIGHT, FACE | FILTER},
    {"front", PF_PICK_FRONT, FACE | FILTER},
    {"back", PF_PICK_BACK, FACE | FILTER},
    {"bottom", PF_PICK_BOTTOM, FACE | FILTER},
    {"top", PF_PICK_TOP, FACE | FILTER},
    {"start", PF_PICK_START, FACE},
    {"end", PF_PICK_END, FACE},
    {"floor", PF_PICK_END, FACE},
    {"edges", PF_PICK_ALL, EDGES},
    {"side_edges", PF_PICK_SIDE, EDGES},
    {"left_edges", PF_PICK_LEFT, EDGES},
    {"right_edges", PF_PICK_RIGHT, EDGES},
    {"front_edges", PF_PICK_FRONT, EDGES},
    {"back_edges", PF_PICK_BACK, EDGES},
    {"bottom_edges", PF_PICK_BOTTOM, EDGES},
    {"top_edges", PF_PICK_TOP, EDGES},
    {"start_edges", PF_PICK_START, EDGES},
    {"end_edges", PF_PICK_END, EDGES},
    {"x", PF_PICK_X, FILTER},
    {"y", PF_PICK_Y, FILTER},
    {"z", PF_PICK_Z, FILTER},
    {"outer", PF_PICK_OUTER, FILTER},
    {"inner", PF_PICK_INNER, FILTER},
    {"convex", PF_PICK_CONVEX, FILTER},
    {"concave", PF_PICK_CONCAVE, FILTER},
};

static gboolean matches(const char *name, const char *word, gboolean partial)
{
    return partial ? g_str_has_prefix(name, word) : g_str_equal(name, word);
}

static gboolean read_step(const PfPlan *plan, PfReferenceKind kind, const char *word,
                          gboolean partial, PfReference *reference)
{
    /* The last step is the one being read. */
    for (guint i = 0; i + 1 < plan->steps->len; i++) {
        const PfStep *step = plan->steps->pdata[i];
        if (matches(step->name, word, partial) &&
            (kind == PF_REFERENCE_STEP || pf_step_operation(step)->has_faces)) {
            reference->source = step;
            reference->step = step->index;
            return TRUE;
        }
    }
    reference->step = PF_WHOLE_PART;
    return plan->steps->len > 1 && matches("part", word, partial);
}

static int use_at(PfReferenceKind kind, int place)
{
    return place ? FILTER : kind == PF_REFERENCE_FACE ? FACE : EDGES;
}

static const char *find_word(PfPick pick, int use)
{
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        if (words[i].pick == pick && (words[i].uses & use))
            return words[i].word;
    return NULL;
}

gboolean pf_pick_fits(PfPick pick, PfReferenceKind kind, int place)
{
    return (!place || kind == PF_REFERENCE_EDGES) && find_word(pick, use_at(kind, place));
}

char *pf_reference_spell(const PfReference *reference, PfReferenceKind kind)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < reference->n_picks; i++)
        g_string_append_printf(text, "%s%s", i ? "." : "",
                               find_word(reference->picks[i], use_at(kind, i)));
    return g_string_free(text, FALSE);
}

static gboolean read_pick(int use, const char *word, gboolean partial, PfReference *reference)
{
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if ((words[i].uses & use) && matches(words[i].word, word, partial)) {
            reference->picks[reference->n_picks++] = words[i].pick;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean pf_reference_read(const PfPlan *plan, PfReferenceKind kind, const char *word,
                           gboolean partial, PfReference *reference)
{
    static const guint most[] = {1, 2, 2 + PF_MAX_FILTERS};
    *reference = (PfReference){0};
    if (!*word)
        return partial && read_step(plan, kind, word, TRUE, reference);

    g_auto(GStrv) parts = g_strsplit(word, ".", -1);
    guint n_parts = g_strv_length(parts);
    if (n_parts > most[kind] || (!partial && n_parts < MIN(most[kind], 2)) ||
        !read_step(plan, kind, parts[0], partial && n_parts == 1, reference))
        return FALSE;
    for (guint i = 1; i < n_parts; i++)
        if (!read_pick(use_at(kind, (int)i - 1), parts[i], partial && i + 1 == n_parts, reference))
            return FALSE;
    return TRUE;
}

gboolean pf_reference_read_after(const PfPlan *plan, PfReferenceKind kind, const char *word,
                                 PfReference *reference)
{
    PfPlan longer = *plan;
    g_autoptr(GPtrArray) steps = longer.steps = g_ptr_array_new();
    g_ptr_array_extend(steps, plan->steps, NULL, NULL);
    g_ptr_array_add(steps, NULL);
    return pf_reference_read(&longer, kind, word, FALSE, reference);
}
