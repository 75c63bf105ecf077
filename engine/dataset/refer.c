/* The words in which someone would pick out a step or a parameter of a plan. */
#include "engine/dataset/refer.h"

#include "engine/plan/command.h"

static gboolean finds(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static const PfRecipe *look_up(const PfLibrary *library, PfRecipeKind kind, const char *key)
{
    for (guint i = 0; i < library->recipes->len; i++) {
        const PfRecipe *recipe = library->recipes->pdata[i];
        if (recipe->kind != kind)
            continue;
        const char *match = pf_recipe_line(recipe, "match", 0);
        g_autofree char *pattern = g_strdup_printf("^(%s)$", match ? match : recipe->name);
        if (finds(pattern, key))
            return recipe;
    }
    return NULL;
}

/* Recipes of one family could be mistaken for each other, like a radius and a diameter. */
static gboolean related(const PfRecipe *a, const PfRecipe *b)
{
    const char *family = a ? pf_recipe_line(a, "on", 0) : NULL;
    return a && b &&
           ((a == b && !pf_recipe_count(a, "keeps")) ||
            (family && g_strcmp0(family, pf_recipe_line(b, "on", 0)) == 0));
}

/* "hole_diameter2" gives "hole diameter". */
static char *in_words(const char *name)
{
    GString *words = g_string_new(NULL);
    for (const char *c = name; *c; c++)
        if (!g_ascii_isdigit(*c))
            g_string_append_c(words, *c == '_' ? ' ' : *c);
    return g_strstrip(g_string_free(words, FALSE));
}

static gboolean is_plural(const char *name)
{
    return finds("[^s]s\\d*$", name);
}

static const PfRecipe *find_thing(const PfLibrary *library, const char *operation, const char *name)
{
    g_autofree char *words = in_words(name);
    g_autofree char *key = g_strjoin(" ", operation, words, NULL);
    return look_up(library, PF_RECIPE_THING, key);
}

const PfRecipe *pf_refer_thing(const PfLibrary *library, const PfStep *step)
{
    return find_thing(library, pf_step_operation(step)->name, step->name);
}

const char *pf_refer_gist(const PfLibrary *library, const char *steps)
{
    if (!g_str_has_prefix(steps, "step "))
        return NULL;
    g_autofree char *name =
        g_strndup(steps + strlen("step "), strcspn(steps + strlen("step "), " "));
    const char *operation = strstr(steps, "  fillet ")    ? "fillet"
                            : strstr(steps, "  chamfer ") ? "chamfer"
                            : strstr(steps, "  shell ")   ? "shell"
                                                          : "extrude";
    const PfRecipe *thing = find_thing(library, operation, name);
    return thing ? pf_recipe_line(thing, "gist", 0) : NULL;
}

char *pf_refer_literal(const PfParameter *parameter, const char **unit)
{
    if (!finds("^[\\d.]+(-\\d+)?(/\\d+)?( [a-z]+)?$", parameter->text))
        return NULL;
    gsize length = strcspn(parameter->text, " ");
    if (unit)
        *unit = parameter->text + length + (parameter->text[length] == ' ');
    return g_strndup(parameter->text, length);
}

static char *number_pattern(const PfParameter *parameter)
{
    g_autofree char *number = pf_refer_literal(parameter, NULL);
    g_autofree char *escaped = number ? g_regex_escape_string(number, -1) : NULL;
    return number ? g_strdup_printf("(?<![\\d./])%s(?![\\d/]|\\.\\d)", escaped) : NULL;
}

static gboolean has_own_number(const PfPlan *plan, const PfParameter *parameter)
{
    g_autofree char *pattern = number_pattern(parameter);
    GHashTableIter iter;
    const PfParameter *other;
    g_hash_table_iter_init(&iter, plan->parameters_by_name);
    while (pattern && g_hash_table_iter_next(&iter, NULL, (gpointer *)&other))
        if (other != parameter && finds(pattern, other->text))
            return FALSE;
    return pattern != NULL;
}

static const char *last_word(const char *words)
{
    const char *space = strrchr(words, ' ');
    return space ? space + 1 : words;
}

/* The one size that "make the hole 6" or "the 6 mm hole" means. */
static const PfParameter *main_parameter(const PfRecipe *thing, const PfStep *step)
{
    for (guint i = 0; thing && i < step->parameters->len; i++) {
        const PfParameter *parameter = step->parameters->pdata[i];
        g_autofree char *words = in_words(parameter->name);
        if (pf_recipe_lists(thing, "main", last_word(words)) &&
            !finds("circle|counter|sink|pattern|pitch|inner|outer", words))
            return parameter;
    }
    return NULL;
}

/* A sentence such as "Corner holes" names its step, but "Round the corners" does not. */
static char *sentence_noun(const PfStep *step)
{
    g_autofree char *words = in_words(step->name);
    g_autofree char *pattern = g_strdup_printf("^[a-z -]*\\b%s$", last_word(words));
    gboolean verb = finds("\\b(the|an?|of)\\b|^(fillet|chamfer|round|cut|drill|add|hollow|break) ",
                          step->sentence);
    return !verb && finds(pattern, step->sentence) ? g_ascii_strdown(step->sentence, -1) : NULL;
}

typedef struct {
    guint count, earlier;
    gboolean same_name, same_sentence;
} Rivals;

static Rivals find_rivals(const PfLibrary *library, const PfPlan *plan, const PfStep *step)
{
    Rivals rivals = {0};
    const PfRecipe *thing = pf_refer_thing(library, step);
    g_autofree char *name = in_words(step->name);
    for (guint i = 0; i < plan->steps->len; i++) {
        const PfStep *other = plan->steps->pdata[i];
        g_autofree char *other_name = in_words(other->name);
        const PfRecipe *other_thing = pf_refer_thing(library, other);
        gboolean same = g_str_equal(last_word(name), last_word(other_name));
        if (other == step || !(same || related(thing, other_thing)))
            continue;
        rivals.count++;
        rivals.earlier += other->index < step->index;
        rivals.same_name |= same || thing == other_thing;
        g_autofree char *sentence = g_regex_escape_string(step->sentence, -1);
        rivals.same_sentence |= finds(sentence, other->sentence);
    }
    return rivals;
}

static char *choice_of(GPtrArray *ways)
{
    if (!ways->len)
        return NULL;
    g_ptr_array_add(ways, NULL);
    g_autofree char *joined = g_strjoinv("|", (char **)ways->pdata);
    return g_strdup_printf("[%s]", joined);
}

char *pf_refer_step(const PfLibrary *library, const PfContext *context, const PfStep *step)
{
    const PfRecipe *thing = pf_refer_thing(library, step);
    g_autofree char *name = in_words(step->name);
    g_autofree char *sentence = sentence_noun(step);
    const char *noun =
        thing && pf_recipe_count(thing, "noun") ? pf_recipe_line(thing, "noun", 0) : name;
    if (context->pointing)
        return g_strdup_printf(is_plural(name) ? "[these|those|the selected] %s"
                                               : "[this|[this|that|the selected] %s]",
                               noun);
    Rivals rivals = find_rivals(library, context->plan, step);
    const PfParameter *size = main_parameter(thing, step);
    g_autofree char *said = g_strdup_printf("\\b%s\\b", name);
    g_autoptr(GPtrArray) ways = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; !rivals.count && (thing || finds(said, context->request)) && i < 3; i++)
        g_ptr_array_add(ways, g_strdup_printf("[the |the |the |]%s", noun));
    if (sentence && (strchr(sentence, ' ') || !rivals.count) && !rivals.same_sentence)
        g_ptr_array_add(ways, g_strdup_printf("[the |the |the |]%s", sentence));
    if (size && size->source == PF_SOURCE_STATED && has_own_number(context->plan, size) &&
        (rivals.count || strlen(size->text) % 2))
        g_ptr_array_add(ways, g_strdup_printf("the %s %s", size->text, noun));
    if (thing && rivals.count == 1 && rivals.same_name && !ways->len)
        g_ptr_array_add(ways,
                        g_strdup_printf("the %s %s", rivals.earlier ? "second" : "first", noun));
    return choice_of(ways);
}

