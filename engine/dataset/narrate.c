/* Puts an assembly into words. */
#include "engine/dataset/narrate.h"

#include "engine/dataset/refer.h"

char *pf_narrate_wording(const PfPiece *piece, const char *wording, GError **error)
{
    if (!wording) {
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "%s has no wording", piece->recipe->name);
        return NULL;
    }
    g_autofree char *text = pf_expand_wording(piece->scope, wording, error);
    return text && pf_scope_check_mentions(piece->scope, error) ? g_steal_pointer(&text) : NULL;
}

/* "a hole, a pocket and rounded corners": the features by name alone. */
static void offer_gist(PfAssembly *assembly, PfScope *scope)
{
    g_autoptr(GPtrArray) gists = g_ptr_array_new();
    for (guint i = 1; i < assembly->pieces->len; i++) {
        const char *gist =
            pf_refer_gist(assembly->draft.library, pf_assembly_piece(assembly, i)->steps);
        if (gist && !g_ptr_array_find(gists, gist, NULL))
            g_ptr_array_add(gists, (gpointer)gist);
    }
    g_autoptr(GString) list = g_string_new(gists->len ? " with " : "");
    for (guint i = 0; i < gists->len; i++)
        g_string_append_printf(list, "%s%s",
                               !i                   ? ""
                               : i + 1 < gists->len ? ", "
                                                    : " and ",
                               (const char *)gists->pdata[i]);
    pf_scope_set_text(scope, "gist", "", list->str);
}

char *pf_narrate_piece(PfAssembly *assembly, guint index, const char *frame, GError **error)
{
    GRand *rand = assembly->draft.rand;
    const PfPiece *piece = pf_assembly_piece(assembly, index),
                  *base = pf_assembly_piece(assembly, 0);
    gboolean tells = strstr(frame, "{tell}") != NULL;
    const char *wording = tells ? pf_recipe_any_line(piece->recipe, "tell", rand) : NULL;
    const char *verb = tells && !wording ? (index ? "@add " : "@create ") : "";
    g_autofree char *phrase = pf_narrate_wording(
        piece, wording ? wording : pf_recipe_any_line(piece->recipe, "say", rand), error);
    if (!phrase)
        return NULL;
    g_autofree char *told = g_strconcat(verb, phrase, NULL);
    g_autofree char *number = g_strdup_printf("%u", index + 1);
    const char *noun = pf_recipe_line(base->recipe, "noun", 0);
    g_autofree char *named = pf_expand_wording(base->scope, noun ? noun : "part", NULL);
    const char *bare = phrase + (g_str_has_prefix(phrase, "a ")    ? 2
                                 : g_str_has_prefix(phrase, "an ") ? 3
                                                                   : 0);

    g_autoptr(PfScope) scope = pf_scope_new(&assembly->draft);
    pf_scope_set_text(scope, "say", "", phrase);
    pf_scope_set_text(scope, "bare", "", bare);
    pf_scope_set_text(scope, "tell", "", told);
    pf_scope_set_text(scope, "number", "", number);
    pf_scope_set_text(scope, "noun", "", named ? named : "part");
    if (strstr(frame, "{gist}"))
        offer_gist(assembly, scope);
    return pf_expand_wording(scope, frame, error);
}

/* Appends @text, which it takes, unless that is NULL. */
static gboolean append(GString *prompt, char *text)
{
    g_autofree char *owned = text;
    if (text)
        g_string_append(prompt, text);
    return text != NULL;
}

static gboolean speak(PfAssembly *assembly, const PfRecipe *voice, guint first, GString *prompt,
                      GError **error)
{
    GRand *rand = assembly->draft.rand;
    guint n = assembly->pieces->len;
    for (guint i = first; i < n; i++) {
        const char *role = i == 0 ? "open" : i == 1 ? "next" : i + 1 == n ? "final" : "more";
        const char *frame = voice ? pf_recipe_any_line(voice, role, rand) : "{say}. ";
        if (!frame)
            frame = pf_recipe_any_line(voice, i ? "next" : "open", rand);
        if (!append(prompt, pf_narrate_piece(assembly, i, frame ? frame : "", error)))
            return FALSE;
    }
    const char *close = voice ? pf_recipe_any_line(voice, "close", rand) : NULL;
    g_autoptr(PfScope) scope = pf_scope_new(&assembly->draft);
    return append(prompt, pf_expand_wording(scope, close ? close : "", error));
}

/* A voice with no opening carries on from a part's own wording. */
static gboolean opens(const PfRecipe *voice, gconstpointer wanted)
{
    return (pf_recipe_count(voice, "open") > 0) == GPOINTER_TO_INT(wanted);
}

static gboolean is_named(const PfRecipe *voice, gconstpointer name)
{
    return g_str_equal(voice->name, name);
}

char *pf_narrate(PfAssembly *assembly, GError **error)
{
    const PfDraft *draft = &assembly->draft;
    const PfRecipe *voice =
        pf_library_choose(draft->library, draft->rand, PF_RECIPE_VOICE, opens, GINT_TO_POINTER(1));
    const char *first = voice ? pf_recipe_line(voice, "first", 0) : NULL;
    const PfRecipe *summary =
        first ? pf_library_choose(draft->library, draft->rand, PF_RECIPE_VOICE, is_named, first)
              : NULL;
    g_autoptr(GString) prompt = g_string_new(NULL);
    if ((summary && !speak(assembly, summary, 0, prompt, error)) ||
        !speak(assembly, voice, 0, prompt, error))
        return NULL;
    return g_strdup(prompt->str);
}

char *pf_narrate_part(PfAssembly *assembly, const char *wording, GError **error)
{
    const PfDraft *draft = &assembly->draft;
    g_autoptr(GString) prompt = g_string_new(NULL);
    if (!append(prompt, pf_narrate_wording(pf_assembly_piece(assembly, 0), wording, error)))
        return NULL;
    if (assembly->pieces->len > 1 &&
        !speak(assembly,
               pf_library_choose(draft->library, draft->rand, PF_RECIPE_VOICE, opens, NULL), 1,
               prompt, error))
        return NULL;
    return g_strdup(prompt->str);
}

char *pf_narrate_around(PfDraft *draft, const char *name, const char *request, GError **error)
{
    const char *phrase = g_hash_table_lookup(draft->library->phrases, name);
    if (!phrase)
        return g_strdup(request);
    /* The request goes in afterwards, or its own brackets would be read as choices. */
    g_autoptr(PfScope) scope = pf_scope_new(draft);
    pf_scope_set_text(scope, "request", "", "\f");
    g_autofree char *frame = pf_expand_wording(scope, phrase, error);
    if (!frame)
        return NULL;
    GString *text = g_string_new(frame);
    g_string_replace(text, "\f", request, 1);
    return g_string_free(text, FALSE);
}
