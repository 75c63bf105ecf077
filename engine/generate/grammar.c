/* What the model may write next. */
#include "engine/generate/grammar.h"

#include "engine/plan/formula.h"
#include "engine/plan/parser.h"
#include "engine/plan/syntax.h"

#define INDENT "  "
#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_DIGITS "_"
/* These keep a lost model from running on. */
#define MAX_NAME 32
#define MAX_LINE 160

void pf_grammar_init(PfGrammar *grammar)
{
    *grammar = (PfGrammar){pf_plan_parse_unfinished(PF_PLAN_HEADER, -1, NULL), g_string_new(NULL)};
}

void pf_grammar_clear(PfGrammar *grammar)
{
    pf_plan_unref(grammar->plan);
    g_string_free(grammar->line, TRUE);
}

static const PfStep *open_step(const PfPlan *plan)
{
    const PfStep *step = plan->steps->len ? plan->steps->pdata[plan->steps->len - 1] : NULL;
    return step && !pf_syntax_step_finished(step) ? step : NULL;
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

static gboolean begins_step(const PfPlan *plan, const char *at)
{
    if (!skip_literal(&at, "step ") || !skip_new_name(&at, plan->steps_by_name) ||
        !skip_literal(&at, " \""))
        return FALSE;
    while (g_ascii_isprint(*at) && *at != '"' && *at != '\\')
        at++;
    return !*at || g_str_equal(at, "\"");
}

static gboolean begins_parameter(const PfPlan *plan, const char *at)
{
    if (open_step(plan)->commands->len || !skip_new_name(&at, plan->parameters_by_name) ||
        !skip_literal(&at, " = "))
        return FALSE;
    PfFormula formula = {plan->parameters_by_name};
    return *at != ' ' && !strstr(at, "  ") &&
           (pf_formula_evaluate(&formula, at, NULL) || formula.unfinished);
}

static gboolean begins_line(const PfPlan *plan, const char *line)
{
    if (strlen(line) > MAX_LINE)
        return FALSE;
    if (!open_step(plan))
        return begins_step(plan, line);
    return skip_literal(&line, INDENT) &&
           (!*line || begins_parameter(plan, line) || pf_syntax_begins(plan, line));
}

/* Returns the plan with the line that @text ends, and leaves @text at the start of the next. */
static PfPlan *finish_line(const PfGrammar *grammar, const char **text)
{
    gsize length = strcspn(*text, "\n");
    g_autofree char *line = g_strdup_printf("%s%.*s", grammar->line->str, (int)length, *text);
    *text += length + 1;
    if (!*line || g_str_has_suffix(line, " ") || !begins_line(grammar->plan, line))
        return NULL;
    g_autofree char *whole = g_strconcat(grammar->plan->text, line, "\n", NULL);
    return pf_plan_parse_unfinished(whole, -1, NULL);
}

gboolean pf_grammar_allows(const PfGrammar *grammar, const char *text)
{
    if (!strchr(text, '\n')) {
        g_autofree char *line = g_strconcat(grammar->line->str, text, NULL);
        return *text && begins_line(grammar->plan, line);
    }
    /* A line break brings the first space of the indent with it, as it does in training. */
    g_autoptr(PfPlan) plan = finish_line(grammar, &text);
    return plan && g_str_equal(text, open_step(plan) ? " " : "");
}

void pf_grammar_append(PfGrammar *grammar, const char *text)
{
    if (strchr(text, '\n')) {
        PfPlan *plan = finish_line(grammar, &text);
        g_assert(plan);
        pf_plan_unref(grammar->plan);
        grammar->plan = plan;
        g_string_truncate(grammar->line, 0);
    }
    g_string_append(grammar->line, text);
}

gboolean pf_grammar_at_end(const PfGrammar *grammar)
{
    return !grammar->line->len && grammar->plan->steps->len && !open_step(grammar->plan);
}

PfChoice pf_grammar_choice(const PfGrammar *grammar)
{
    const char *line = grammar->line->str;
    const PfStep *step = open_step(grammar->plan);
    if (!step)
        return !*line              ? PF_CHOICE_GEOMETRY
               : strchr(line, '"') ? PF_CHOICE_SENTENCE
                                   : PF_CHOICE_NAME;
    line += strspn(line, " ");
    return step->commands->len || strchr(line, ' ') ? PF_CHOICE_GEOMETRY : PF_CHOICE_NAME;
}
