/* Reads a plan's text, line by line. */
#include "engine/plan/parser.h"

#include "engine/plan/formula.h"
#include "engine/plan/syntax.h"

#define BLANKS " \t"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"
#define MAX_STEPS 2000
#define MAX_LINE_BYTES 65536

typedef struct {
    PfPlan *plan;
    gboolean has_header;
    int number;     /* of the line, from 1 */
    gsize offset;   /* of the line in the text */
    char *line;     /* a copy, which may be cut short */
    const char *at; /* in @line */
    GError **error;
} Parser;

G_GNUC_PRINTF(2, 3) static gboolean fail(Parser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(parser->error, PF_ERROR, PF_ERROR_PLAN, "line %d, column %ld: %s", parser->number,
                g_utf8_pointer_to_offset(parser->line, parser->at) + 1, cause);
    return FALSE;
}

static void skip(Parser *parser, gsize length)
{
    parser->at += length;
    parser->at += strspn(parser->at, BLANKS);
}

static gboolean accept_keyword(Parser *parser, const char *keyword)
{
    gsize length = strlen(keyword);
    if (pf_name_length(parser->at) != length || g_ascii_strncasecmp(parser->at, keyword, length))
        return FALSE;
    skip(parser, length);
    return TRUE;
}

static gboolean expect_end(Parser *parser)
{
    return !*parser->at || *parser->at == '#' || fail(parser, "expected the end of the line");
}

static void drop_comment(Parser *parser)
{
    parser->line[pf_formula_comment(parser->line)] = '\0';
    g_strchomp(parser->line);
}

static char *read_string(Parser *parser)
{
    const char *end = parser->at + (*parser->at == '"');
    while (*end && *end != '"')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    if (*parser->at != '"' || !*end) {
        fail(parser, "expected text between straight double quotes");
        return NULL;
    }
    g_autofree char *escaped = g_strndup(parser->at + 1, end - parser->at - 1);
    g_autofree char *bytes = g_strcompress(escaped);
    skip(parser, end + 1 - parser->at);
    return expect_end(parser) ? g_utf8_make_valid(bytes, -1) : NULL;
}

static gboolean read_string_into(Parser *parser, GPtrArray *strings)
{
    char *text = read_string(parser);
    if (text)
        g_ptr_array_add(strings, text);
    return text != NULL;
}

static gboolean read_header(Parser *parser)
{
    double version;
    if (!accept_keyword(parser, "planform"))
        return fail(parser, "this is not a plan: it should begin with “planform 1”");
    gsize length = pf_decimal_read(parser->at, &version);
    if (version != 1)
        return fail(parser, "this program reads format 1; the plan may be from a later version");
    skip(parser, length);
    parser->has_header = TRUE;
    return expect_end(parser);
}

static PfStep *last_step(const PfPlan *plan)
{
    return plan->steps->len ? plan->steps->pdata[plan->steps->len - 1] : NULL;
}

static gboolean check_finished(const PfPlan *plan, GError **error)
{
    const PfStep *step = last_step(plan);
    if (!step || pf_syntax_step_finished(step))
        return TRUE;
    g_set_error(error, PF_ERROR, PF_ERROR_PLAN,
                "line %d, column 1: step %s does not end in an operation, such as extrude",
                step->line, step->name);
    return FALSE;
}

static gboolean read_step(Parser *parser)
{
    PfPlan *plan = parser->plan;
    g_autofree char *name = g_strndup(parser->at, pf_name_length(parser->at));
    if (!check_finished(plan, parser->error))
        return FALSE;
    if (!*name)
        return fail(parser, "expected the step's name");
    if (pf_plan_step(plan, name) || g_str_equal(name, "part"))
        return fail(parser, "the step name “%s” is taken", name);
    if (plan->steps->len == MAX_STEPS)
        return fail(parser, "a plan may have at most %d steps", MAX_STEPS);
    skip(parser, strlen(name));
    char *sentence = !*parser->at || *parser->at == '#' ? g_strdup(name) : read_string(parser);
    if (!sentence)
        return FALSE;

    PfStep *step = g_new(PfStep, 1);
    *step = (PfStep){g_steal_pointer(&name), sentence,          plan->steps->len,
                     parser->number,         g_ptr_array_new(), g_ptr_array_new()};
    g_ptr_array_add(plan->steps, step);
    g_hash_table_insert(plan->steps_by_name, step->name, step);
    return TRUE;
}

/* Takes @word off the end of @text, if it stands there by itself. After an operator it is a name,
 * since a parameter may be called "estimated". */
static gboolean cut_word(char *text, const char *word)
{
    gsize at = strlen(text) - strlen(word);
    if (!g_str_has_suffix(text, word) || at == 0 || !g_ascii_isspace(text[at - 1]))
        return FALSE;
    gsize end = at;
    while (end > 1 && g_ascii_isspace(text[end - 1]))
        end--;
    if (strchr("+-*/", text[end - 1]))
        return FALSE;
    text[at] = '\0';
    return TRUE;
}

