/* What text the model may write next. */
#include "engine/generate/grammar.h"

#include "engine/plan/amend.h"
#include "engine/plan/formula.h"
#include "engine/plan/parser.h"
#include "engine/plan/syntax.h"

#define INDENT "  "
#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_DIGITS "_"
/* These keep a lost model from running on. */
#define MAX_NAME 32
#define MAX_LINE 160

static const struct {
    const char *line, *reason;
} refusals[] = {
    {"decline organic\n", "Planform cannot make sculpted or natural shapes; it makes parts that "
                          "can be described by sizes, such as plates, shafts and brackets"},
    {"decline text\n", "Planform cannot make lettering, logos or pictures; ask for the part "
                       "without them"},
    {"decline thread\n", "Planform cannot make helical shapes, such as threads and springs, or "
                         "gears other than spur gears; for a thread, ask for a plain rod or a tap "
                         "drill hole"},
    {"decline assembly\n", "Planform makes one solid part at a time; describe one piece, with its "
                           "sizes"},
    {"decline unclear\n", "that does not read as a request for a part; give a shape and its sizes"},
};

PfGrammar pf_grammar_new(PfPlan *base)
{
    PfPlan *plan = base ? pf_plan_ref(base) : pf_plan_parse_unfinished(PF_PLAN_HEADER, -1, NULL);
    return (PfGrammar){plan,  pf_plan_ref(plan),    pf_plan_ref(plan),
                       FALSE, g_ref_string_new(""), g_ref_string_new("")};
}

PfGrammar pf_grammar_copy(const PfGrammar *grammar)
{
    return (PfGrammar){pf_plan_ref(grammar->base),           pf_plan_ref(grammar->plan),
                       pf_plan_ref(grammar->settled),        grammar->broken,
                       g_ref_string_acquire(grammar->reply), g_ref_string_acquire(grammar->line)};
}

void pf_grammar_clear(PfGrammar *grammar)
{
    pf_plan_unref(grammar->base);
    pf_plan_unref(grammar->plan);
    pf_plan_unref(grammar->settled);
    g_ref_string_release(grammar->reply);
    g_ref_string_release(grammar->line);
}

const PfStep *pf_grammar_open_step(const PfGrammar *grammar)
{
    const GPtrArray *steps = grammar->plan->steps;
    return grammar->plan == grammar->settled ? NULL : steps->pdata[steps->len - 1];
}

/* Moves *@at past @literal, or to its own end if it only begins @literal. */
static gboolean skip_literal(const char **at, const char *literal)
{
    gsize length = MIN(strlen(*at), strlen(literal));
    gboolean same = strncmp(*at, literal, length) == 0;
    *at += length;
    return same;
}

/* Moves *@at past a name that is not among @taken, or may yet become one. */
static gboolean skip_new_name(const char **at, GHashTable *taken)
{
    g_autofree char *name = g_strndup(*at, strspn(*at, NAME_CHARACTERS));
    *at += strlen(name);
    if (g_ascii_isdigit(*name) || strlen(name) > MAX_NAME)
        return FALSE;
    return !**at || (*name && !g_hash_table_contains(taken, name) && !pf_formula_reserves(name) &&
                     !g_str_equal(name, "part"));
}

/* Moves *@at past a name that is among @known, or may yet become one. */
static gboolean skip_known_name(const char **at, GHashTable *known)
{
    g_autofree char *name = g_strndup(*at, strcspn(*at, " "));
    *at += strlen(name);
    GHashTableIter iter;
    const char *other;
    g_hash_table_iter_init(&iter, known);
    while (!**at && g_hash_table_iter_next(&iter, (gpointer *)&other, NULL))
        if (g_str_has_prefix(other, name))
            return TRUE;
    return g_hash_table_contains(known, name);
}

static gboolean begins_step(const PfPlan *plan, const char *at)
{
    if (!skip_literal(&at, "step ") || !skip_new_name(&at, plan->steps_by_name) ||
        !skip_literal(&at, " \""))
        return FALSE;
    while (g_ascii_isprint(*at) && *at != '"' && *at != '\\')
        at++;
    return !*at || g_str_equal(at, "\"");
}

static gboolean begins_value(const PfPlan *plan, const char *at)
{
    if (!skip_literal(&at, " = ") || *at == ' ' || strstr(at, "  "))
        return FALSE;
    PfFormula formula = {plan->parameters_by_name};
    if (pf_formula_evaluate(&formula, at, NULL) || formula.unfinished)
        return TRUE;
    const char *last = strrchr(at, ' ');
    g_autofree char *value = g_strndup(at, last ? last - at : 0);
    return last && g_str_has_prefix(" assumed", last) && pf_formula_evaluate(&formula, value, NULL);
}

