/* Which commands may come next in a step, and reading one. */
#include "engine/plan/syntax.h"

#include "engine/plan/number.h"
#include "engine/plan/signature.h"

#define BLANKS " \t"

/* A command as far as it has been read. */
typedef struct {
    const PfPlan *plan;
    GPtrArray *expected; /* PfNode */
    gboolean complete;
    gboolean named; /* the operation's name has gone by */
    PfSlot slot;    /* of the last word */
    PfCommand *command;
} Match;

static void match_clear(Match *match)
{
    g_ptr_array_unref(match->expected);
    g_clear_pointer(&match->command, pf_command_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Match, match_clear)

gboolean pf_syntax_step_finished(const PfStep *step)
{
    return step->commands->len && pf_step_operation(step)->role >= PF_ROLE_SWEEP;
}

static gboolean has_section(const PfStep *step)
{
    const PfCommand *last =
        step->commands->len ? step->commands->pdata[step->commands->len - 1] : NULL;
    return last && (last->after_section || last->operation->role == PF_ROLE_SECTION);
}

/* Returns a bit for each role that may come next. */
static guint allowed_roles(const PfStep *step)
{
    const guint drawing = 1 << PF_ROLE_SHAPE | 1 << PF_ROLE_PATH_START;
    if (!step->commands->len)
        return 1 << PF_ROLE_SKETCH | (step->index ? 1 << PF_ROLE_MODIFY : 0);
    gboolean lofting = has_section(step);

    switch (pf_step_operation(step)->role) {
    case PF_ROLE_SKETCH:
        return drawing | 1 << PF_ROLE_TURNED;
    case PF_ROLE_SHAPE:
    case PF_ROLE_PATH_CLOSE:
        return drawing | 1 << PF_ROLE_SECTION | 1 << (lofting ? PF_ROLE_LOFT : PF_ROLE_SWEEP);
    case PF_ROLE_PATH_START:
        return 1 << PF_ROLE_PATH_EDGE;
    case PF_ROLE_PATH_EDGE:
        return 1 << PF_ROLE_PATH_EDGE | 1 << PF_ROLE_PATH_CLOSE;
    case PF_ROLE_SECTION:
        return drawing | 1 << PF_ROLE_APEX;
    case PF_ROLE_APEX:
        return 1 << PF_ROLE_LOFT;
    default:
        return 0;
    }
}

static Match match_new(const PfPlan *plan)
{
    Match match = {plan, g_ptr_array_new(), .command = g_new0(PfCommand, 1)};
    match.command->arguments = g_array_new(FALSE, FALSE, sizeof(PfArgument));
    const PfStep *step = plan->steps->pdata[plan->steps->len - 1];
    match.command->after_section = has_section(step);
    guint roles = allowed_roles(step);
    const GPtrArray *starts = pf_signature_starts();
    for (guint i = 0; i < starts->len; i++)
        if (roles & 1 << ((PfNode *)starts->pdata[i])->operation->role)
            g_ptr_array_add(match.expected, starts->pdata[i]);
    return match;
}

static gboolean read_value(const PfPlan *plan, const char *word, gboolean partial,
                           PfArgument *argument)
{
    PfSlot slot = argument->slot;
    PfType type = slot <= PF_SLOT_OFFSET  ? PF_TYPE_LENGTH
                  : slot == PF_SLOT_ANGLE ? PF_TYPE_ANGLE
                                          : PF_TYPE_COUNT;
    gboolean is_signed = slot == PF_SLOT_OFFSET || slot == PF_SLOT_ANGLE;
    if (is_signed && (g_str_equal(word, "0") || (partial && !*word)))
        return TRUE;
    gboolean negated = is_signed && *word == '-';
    word += negated;

    PfParameter *parameter;
    if (partial) {
        GHashTableIter iter;
        g_hash_table_iter_init(&iter, plan->parameters_by_name);
        while (g_hash_table_iter_next(&iter, NULL, (gpointer *)&parameter))
            if (parameter->type == type && g_str_has_prefix(parameter->name, word))
                return TRUE;
        return FALSE;
    }
    parameter = g_hash_table_lookup(plan->parameters_by_name, word);
    if (!parameter || parameter->type != type)
        return FALSE;
    argument->parameter = parameter;
    argument->value = negated ? -parameter->value : parameter->value;
    return TRUE;
}

static gboolean node_takes(const PfPlan *plan, const PfNode *node, const char *word,
                           gboolean partial, PfArgument *argument)
{
    *argument = (PfArgument){.slot = node->slot};
    if (node->slot == PF_SLOT_LABEL)
        return partial ? g_str_has_prefix(node->label, word)
                       : g_ascii_strcasecmp(node->label, word) == 0;
    if (node->slot < PF_SLOT_STEP)
        return read_value(plan, word, partial, argument);
    return pf_reference_read(plan, (PfReferenceKind)(node->slot - PF_SLOT_STEP), word, partial,
                             &argument->reference);
}

static void record(Match *match, const PfNode *node, PfArgument argument, const char *word)
{
    match->command->operation = node->operation;
    match->slot = node->slot;
    if (match->named) {
        argument.word = g_strdup(node->slot == PF_SLOT_LABEL ? node->label : word);
        g_array_append_val(match->command->arguments, argument);
    } else if (g_str_equal(node->label, "minus")) {
        match->command->minus = TRUE;
    } else {
        match->named = TRUE;
    }
}

/* What a word is read as, where it could be more than one thing. The first wins, so that "circle
 * radius" can never take a parameter named radius for a diameter. */
typedef enum {
    RANK_LABEL,
    RANK_NAME,
    RANK_YIELDING_LABEL,
} Rank;

static Rank rank_of(const PfNode *node)
{
    return node->slot != PF_SLOT_LABEL ? RANK_NAME
           : node->yields              ? RANK_YIELDING_LABEL
                                       : RANK_LABEL;
}

static gboolean advance_as(Match *match, Rank rank, const char *word, int column)
{
    g_autoptr(GPtrArray) next = NULL;
    for (guint i = 0; i < match->expected->len; i++) {
        const PfNode *node = match->expected->pdata[i];
        PfArgument argument;
        if (rank_of(node) != rank || !node_takes(match->plan, node, word, FALSE, &argument))
            continue;
        if (!next) {
            next = g_ptr_array_new();
            argument.column = column;
            record(match, node, argument, word);
            match->complete = FALSE;
        }
        g_ptr_array_extend(next, node->next, NULL, NULL);
        match->complete |= node->last;
    }
    if (!next)
        return FALSE;
    g_ptr_array_unref(match->expected);
    match->expected = g_steal_pointer(&next);
    return TRUE;
}

static gboolean advance(Match *match, const char *word, int column)
{
    return advance_as(match, RANK_LABEL, word, column) ||
           advance_as(match, RANK_NAME, word, column) ||
           advance_as(match, RANK_YIELDING_LABEL, word, column);
}

static char *describe_expected(const Match *match)
{
    static const char *const slots[] = {
        [PF_SLOT_SIZE] = "a length parameter",
        [PF_SLOT_OFFSET] = "a length parameter or 0",
        [PF_SLOT_ANGLE] = "an angle parameter",
        [PF_SLOT_COUNT] = "a count parameter",
        [PF_SLOT_FACTOR] = "a parameter with no unit",
        [PF_SLOT_STEP] = "an earlier step",
        [PF_SLOT_FACE] = "a face of an earlier step (such as plate.top)",
        [PF_SLOT_EDGES] = "edges of an earlier step (such as plate.top_edges)",
    };
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < match->expected->len; i++) {
        const PfNode *node = match->expected->pdata[i];
        const char *name = node->slot == PF_SLOT_LABEL ? node->label : slots[node->slot];
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, (char *)name);
    }
    if (match->complete)
        g_ptr_array_add(names, "the end of the line");
    if (!names->len)
        g_ptr_array_add(names, "a new step (each has one operation)");
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(text, "%s%s",
                               !i                   ? ""
                               : i + 1 < names->len ? ", "
                                                    : " or ",
                               (char *)names->pdata[i]);
    return g_string_free(text, FALSE);
}

