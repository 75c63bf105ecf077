/* Numbers a feature's step and parameter names where the plan so far has them already. */
#include "engine/dataset/rename.h"

/* In these patterns, NAME stands for the name. */
typedef struct {
    const char *definition, *use;
} Kind;

static const Kind step_kind = {
    "^step (NAME)\\b",
    "(?<=^step |^  mirror |^  repeat )NAME\\b|(?<![\\w.{])NAME(?=\\.\\w)|^NAME$"};
/* In "wall wall" the first word is a label, and a step's line holds no parameter. */
static const Kind parameter_kind = {
    "^  (NAME) =", "^step .*(*SKIP)(*FAIL)|(?<![\\w.{])NAME(?![\\w.}])(?! NAME\\b)"};

static GRegex *compile(const char *pattern, const char *name)
{
    g_autoptr(GString) text = g_string_new(pattern);
    g_string_replace(text, "NAME", name, 0);
    return g_regex_new(text->str, G_REGEX_MULTILINE, 0, NULL);
}

static gboolean defines(const Kind *kind, const char *plan, const char *name)
{
    g_autoptr(GRegex) definition = compile(kind->definition, name);
    return g_regex_match(definition, plan, 0, NULL);
}

static void rename_in(const Kind *kind, char **text, const char *from, const char *to)
{
    g_autoptr(GRegex) use = compile(kind->use, from);
    g_autofree char *old = *text;
    *text = g_regex_replace_literal(use, old, -1, 0, to, 0, NULL);
}

static void rename_kind(const Kind *kind, const char *plan_so_far, char **steps, char **targets)
{
    g_autofree char *original = g_strdup(*steps);
    g_autoptr(GRegex) any = compile(kind->definition, "\\w+");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(any, original, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *fresh = NULL;
        if (!defines(kind, plan_so_far, name))
            continue;
        for (int n = 2; !fresh || defines(kind, plan_so_far, fresh) || defines(kind, *steps, fresh);
             n++) {
            g_free(fresh);
            fresh = g_strdup_printf("%s%s%d", name,
                                    g_ascii_isdigit(name[strlen(name) - 1]) ? "_" : "", n);
        }
        rename_in(kind, steps, name, fresh);
        for (char **target = targets; target && *target; target++)
            rename_in(kind, target, name, fresh);
    }
}

void pf_rename_clashes(const char *plan_so_far, char **steps, char **targets)
{
    rename_kind(&step_kind, plan_so_far, steps, targets);
    rename_kind(&parameter_kind, plan_so_far, steps, NULL);
}
