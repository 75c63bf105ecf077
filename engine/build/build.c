/* Builds a plan step by step, reusing the steps that an earlier build has in common with it. */
#include "engine/build/build.h"

#include "engine/build/run.h"

/* On screen, triangles stay within this part of the diagonal of their face, and of this angle. */
#define SCREEN_DEFLECTION 2.5e-4
#define SCREEN_RADIANS 0.2

struct PfBuild {
    PfPlan *plan;
    GPtrArray *stages;
    GStrv doubts;
};

void pf_build_free(PfBuild *build)
{
    pf_plan_unref(build->plan);
    g_ptr_array_unref(build->stages);
    g_strfreev(build->doubts);
    g_free(build);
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

static gboolean run_steps(PfBuild *build, const PfBuildOptions *options, GError **error)
{
    const GPtrArray *steps = build->plan->steps;
    const GPtrArray *known = options->previous ? options->previous->stages : NULL;
    for (guint i = 0; i < steps->len; i++) {
        const PfStep *step = steps->pdata[i];
        g_autofree char *key = describe_step(step);
        if (known && i < known->len && g_str_equal(((PfStage *)known->pdata[i])->key, key)) {
            g_ptr_array_add(build->stages, pf_stage_ref(known->pdata[i]));
            continue;
        }
        known = NULL;
        if (options->progress)
            options->progress(step->sentence, (double)i / steps->len, options->user_data);
        PfStage *stage = pf_run_step(step, key, build->stages, options->cancellable, error);
        if (!stage)
            return FALSE;
        g_ptr_array_add(build->stages, stage);
    }
    return TRUE;
}

static void add_step_doubts(GStrvBuilder *doubts, const PfStep *step, const PfStage *stage)
{
    for (guint i = 0; i < stage->doubts->len; i++) {
        g_autofree char *doubt =
            g_strdup_printf("Step %s: %s.", step->name, (char *)stage->doubts->pdata[i]);
        g_strv_builder_add(doubts, doubt);
    }
}

static gboolean is_in_pieces(const PfStage *stage)
{
    return pf_shape_count_solids(stage->solid) > 1;
}

static gboolean touches_itself(const PfStage *stage)
{
    PfVec where;
    return pf_shape_touches_itself(stage->solid, &where);
}

/* The name of the step from which on the part has had @flaw, or NULL if it does not end with it. */
static const char *find_cause(const PfBuild *build, gboolean (*flaw)(const PfStage *))
{
    guint n = build->stages->len, first = n;
    while (first && flaw(build->stages->pdata[first - 1]))
        first--;
    return first < n ? ((PfStep *)build->plan->steps->pdata[first])->name : NULL;
}

/* A later step may mend what an earlier one left, so only the finished part's flaws count. */
static void add_flaws(GStrvBuilder *doubts, const PfBuild *build)
{
    const PfStage *last = build->stages->pdata[build->stages->len - 1];
    const char *splitter = find_cause(build, is_in_pieces);
    PfVec point;
    if (splitter) {
        g_autofree char *doubt =
            g_strdup_printf("The part is in %u separate pieces, since step %s.",
                            pf_shape_count_solids(last->solid), splitter);
        g_strv_builder_add(doubts, doubt);
    }
    if (pf_shape_touches_itself(last->solid, &point)) {
        g_autofree char *where = pf_point_format(point);
        g_autofree char *doubt =
            g_strdup_printf("The part has a wall of zero thickness near %s, since step %s.", where,
                            find_cause(build, touches_itself));
        g_strv_builder_add(doubts, doubt);
    }
}

static GStrv list_doubts(const PfBuild *build)
{
    g_autoptr(GStrvBuilder) doubts = g_strv_builder_new();
    for (guint i = 0; i < build->plan->doubts->len; i++)
        g_strv_builder_add(doubts, build->plan->doubts->pdata[i]);
    for (guint i = 0; i < build->stages->len; i++)
        add_step_doubts(doubts, build->plan->steps->pdata[i], build->stages->pdata[i]);
    add_flaws(doubts, build);
    return g_strv_builder_end(doubts);
}

PfBuild *pf_build_new(PfPlan *plan, const PfBuildOptions *options, GError **error)
{
    g_autoptr(PfBuild) build = g_new0(PfBuild, 1);
    build->plan = pf_plan_ref(plan);
    build->stages = g_ptr_array_new_with_free_func((GDestroyNotify)pf_stage_unref);
    if (!run_steps(build, options ? options : &(PfBuildOptions){0}, error))
        return NULL;
    build->doubts = list_doubts(build);
    return g_steal_pointer(&build);
}

PfPlan *pf_build_plan(const PfBuild *build)
{
    return build->plan;
}

const GPtrArray *pf_build_stages(const PfBuild *build)
{
    return build->stages;
}

const PfShape *pf_build_solid_after(const PfBuild *build, guint step)
{
    return ((PfStage *)build->stages->pdata[step])->solid;
}

const PfShape *pf_build_solid(const PfBuild *build)
{
    return pf_build_solid_after(build, build->stages->len - 1);
}

gboolean pf_build_has_count(const PfBuild *build, guint count)
{
    g_autofree guint8 *reachable = g_malloc0((gsize)count + 1);
    reachable[0] = TRUE;
    for (guint step = 0; step < build->stages->len; step++) {
        const GArray *copies = ((PfStage *)build->stages->pdata[step])->copies;
        for (guint i = 0; i < copies->len; i++) {
            guint n = g_array_index(copies, guint, i);
            for (guint sum = count; sum >= n && (step || i || n > 1); sum--)
                reachable[sum] |= reachable[sum - n];
        }
    }
    return reachable[count];
}

const char *const *pf_build_doubts(const PfBuild *build)
{
    return (const char *const *)build->doubts;
}

gboolean pf_build_measure(const PfBuild *build, PfMeasures *measures, GError **error)
{
    return pf_shape_measure(pf_build_solid(build), measures, error);
}

static void credit_blend(const PfBuild *build, guint step, PfMesh *mesh)
{
    g_autofree gboolean *blended =
        pf_shape_find_blended(pf_build_solid(build), pf_build_solid_after(build, step - 1),
                              pf_build_solid_after(build, step));
    for (guint i = 0; i < mesh->n_elements && !pf_element_is_edge(&mesh->elements[i]); i++)
        mesh->elements[i].step = blended[i] ? (int)step : mesh->elements[i].step;
}

PfMesh *pf_build_mesh(const PfBuild *build, GError **error)
{
    PfBox box;
    if (!pf_shape_bounds(pf_build_solid(build), &box, error))
        return NULL;
    double diagonal = pf_box_diagonal(box);
    PfMesh *mesh =
        pf_shape_mesh(pf_build_solid(build), SCREEN_DEFLECTION * diagonal, SCREEN_RADIANS, error);
    for (guint step = 1; mesh && step < build->stages->len; step++)
        if (((PfStage *)build->stages->pdata[step])->picked->len)
            credit_blend(build, step, mesh);
    return mesh;
}