static gboolean joins(const PfPlan *plan, const PfStep *step)
{
    g_autofree char *pattern = g_strdup_printf("\\nstep %s .*(\\n .*)*\\bjoin\\b", step->name);
    return finds(pattern, plan->text);
}

static const PfRecipe *find_role(const PfLibrary *library, const char *words)
{
    const PfRecipe *role = look_up(library, PF_RECIPE_ROLE, words);
    return role ? role : look_up(library, PF_RECIPE_ROLE, last_word(words));
}

/* The request may have called another size "wide", and this one "deep". */
static gboolean means_another(const PfContext *context, const PfStep *step,
                              const PfParameter *parameter, const PfRecipe *role)
{
    const char *cue = pf_recipe_line(role, "cue", 0);
    for (guint i = 0; cue && i < step->parameters->len; i++) {
        const PfParameter *other = step->parameters->pdata[i];
        g_autofree char *number = number_pattern(other);
        if (!number || other == parameter || other->value == parameter->value)
            continue;
        g_autofree char *pattern = g_strdup_printf(
            "%s ?(\"|[a-z]{1,11})?( in| \\()? ?(%s)\\b(?! ?(of|is|=|:)? ?[\\d.]*\\d)|"
            "\\b(%s)( of| is| should be| ?=|:)? %s(?! ?(\"|[a-z]+)? "
            "(long|wide|high|tall|thick|deep))",
            number, cue, cue, number);
        if (finds(pattern, context->request))
            return TRUE;
    }
    return FALSE;
}