static gboolean begins_edit(const PfGrammar *grammar, const char *line)
{
    const PfPlan *base = grammar->base;
    const char *at = line;
    if (!base->steps->len || *pf_reply_steps(grammar->reply))
        return FALSE;
    if (skip_literal(&at, "remove "))
        return skip_known_name(&at, base->steps_by_name) && !*at;
    at = line;
    return skip_literal(&at, "set ") && skip_known_name(&at, base->parameters_by_name) &&
           begins_value(base, at);
}

static gboolean begins_refusal(const PfGrammar *grammar, const char *line)
{
    for (gsize i = 0; !*grammar->reply && i < G_N_ELEMENTS(refusals); i++)
        if (g_str_has_prefix(refusals[i].line, line))
            return TRUE;
    return FALSE;
}

static gboolean begins_line(const PfGrammar *grammar, const char *line, PfTextRule rule)
{
    const PfPlan *plan = grammar->plan;
    const PfStep *step = pf_grammar_open_step(grammar);
    if (rule == PF_TEXT_ANY || !*line)
        return TRUE;
    if (strlen(line) > MAX_LINE || pf_grammar_refusal(grammar))
        return FALSE;
    if (!step)
        return (!grammar->broken && begins_step(plan, line)) || begins_edit(grammar, line) ||
               begins_refusal(grammar, line);
    if (!skip_literal(&line, INDENT))
        return FALSE;
    const char *at = line;
    return !*line ||
           (!step->commands->len && skip_new_name(&at, plan->parameters_by_name) &&
            begins_value(plan, at)) ||
           (rule == PF_TEXT_COMMANDS && pf_syntax_begins(plan, line));
}

static void extend(char **string, const char *text, gsize length)
{
    g_autofree char *longer = g_strdup_printf("%s%.*s", *string, (int)length, text);
    g_ref_string_release(*string);
    *string = g_ref_string_new(longer);
}

/* Takes @plan, which may be NULL. */
static gboolean set_plan(PfGrammar *grammar, PfPlan *plan)
{
    if (!plan)
        return FALSE;
    pf_plan_unref(grammar->plan);
    grammar->plan = plan;
    if (pf_syntax_step_finished(plan->steps->pdata[plan->steps->len - 1])) {
        pf_plan_unref(grammar->settled);
        grammar->settled = pf_plan_ref(plan);
    }
    return TRUE;
}

static gboolean finish_line(PfGrammar *grammar)
{
    g_autofree char *line = g_strconcat(grammar->line, "\n", NULL);
    if (!*grammar->line || g_str_has_suffix(grammar->line, " "))
        return FALSE;
    extend(&grammar->reply, line, strlen(line));
    g_ref_string_release(grammar->line);
    grammar->line = g_ref_string_new("");
    if (*line == ' ' || g_str_has_prefix(line, "step ")) {
        g_autofree char *whole = g_strconcat(grammar->plan->text, line, NULL);
        return set_plan(grammar, pf_plan_parse_unfinished(whole, -1, NULL));
    }
    if (pf_grammar_refusal(grammar))
        return TRUE;
    grammar->broken = !set_plan(grammar, pf_plan_amend(grammar->base, grammar->reply, NULL));
    return !grammar->broken || g_str_has_prefix(line, "remove ");
}

gboolean pf_grammar_write(PfGrammar *grammar, const char *text, PfTextRule rule)
{
    gsize length = strcspn(text, "\n");
    extend(&grammar->line, text, length);
    if (!*text || !begins_line(grammar, grammar->line, rule))
        return FALSE;
    if (!text[length])
        return TRUE;
    const char *rest = text + length + 1;
    return finish_line(grammar) && !strchr(rest, '\n') &&
           (!*rest || pf_grammar_write(grammar, rest, rule));
}

gboolean pf_grammar_at_end(const PfGrammar *grammar)
{
    return !*grammar->line && *grammar->reply && !grammar->broken && !pf_grammar_open_step(grammar);
}

const char *pf_grammar_refusal(const PfGrammar *grammar)
{
    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++)
        if (g_str_equal(grammar->reply, refusals[i].line))
            return refusals[i].reason;
    return NULL;
}

PfChoice pf_grammar_choice(const PfGrammar *grammar)
{
    const char *line = grammar->line;
    const PfStep *step = pf_grammar_open_step(grammar);
    if (!step)
        return !g_str_has_prefix(line, "step") ? PF_CHOICE_GEOMETRY
               : strchr(line, '"')             ? PF_CHOICE_SENTENCE
                                               : PF_CHOICE_STEP_NAME;
    line += strspn(line, " ");
    return step->commands->len || strchr(line, ' ') ? PF_CHOICE_GEOMETRY : PF_CHOICE_NAME;
}
