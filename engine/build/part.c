/* Builds a plan step by step, reusing the steps that an earlier build has in common with it. */
#include "engine/build/part.h"

#include "engine/build/run.h"

/* On screen, triangles stay within this part of the diagonal of their face, and of this angle. */
#define SCREEN_DEFLECTION 1e-3
#define SCREEN_RADIANS 0.2

struct PfPart {
    PfPlan *plan;
    GPtrArray *stages;
    GStrv doubts;
};

static void part_clear(gpointer data)
{
    PfPart *part = data;
    pf_plan_unref(part->plan);
    g_ptr_array_unref(part->stages);
    g_strfreev(part->doubts);
}

PfPart *pf_part_ref(PfPart *part)
{
    return g_atomic_rc_box_acquire(part);
}

void pf_part_unref(PfPart *part)
{
    g_atomic_rc_box_release_full(part, part_clear);
}

/* Everything that a step's result depends on, but for the steps before it. */
static char *describe_step(const PfStep *step)
{
    GString *key = g_string_new(NULL);
    for (guint i = 0; i < step->commands->len; i++) {
        const PfCommand *command = step->commands->pdata[i];
        g_string_append_printf(key, "\n%d %s", command->minus, command->operation->name);
        for (guint j = 0; j < command->arguments->len; j++) {
            const PfArgument *argument = &g_array_index(command->arguments, PfArgument, j);
            g_string_append_printf(key, " %s:%d:%a:%d", argument->word, argument->slot,
                                   argument->value, argument->reference.step);
        }
    }
    return g_string_free(key, FALSE);
}

static gboolean run_steps(PfPart *part, const PfBuildOptions *options, GError **error)
{
    const GPtrArray *steps = part->plan->steps;
    const GPtrArray *known = options->previous ? options->previous->stages : NULL;
    for (guint i = 0; i < steps->len; i++) {
        const PfStep *step = steps->pdata[i];
        g_autofree char *key = describe_step(step);
        if (known && i < known->len && g_str_equal(((PfStage *)known->pdata[i])->key, key)) {
            g_ptr_array_add(part->stages, pf_stage_ref(known->pdata[i]));
            continue;
        }
        known = NULL;
        if (options->progress)
            options->progress(step->sentence, (double)i / steps->len, options->user_data);
        PfStage *stage = pf_run_step(step, key, part->stages, options->cancellable, error);
        if (!stage)
            return FALSE;
        g_ptr_array_add(part->stages, stage);
    }
    return TRUE;
}

static gboolean list_doubts(PfPart *part, GError **error)
{
    g_autoptr(GPtrArray) pieces = pf_shape_solids(pf_part_solid(part), error);
    if (!pieces)
        return FALSE;
    g_autoptr(GStrvBuilder) doubts = g_strv_builder_new();
    for (guint i = 0; i < part->plan->doubts->len; i++)
        g_strv_builder_add(doubts, part->plan->doubts->pdata[i]);
    if (pieces->len > 1) {
        g_autofree char *warning =
            g_strdup_printf("The part is in %u separate pieces.", pieces->len);
        g_strv_builder_add(doubts, warning);
    }
    part->doubts = g_strv_builder_end(doubts);
    return TRUE;
}

PfPart *pf_part_build(PfPlan *plan, const PfBuildOptions *options, GError **error)
{
    g_autoptr(PfPart) part = g_atomic_rc_box_new0(PfPart);
    part->plan = pf_plan_ref(plan);
    part->stages = g_ptr_array_new_with_free_func((GDestroyNotify)pf_stage_unref);
    if (!run_steps(part, options ? options : &(PfBuildOptions){0}, error) ||
        !list_doubts(part, error))
        return NULL;
    return g_steal_pointer(&part);
}

PfPlan *pf_part_plan(const PfPart *part)
{
    return part->plan;
}

const PfShape *pf_part_solid_after(const PfPart *part, guint step)
{
    return ((PfStage *)part->stages->pdata[step])->solid;
}

const PfShape *pf_part_solid(const PfPart *part)
{
    return pf_part_solid_after(part, part->stages->len - 1);
}

gboolean pf_part_has_count(const PfPart *part, guint count)
{
    g_autofree guint8 *reachable = g_malloc0((gsize)count + 1);
    reachable[0] = TRUE;
    for (guint step = 0; step < part->stages->len; step++) {
        const GArray *copies = ((PfStage *)part->stages->pdata[step])->copies;
        for (guint i = 0; i < copies->len; i++) {
            guint n = g_array_index(copies, guint, i);
            for (guint sum = count; sum >= n && (step || i || n > 1); sum--)
                reachable[sum] |= reachable[sum - n];
        }
    }
    return reachable[count];
}

const char *const *pf_part_doubts(const PfPart *part)
{
    return (const char *const *)part->doubts;
}

gboolean pf_part_measure(const PfPart *part, PfMeasures *measures, GError **error)
{
    return pf_shape_measure(pf_part_solid(part), measures, error);
}

PfMesh *pf_part_mesh(const PfPart *part, GError **error)
{
    PfBox box;
    if (!pf_shape_bounds(pf_part_solid(part), &box, error))
        return NULL;
    double diagonal = pf_box_diagonal(box);
    return pf_shape_mesh(pf_part_solid(part), SCREEN_DEFLECTION * diagonal, SCREEN_RADIANS, error);
}