typedef struct {
    gboolean any, rising, twin;
    gboolean twin_in_step;
} Namesakes;

static Namesakes find_namesakes(const PfLibrary *library, const PfPlan *plan,
                                const PfParameter *parameter, const PfRecipe *role)
{
    Namesakes found = {0};
    g_autofree char *words = in_words(parameter->name);
    for (guint i = 0; i < plan->steps->len; i++) {
        const PfStep *step = plan->steps->pdata[i];
        found.rising |= role && pf_recipe_lists(role, "on", "height") && joins(plan, step);
        for (guint j = 0; j < step->parameters->len; j++) {
            const PfParameter *other = step->parameters->pdata[j];
            g_autofree char *other_words = in_words(other->name);
            if (other == parameter)
                continue;
            gboolean rival =
                related(role, look_up(library, PF_RECIPE_ROLE, last_word(other_words)));
            found.twin |= g_str_equal(words, other_words);
            found.twin_in_step |= g_str_equal(words, other_words) &&
                                  g_ptr_array_find(step->parameters, parameter, NULL);
            found.any |= rival;
            found.rising |= rival && (i == 0 || joins(plan, step));
        }
    }
    return found;
}

/* What is left of a parameter's name once its step's is taken off the front. */
static const char *own_part(const PfStep *step, const char *words)
{
    const char *operation = pf_step_operation(step)->name;
    if (step->parameters->len == 1 && g_str_equal(operation, "fillet"))
        return "radius";
    if (step->parameters->len == 1 && g_str_equal(operation, "chamfer"))
        return "size";
    g_autofree char *name = in_words(step->name);
    gsize length = strcspn(words, " ");
    gboolean prefixed =
        words[length] && strncmp(name, words, length) == 0 && strlen(name) <= length + strlen("es");
    return prefixed ? words + length + 1 : words;
}

static void set_adjectives(PfScope *scope, const PfRecipe *role, const char *thing)
{
    static const char *const slots[] = {"is", "as", "more", "less"};
    pf_scope_set_text(scope, "thing", "", thing);
    for (gsize i = 0; i < G_N_ELEMENTS(slots); i++)
        if (pf_recipe_count(role, slots[i]))
            pf_scope_set_text(scope, slots[i], "", pf_recipe_line(role, slots[i], 0));
}