static void explain(const Match *match, const char *word, GError **error)
{
    if (!error)
        return;
    g_autofree char *expected = describe_expected(match);
    const PfParameter *parameter = word ? pf_plan_parameter(match->plan, word) : NULL;
    g_autofree char *found =
        !word       ? g_strdup("the line ends")
        : parameter ? g_strdup_printf("“%s” is %s", word, pf_type_describe(parameter->type))
        : g_ascii_isdigit(*word)
            ? g_strdup_printf("found the number %s; give it a name above the commands", word)
            : g_strdup_printf("found “%s”", word);
    g_set_error(error, PF_ERROR, PF_ERROR_PLAN, "expected %s, but %s", expected, found);
}

PfCommand *pf_syntax_read(const PfPlan *plan, const char *line, int *column, GError **error)
{
    g_auto(Match) match = match_new(plan);
    const char *at = line + strspn(line, BLANKS);
    match.command->column = at - line + 1;
    while (*at) {
        g_autofree char *word = g_strndup(at, strcspn(at, BLANKS));
        *column = at - line + 1;
        if (!advance(&match, word, *column)) {
            explain(&match, word, error);
            return NULL;
        }
        at += strlen(word);
        at += strspn(at, BLANKS);
    }
    if (!match.complete) {
        *column = at - line + 1;
        explain(&match, NULL, error);
        return NULL;
    }
    return g_steal_pointer(&match.command);
}

gboolean pf_syntax_takes(const PfPlan *plan, const char *line, PfSlot *slot)
{
    g_auto(Match) match = match_new(plan);
    g_auto(GStrv) words = g_strsplit(line + strspn(line, BLANKS), " ", -1);
    for (char **word = words; *word; word++)
        if (!advance(&match, *word, 0))
            return FALSE;
    *slot = match.slot;
    return TRUE;
}

gboolean pf_syntax_begins(const PfPlan *plan, const char *line)
{
    g_auto(Match) match = match_new(plan);
    for (const char *space; (space = strchr(line, ' ')); line = space + 1) {
        g_autofree char *word = g_strndup(line, space - line);
        if (!advance(&match, word, 0))
            return FALSE;
    }
    for (guint i = 0; i < match.expected->len; i++) {
        PfArgument unused;
        if (node_takes(plan, match.expected->pdata[i], line, TRUE, &unused))
            return TRUE;
    }
    return FALSE;
}