static gboolean read_parameter(Parser *parser)
{
    PfStep *step = last_step(parser->plan);
    g_autofree char *name = g_strndup(parser->at, pf_name_length(parser->at));
    if (step->commands->len)
        return fail(parser, "a step's parameters come before its commands");
    if (pf_plan_parameter(parser->plan, name) || pf_formula_reserves(name))
        return fail(parser, "the parameter name “%s” is taken", name);
    skip(parser, strchr(parser->at, '=') + 1 - parser->at);

    g_autofree char *text = g_strdup(parser->at);
    gsize length = strlen(text);
    gboolean assumed = cut_word(text, "assumed");
    gboolean estimated = !assumed && cut_word(text, "estimated");
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    PfFormula formula = {parser->plan->parameters_by_name, inputs};
    if (!pf_formula_evaluate(&formula, g_strchomp(text), &error)) {
        parser->at += formula.error_offset;
        return fail(parser, "%s", error->message);
    }

    gsize start = parser->offset + (parser->at - parser->line);
    PfSource source = assumed       ? PF_SOURCE_ASSUMED
                      : estimated   ? PF_SOURCE_ESTIMATED
                      : inputs->len ? PF_SOURCE_DERIVED
                                    : PF_SOURCE_STATED;
    PfParameter *parameter = g_new(PfParameter, 1);
    *parameter = (PfParameter){g_steal_pointer(&name), g_steal_pointer(&text),
                               formula.type,           source,
                               formula.value,          FALSE,
                               parser->number,         start,
                               start + length,         g_steal_pointer(&inputs)};
    g_ptr_array_add(step->parameters, parameter);
    g_hash_table_insert(parser->plan->parameters_by_name, parameter->name, parameter);
    return TRUE;
}

static void mark_used(PfParameter *first)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, first);
    while (pending->len) {
        PfParameter *parameter = g_ptr_array_steal_index(pending, pending->len - 1);
        if (parameter && !parameter->used) {
            parameter->used = TRUE;
            g_ptr_array_extend(pending, parameter->inputs, NULL, NULL);
        }
    }
}

static gboolean read_command(Parser *parser)
{
    int column = 1;
    g_autoptr(GError) error = NULL;
    PfCommand *command = pf_syntax_read(parser->plan, parser->line, &column, &error);
    if (!command) {
        parser->at = parser->line + column - 1;
        return fail(parser, "%s", error->message);
    }
    command->line = parser->number;
    g_ptr_array_add(last_step(parser->plan)->commands, command);
    for (guint i = 0; i < command->arguments->len; i++)
        mark_used(g_array_index(command->arguments, PfArgument, i).parameter);
    return TRUE;
}

static gboolean read_line(Parser *parser)
{
    skip(parser, 0);
    if (!*parser->at || *parser->at == '#')
        return TRUE;
    if (!parser->has_header)
        return read_header(parser);
    if (strlen(parser->line) > MAX_LINE_BYTES)
        return fail(parser, "a line may have at most %d bytes", MAX_LINE_BYTES);

    const char *after_name = parser->at + pf_name_length(parser->at);
    gboolean assigns = after_name > parser->at && after_name[strspn(after_name, BLANKS)] == '=';
    if (!assigns && accept_keyword(parser, "step"))
        return read_step(parser);
    if (!assigns && accept_keyword(parser, "prompt"))
        return read_string_into(parser, parser->plan->prompts);
    if (!assigns && accept_keyword(parser, "doubt"))
        return read_string_into(parser, parser->plan->doubts);
    if (!last_step(parser->plan))
        return fail(parser, "expected “step”: parameters and commands belong to one");
    drop_comment(parser);
    return assigns ? read_parameter(parser) : read_command(parser);
}

static PfPlan *plan_new(const char *text, gsize length)
{
    PfPlan *plan = g_atomic_rc_box_new(PfPlan);
    *plan = (PfPlan){g_strndup(text, length),
                     g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new(),
                     g_hash_table_new(g_str_hash, g_str_equal),
                     g_hash_table_new(g_str_hash, g_str_equal)};
    return plan;
}

PfPlan *pf_plan_parse_unfinished(const char *text, gssize length, GError **error)
{
    gsize size = length < 0 ? strlen(text) : (gsize)length;
    if (size > PF_MAX_PLAN_BYTES || !g_utf8_validate_len(text, size, NULL)) {
        g_set_error_literal(error, PF_ERROR, PF_ERROR_PLAN,
                            size > PF_MAX_PLAN_BYTES ? "a plan may have at most 4 MB of text"
                                                     : "a plan must be saved as UTF-8 text");
        return NULL;
    }
    g_autoptr(PfPlan) plan = plan_new(text, size);
    Parser parser = {plan, .number = 1, .error = error};
    if (g_str_has_prefix(plan->text, BYTE_ORDER_MARK))
        parser.offset = strlen(BYTE_ORDER_MARK);
    for (; parser.offset < size; parser.number++) {
        const char *start = plan->text + parser.offset;
        gsize line_length = strcspn(start, "\r\n");
        g_autofree char *line = g_strndup(start, line_length);
        /* Pasted text has no-break spaces. Two plain ones keep the bytes after in place. */
        for (char *at = line; *at; at++)
            if (at[0] == NO_BREAK_SPACE[0] && at[1] == NO_BREAK_SPACE[1])
                at[0] = at[1] = ' ';
        parser.at = parser.line = line;
        if (!read_line(&parser))
            return NULL;
        parser.offset += line_length + (strncmp(start + line_length, "\r\n", 2) ? 1 : 2);
    }
    return g_steal_pointer(&plan);
}

PfPlan *pf_plan_parse(const char *text, gssize length, GError **error)
{
    g_autoptr(PfPlan) plan = pf_plan_parse_unfinished(text, length, error);
    if (!plan || !check_finished(plan, error))
        return NULL;
    if (!plan->steps->len) {
        g_set_error_literal(error, PF_ERROR, PF_ERROR_PLAN, "the plan has no steps");
        return NULL;
    }
    return g_steal_pointer(&plan);
}

char *pf_plan_quote(const char *text)
{
    /* Bytes past ASCII stay as they are, so that the text can still be read. */
    char kept[129] = {0};
    for (int i = 0; i < 128; i++)
        kept[i] = (char)(128 + i);
    g_autofree char *escaped = g_strescape(text, kept);
    return g_strconcat("\"", escaped, "\"", NULL);
}