/* {units} is what a count is of: "holes" for hole_count, or "teeth". */
static void set_counted(PfScope *scope, const PfContext *context, const PfStep *step,
                        const char *words, const PfRecipe *role)
{
    const PfLibrary *library = pf_scope_draft(scope)->library;
    g_autofree char *name = in_words(step->name);
    if (role && pf_recipe_count(role, "is") && !strchr(words, ' '))
        pf_scope_set_text(scope, "units", "", pf_recipe_line(role, "is", 0));
    else if (role && g_str_equal(role->name, "count") && is_plural(name) &&
             !find_rivals(library, context->plan, step).same_name)
        pf_scope_set_text(scope, "units", "", name);
}

static void set_old_value(PfScope *scope, const PfContext *context, const PfParameter *parameter)
{
    const char *unit;
    g_autofree char *number = pf_refer_literal(parameter, &unit);
    if (!number)
        return;
    const PfStyle *style = &pf_scope_draft(scope)->style;
    const char *suffix = parameter->type == PF_TYPE_ANGLE ? style->degrees
                         : g_str_equal(unit, style->unit) ? style->suffix
                                                          : unit;
    g_autofree char *old = g_strdup_printf("%s[%s|%s]", number, suffix, style->mixed ? suffix : "");
    pf_scope_set_text(scope, "old", parameter->text, old);
    if (has_own_number(context->plan, parameter) && !context->pointing)
        pf_scope_set_text(scope, "was", parameter->text, old);
}

const PfRecipe *pf_refer_parameter(PfScope *scope, const PfContext *context, const PfStep *step,
                                   const PfParameter *parameter)
{
    const PfLibrary *library = pf_scope_draft(scope)->library;
    g_autofree char *words = in_words(parameter->name);
    const char *own = own_part(step, words);
    const PfRecipe *role = look_up(library, PF_RECIPE_ROLE, own);
    pf_scope_set_text(scope, "name", parameter->name, parameter->name);
    set_old_value(scope, context, parameter);
    Namesakes namesakes = find_namesakes(library, context->plan, parameter, role);
    if (namesakes.twin_in_step || (role && means_another(context, step, parameter, role)))
        return NULL;

    g_autofree char *thing = pf_refer_step(library, context, step);
    const char *noun =
        role && pf_recipe_count(role, "noun") ? pf_recipe_line(role, "noun", 0) : own;
    gboolean of_whole = step->index == 0 && !namesakes.rising && !namesakes.twin;
    gboolean alone = role && (of_whole || context->pointing || !(namesakes.any || namesakes.twin));
    g_autoptr(GPtrArray) ways = g_ptr_array_new_with_free_func(g_free);
    if (!namesakes.twin && strchr(words, ' ') && !finds("\\b[a-z]\\b", words) && !context->pointing)
        g_ptr_array_add(ways, g_strdup_printf("[the |the |the |]%s", words));
    for (int i = 0; alone && i < (of_whole ? 4 : 1); i++)
        g_ptr_array_add(ways, g_strdup_printf("[the |the |the |]%s", noun));
    if (role && thing)
        g_ptr_array_add(ways, g_strdup_printf("the %s of %s", noun, thing));
    if (role && thing && !context->pointing && !is_plural(step->name) && !finds("\\d", thing))
        g_ptr_array_add(ways, g_strdup_printf("%s[||'s] %s", thing, noun));
    g_autofree char *what = choice_of(ways);
    if (what)
        pf_scope_set_text(scope, "what", "", what);
    if (role && (thing || of_whole)) {
        g_autofree char *subject =
            !of_whole ? g_strdup(thing) : g_strdup_printf("[@e_it|%s]", thing ? thing : "it");
        set_adjectives(scope, role, subject);
    }
    if (role && related(role, look_up(library, PF_RECIPE_ROLE, "diameter")) &&
        pf_step_operation(step)->role != PF_ROLE_MODIFY && (step->index || of_whole))
        pf_scope_set_text(scope, "round", "", "");
    if (parameter->type == PF_TYPE_COUNT && !namesakes.twin)
        set_counted(scope, context, step, words, role);
    if (role && of_whole)
        pf_scope_set_text(scope, "whole", "", "");
    if (thing && parameter == main_parameter(pf_refer_thing(library, step), step))
        pf_scope_set_text(scope, "it", "", thing);
    return role ? role : find_role(library, words);
}
