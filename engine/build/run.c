/* Runs one step's commands, and checks the solid that they leave. */
#include "engine/build/run.h"

#define SMALLEST_SIZE 1e-5 /* mm */
#define LARGEST_SIZE 1e6   /* mm */
#define LARGEST_COUNT 1e6
/* A step must change the volume by more than this part of it. */
#define LEAST_CHANGE 1e-11

static void sheet_clear(gpointer data)
{
    PfSheet *sheet = data;
    g_clear_pointer(&sheet->region, pf_shape_unref);
    g_ptr_array_unref(sheet->sections);
}

static void run_clear(PfRun *run)
{
    g_array_unref(run->sheets);
    g_clear_pointer(&run->path, pf_outline_free);
    g_clear_pointer(&run->stage, pf_stage_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfRun, run_clear)

int pf_arguments_mode(PfArguments *arguments)
{
    return pf_arguments_choice(arguments,
                               (const char *[]){"join", "cut", "intersect", "new", NULL});
}

static gboolean check_change(const PfRun *run, GError **error)
{
    const PfStage *stage = run->stage;
    double growth = stage->volume / run->previous->volume - 1;
    /* Several steps that are done again may both add and remove. */
    if (stage->repeats->len ? growth > 0 : stage->feature.mode == PF_MODE_JOIN)
        return growth > LEAST_CHANGE ||
               pf_fail(error, PF_ERROR_GEOMETRY, "it adds nothing: it lies inside the part");
    return growth < -LEAST_CHANGE ||
           pf_fail(error, PF_ERROR_GEOMETRY, "it removes nothing from the part");
}

gboolean pf_run_apply(PfRun *run, const GPtrArray *tools, GError **error)
{
    PfStage *stage = run->stage;
    PfMode mode = stage->feature.mode;
    if ((mode == PF_MODE_NEW) != !run->previous)
        return pf_fail(error, PF_ERROR_GEOMETRY,
                       "the first step is “new”, and later ones join, cut or intersect");
    stage->combined = run->previous != NULL;
    PfBoolean kind = run->previous ? (PfBoolean)mode : PF_BOOLEAN_JOIN;
    pf_deeds_add_boolean(stage->deeds, kind, tools);
    g_autoptr(GPtrArray) marked = pf_shapes_new();
    for (guint i = 0; i < tools->len; i++)
        if (!pf_shapes_add(marked, pf_shape_made_by(tools->pdata[i], run->step->index, error)))
            return FALSE;

    g_autoptr(PfShape) base =
        run->previous ? pf_shape_ref(run->previous->solid) : g_ptr_array_steal_index(marked, 0);
    stage->solid = !marked->len ? pf_shape_ref(base)
                                : pf_shape_boolean(kind, base, marked, run->cancellable, error);
    return stage->solid != NULL;
}

static gboolean check_solid(const PfRun *run, GError **error)
{
    PfStage *stage = run->stage;
    if (!pf_shape_check(stage->solid, error) ||
        !pf_shape_volume(stage->solid, &stage->volume, error))
        return FALSE;
    if (stage->volume <= 0)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the result is not a valid solid");
    return !stage->combined || check_change(run, error);
}

/* Returns what a value must be, if it is not. */
static const char *broken_rule(const PfArgument *argument)
{
    double value = argument->value;
    switch (argument->slot) {
    case PF_SLOT_SIZE:
        return value <= 0                                      ? "greater than zero"
               : value < SMALLEST_SIZE || value > LARGEST_SIZE ? "between 0.00001 mm and 1 km"
                                                               : NULL;
    case PF_SLOT_OFFSET:
        return fabs(value) > LARGEST_SIZE ? "within 1 km" : NULL;
    case PF_SLOT_COUNT:
        return value < 1 || value > LARGEST_COUNT || value != round(value)
                   ? "a whole number from 1 to a million"
                   : NULL;
    case PF_SLOT_FACTOR:
        return value < 1 / LARGEST_COUNT || value > LARGEST_COUNT
                   ? "between a millionth and a million"
                   : NULL;
    default:
        return NULL;
    }
}

static gboolean run_command(PfRun *run, int *column, GError **error)
{
    const PfCommand *command = run->command;
    for (guint i = 0; i < command->arguments->len; i++) {
        const PfArgument *argument = &g_array_index(command->arguments, PfArgument, i);
        const char *rule = broken_rule(argument);
        if (rule) {
            g_autofree char *value = pf_parameter_format(argument->parameter);
            *column = argument->column;
            return pf_fail(error, PF_ERROR_GEOMETRY, "%s is %s, but must be %s",
                           argument->parameter->name, value, rule);
        }
    }
    PfArguments arguments = pf_command_arguments(command);
    return (command->operation->draw ? pf_run_shape : command->operation->run)(run, &arguments,
                                                                               error);
}

PfStage *pf_run_step(const PfStep *step, const char *key, const GPtrArray *stages,
                     GCancellable *cancellable, GError **error)
{
    const PfStage *previous = stages->len ? stages->pdata[stages->len - 1] : NULL;
    g_auto(PfRun) run = {step,
                         NULL,
                         stages,
                         previous,
                         pf_stage_new(key, previous),
                         cancellable,
                         g_array_new(FALSE, FALSE, sizeof(PfSheet))};
    g_array_set_clear_func(run.sheets, sheet_clear);
    for (guint i = 0; i < step->commands->len; i++) {
        run.command = step->commands->pdata[i];
        int column = run.command->column;
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
        if (!run_command(&run, &column, error) ||
            (i + 1 == step->commands->len && !check_solid(&run, error))) {
            g_prefix_error(error, "line %d, column %d: step %s: ", run.command->line, column,
                           step->name);
            return NULL;
        }
    }
    return g_steal_pointer(&run.stage);
}
