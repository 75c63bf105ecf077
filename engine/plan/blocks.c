/* Finds each step's lines, and rewrites the text around them. */
#include "engine/plan/blocks.h"

#include "engine/plan/command.h"
#include "engine/plan/number.h"
#include "engine/plan/parser.h"

static const char *next_line(const char *line)
{
    line += strcspn(line, "\r\n");
    return line + (g_str_has_prefix(line, "\r\n") ? 2 : *line != '\0');
}

gsize pf_line_start(const char *text, int number)
{
    const char *at = text;
    while (--number && *at)
        at = next_line(at);
    return at - text;
}

static int last_line(const PfStep *step)
{
    return ((const PfCommand *)step->commands->pdata[step->commands->len - 1])->line;
}

static void block_clear(gpointer data)
{
    PfBlock *block = data;
    g_free(block->name);
    g_free(block->sentence);
}

/* An editor may have trimmed the mark's blank from an empty line. */
static gboolean is_suppressed(const char *line)
{
    return strncmp(line, PF_SUPPRESSED, strlen(PF_SUPPRESSED) - 1) == 0;
}

static const char *skip_mark(const char *line)
{
    return line + strlen(PF_SUPPRESSED) - !g_str_has_prefix(line, PF_SUPPRESSED);
}

/* Fills in the names if @line begins a suppressed step. */
static gboolean read_suppressed(const char *line, PfBlock *block)
{
    if (!is_suppressed(line))
        return FALSE;
    const char *own = skip_mark(line);
    g_autofree char *text = g_strdup_printf(PF_PLAN_HEADER "%.*s", (int)strcspn(own, "\r\n"), own);
    g_autoptr(PfPlan) plan = pf_plan_parse_unfinished(text, -1, NULL);
    const PfStep *step = plan && plan->steps->len ? plan->steps->pdata[0] : NULL;
    if (step)
        *block = (PfBlock){g_strdup(step->name), g_strdup(step->sentence)};
    return step != NULL;
}

GArray *pf_plan_blocks(const PfPlan *plan)
{
    GArray *blocks = g_array_new(FALSE, FALSE, sizeof(PfBlock));
    g_array_set_clear_func(blocks, block_clear);
    const char *text = plan->text, *heading = text;
    PfBlock *open = NULL;
    guint n_steps = 0;
    int number = 1;
    for (const char *line = text; *line; line = next_line(line), number++) {
        const PfStep *step = n_steps < plan->steps->len ? plan->steps->pdata[n_steps] : NULL;
        gboolean begins = step && step->line == number;
        gboolean inside = open && open->step && number <= last_line(open->step);
        PfBlock block;
        if (begins)
            block = (PfBlock){g_strdup(step->name), g_strdup(step->sentence), step};
        if (begins || (!inside && read_suppressed(line, &block))) {
            block.heading = heading - text;
            block.start = line - text;
            open = &g_array_index(g_array_append_val(blocks, block), PfBlock, blocks->len - 1);
            n_steps += begins;
        } else if (!inside && !(open && !open->step && is_suppressed(line))) {
            open = NULL;
        }
        if (open)
            open->end = next_line(line) - text;
        if (open || line[strspn(line, " \t")] != '#')
            heading = next_line(line);
    }
    return blocks;
}

static void append_lines(GString *text, const PfPlan *plan, gsize from, gsize to)
{
    g_string_append_len(text, plan->text + from, (gssize)(to - from));
    if (to > from && !strchr("\r\n", plan->text[to - 1]))
        g_string_append_c(text, '\n');
}

static void toggle(GString *text, const PfPlan *plan, const PfBlock *block)
{
    for (const char *line = plan->text + block->start; line < plan->text + block->end;
         line = next_line(line)) {
        const char *own = block->step ? line : skip_mark(line);
        g_string_append(text, block->step ? PF_SUPPRESSED : "");
        g_string_append_len(text, own, next_line(line) - own);
    }
}

static char *rewrite(const PfPlan *plan, const PfBlock *block, PfBlockChange change)
{
    const PfBlock *first = block - (change == PF_BLOCK_UP), *second = first + 1;
    GString *text = g_string_new_len(plan->text, (gssize)first->heading);
    const char *rest = plan->text + block->end;
    if (change == PF_BLOCK_DELETE) {
        rest += strspn(rest, "\r\n");
    } else if (change == PF_BLOCK_SUPPRESS) {
        append_lines(text, plan, block->heading, block->start);
        toggle(text, plan, block);
    } else {
        append_lines(text, plan, second->heading, second->end);
        append_lines(text, plan, first->end, second->heading);
        append_lines(text, plan, first->heading, first->end);
        rest = plan->text + second->end;
    }
    return g_string_free(g_string_append(text, rest), FALSE);
}

static gboolean owns(const PfStep *step, const PfParameter *parameter)
{
    return parameter && parameter->line > step->line && parameter->line < last_line(step);
}

/* Returns a name of @other's that @step uses, or NULL. */
static const char *find_use(const PfStep *step, const PfStep *other)
{
    for (guint i = 0; i < step->parameters->len; i++) {
        const GPtrArray *inputs = ((PfParameter *)step->parameters->pdata[i])->inputs;
        for (guint j = 0; j < inputs->len; j++)
            if (owns(other, inputs->pdata[j]))
                return ((PfParameter *)inputs->pdata[j])->name;
    }
    for (guint i = 0; i < step->commands->len; i++) {
        PfArguments left = pf_command_arguments(step->commands->pdata[i]);
        for (const PfArgument *argument = left.next; argument < left.end; argument++)
            if (argument->slot >= PF_SLOT_STEP ? argument->reference.source == other
                                               : owns(other, argument->parameter))
                return argument->word;
    }
    return NULL;
}

/* Whether the blocks after @block and before @end can do without it. */
static gboolean check_unused(const PfBlock *block, const PfBlock *end, GError **error)
{
    for (const PfBlock *later = block + 1; block->step && later < end; later++) {
        const char *name = later->step ? find_use(later->step, block->step) : NULL;
        if (name)
            return pf_fail(error, PF_ERROR_PLAN, "“%s” uses %s, from “%s”", later->sentence, name,
                           block->sentence);
    }
    return TRUE;
}

PfPlan *pf_plan_change_block(const PfPlan *plan, guint block, PfBlockChange change, GError **error)
{
    g_autoptr(GArray) blocks = pf_plan_blocks(plan);
    gboolean moves = change == PF_BLOCK_UP || change == PF_BLOCK_DOWN;
    gint64 first = (gint64)block - (change == PF_BLOCK_UP);
    if (first < 0 || first + moves >= blocks->len) {
        g_set_error(error, PF_ERROR, PF_ERROR_PLAN, "there is no step there");
        return NULL;
    }
    const PfBlock *all = (const PfBlock *)blocks->data;
    if (!check_unused(all + first, all + (moves ? first + 2 : blocks->len), error))
        return NULL;
    g_autofree char *text = rewrite(plan, all + block, change);
    return pf_plan_parse(text, -1, error);
}

PfPlan *pf_plan_first_steps(const PfPlan *plan, guint n_steps)
{
    int line = last_line(plan->steps->pdata[n_steps - 1]) + 1;
    return pf_plan_parse(plan->text, (gssize)pf_line_start(plan->text, line), NULL);
}
