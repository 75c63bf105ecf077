/* Reading a parsed command. */
#include "engine/plan/command.h"

void pf_command_free(PfCommand *command)
{
    for (guint i = 0; i < command->arguments->len; i++)
        g_free(g_array_index(command->arguments, PfArgument, i).word);
    g_array_unref(command->arguments);
    g_free(command);
}

const PfOperation *pf_step_operation(const PfStep *step)
{
    const PfCommand *last = step->commands->pdata[step->commands->len - 1];
    return last->operation;
}

PfArguments pf_command_arguments(const PfCommand *command)
{
    const PfArgument *first = (const PfArgument *)command->arguments->data;
    return (PfArguments){first, first ? first + command->arguments->len : NULL};
}

gboolean pf_arguments_at(const PfArguments *arguments, PfSlot slot)
{
    return arguments->next < arguments->end && arguments->next->slot == slot;
}

const PfArgument *pf_arguments_take(PfArguments *arguments)
{
    g_assert(arguments->next < arguments->end);
    return arguments->next++;
}

double pf_arguments_value(PfArguments *arguments)
{
    return pf_arguments_take(arguments)->value;
}

PfVec pf_arguments_point(PfArguments *arguments, int dimensions)
{
    double x = pf_arguments_value(arguments), y = pf_arguments_value(arguments);
    return (PfVec){x, y, dimensions == 3 ? pf_arguments_value(arguments) : 0};
}

gboolean pf_arguments_label(PfArguments *arguments, const char *label)
{
    if (!pf_arguments_at(arguments, PF_SLOT_LABEL) || !g_str_equal(arguments->next->word, label))
        return FALSE;
    arguments->next++;
    return TRUE;
}

int pf_arguments_choice(PfArguments *arguments, const char *const *labels)
{
    for (int i = 0; labels[i]; i++)
        if (pf_arguments_label(arguments, labels[i]))
            return i;
    return -1;
}

int pf_arguments_axis(PfArguments *arguments)
{
    int axis = pf_arguments_choice(arguments, (const char *[]){"x", "y", "z", NULL});
    g_assert(axis >= 0);
    return axis;
}

int pf_arguments_plane(PfArguments *arguments)
{
    return pf_arguments_choice(arguments, (const char *[]){"YZ", "XZ", "XY", NULL});
}

double pf_arguments_pitch(PfArguments *arguments, int count)
{
    int gaps = pf_arguments_label(arguments, "over") ? MAX(count - 1, 1) : 1;
    return pf_arguments_value(arguments) / gaps;
}

gboolean pf_arguments_circuit(PfArguments *arguments, int count, double *circuit, GError **error)
{
    int form = pf_arguments_choice(arguments, (const char *[]){"every", "over", NULL});
    double angle = form < 0 ? 360 : pf_arguments_value(arguments);
    /* Over a whole turn, the last would fall on the first. */
    int gaps = form == 0 ? 1 : fabs(angle) == 360 ? count : MAX(count - 1, 1);
    *circuit = angle * count / gaps;
    return (angle != 0 && fabs(angle) * (count - 1) / gaps < 360) ||
           pf_fail(error, PF_ERROR_GEOMETRY, "the copies must be apart, and within one turn");
}
