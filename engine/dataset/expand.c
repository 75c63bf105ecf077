/* Fills in a recipe's plan and wordings: slots, choices, shuffled lists and phrases. */
#include "engine/dataset/scope.h"

#include "engine/plan/number.h"

#define MAX_DEPTH 32

typedef struct {
    PfScope *scope;
    gboolean wording;
    GString *out;
    int depth;
    GError **error;
} Expansion;

static gboolean expand(Expansion *expansion, const char *text);

/* Splits the group that opens at *@at on its own bars, and moves past it. */
static GPtrArray *split_group(const char **at)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    const char *start = *at + 1;
    int depth = 0;
    for (const char *c = start; *c; c++) {
        gboolean closes = *c == ']' || *c == '>';
        if (depth == 0 && (closes || *c == '|')) {
            g_ptr_array_add(items, g_strndup(start, c - start));
            start = c + 1;
        }
        depth += (*c == '[' || *c == '<') - closes;
        if (depth < 0) {
            *at = start;
            return g_steal_pointer(&items);
        }
    }
    return NULL;
}

static gboolean expand_group(Expansion *expansion, const char **at)
{
    GRand *rand = pf_scope_draft(expansion->scope)->rand;
    gboolean is_list = **at == '<';
    g_autoptr(GPtrArray) items = split_group(at);
    if (!items)
        return pf_fail(expansion->error, PF_ERROR_FILE, "a bracket is not closed");
    const char *conjunction =
        items->len > 2 ? PF_ANY(rand, const char *, " and ", ", and ", ", and ", ", ")
                       : PF_ANY(rand, const char *, " and ", " and ", " and ", " and ", ", ");
    while (items->len) {
        g_autofree char *item =
            g_ptr_array_steal_index(items, g_rand_int_range(rand, 0, items->len));
        if (!expand(expansion, item))
            return FALSE;
        if (!is_list)
            break;
        g_string_append(expansion->out, items->len > 1 ? ", " : items->len ? conjunction : "");
    }
    return TRUE;
}

static gboolean expand_slot(Expansion *expansion, const char **at)
{
    gsize length = strcspn(*at + 1, "#}");
    g_autofree char *name = g_strndup(*at + 1, length);
    gboolean bare = (*at)[1 + length] == '#';
    g_autofree char *value = expansion->wording ? pf_scope_in_wording(expansion->scope, name, bare)
                                                : pf_scope_in_plan(expansion->scope, name);
    *at += 1 + length + bare;
    if (!value || **at != '}')
        return pf_fail(expansion->error, PF_ERROR_FILE, "there is no slot {%s}", name);
    (*at)++;
    return expand(expansion, value);
}

static gboolean expand_phrase(Expansion *expansion, const char **at)
{
    g_autofree char *name = g_strndup(*at + 1, pf_name_length(*at + 1));
    const char *phrase =
        g_hash_table_lookup(pf_scope_draft(expansion->scope)->library->phrases, name);
    *at += 1 + strlen(name);
    return phrase ? expand(expansion, phrase)
                  : pf_fail(expansion->error, PF_ERROR_FILE, "there is no phrase @%s", name);
}

static gboolean expand(Expansion *expansion, const char *text)
{
    if (++expansion->depth > MAX_DEPTH)
        return pf_fail(expansion->error, PF_ERROR_FILE, "phrases are nested more than %d deep",
                       MAX_DEPTH);
    gboolean ok = TRUE;
    while (ok && *text) {
        if (*text == '{') {
            ok = expand_slot(expansion, &text);
        } else if (expansion->wording && (*text == '[' || *text == '<')) {
            ok = expand_group(expansion, &text);
        } else if (expansion->wording && *text == '@' && pf_name_length(text + 1)) {
            ok = expand_phrase(expansion, &text);
        } else {
            gboolean breaks = g_str_has_prefix(text, "\\n");
            g_string_append_c(expansion->out, breaks ? '\n' : *text);
            text += 1 + breaks;
        }
    }
    expansion->depth--;
    return ok;
}

static char *expand_whole(PfScope *scope, gboolean wording, const char *text, GError **error)
{
    Expansion expansion = {scope, wording, g_string_new(NULL), 0, error};
    gboolean ok = expand(&expansion, text);
    return g_string_free(expansion.out, !ok);
}

char *pf_expand_plan(PfScope *scope, const char *text, GError **error)
{
    g_autofree char *marked = expand_whole(scope, FALSE, text, error);
    if (!marked)
        return NULL;
    GString *plan = g_string_new(NULL);
    gboolean assumed = FALSE;
    for (const char *c = marked; *c; c++) {
        if (*c == '\n' && assumed)
            g_string_append(plan, " assumed");
        assumed = *c == PF_ASSUMED_MARK || (assumed && *c != '\n');
        if (*c != PF_ASSUMED_MARK)
            g_string_append_c(plan, *c);
    }
    return g_string_free(plan, FALSE);
}

char *pf_expand_wording(PfScope *scope, const char *text, GError **error)
{
    return expand_whole(scope, TRUE, text, error);
}
