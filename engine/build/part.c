/* A part, and the requests that ask the worker about it. */
#include "engine/build/part.h"

#include "engine/build/rivals.h"

struct PfPart {
    PfPlan *plan;
    PfWorker *worker;
    GStrv doubts;
    gboolean measured;
    PfMeasures measures; /* if so */
};

/* Asks the worker to build @plan, and leaves the plan knowing its candidates. */
static gboolean ask_to_build(PfPlan *plan, const PfPartOptions *given, PfMessage *answer,
                             GError **error)
{
    PfCall call = {"build",
                   "building the part",
                   g_variant_new_boolean(given->measured),
                   plan,
                   given->cancellable,
                   given->progress,
                   given->user_data};
    gboolean built = pf_worker_call(given->worker, &call, answer, error);
    if (built || !g_cancellable_is_cancelled(given->cancellable)) {
        GBytes *candidates = built ? g_bytes_ref(answer->blocks[1]) : g_bytes_new(NULL, 0);
        if (!g_atomic_pointer_compare_and_exchange(&plan->candidates, NULL, candidates))
            g_bytes_unref(candidates);
    }
    return built;
}

/* The build's own doubts, then the names that an edit has moved. */
static GStrv list_doubts(PfPlan *plan, const PfPartOptions *given, const PfMessage *answer)
{
    g_autofree const char **own = g_variant_get_strv(answer->value, NULL);
    g_autoptr(GStrvBuilder) doubts = g_strv_builder_new();
    g_strv_builder_addv(doubts, own);
    if (!plan->origin || !g_bytes_get_size(answer->blocks[1]))
        return g_strv_builder_end(doubts);
    g_auto(PfMessage) unused = {0};
    PfPartOptions quietly = {.cancellable = given->cancellable, .worker = given->worker};
    if (!g_atomic_pointer_get(&plan->origin->candidates))
        ask_to_build(plan->origin, &quietly, &unused, NULL);
    GBytes *before = g_atomic_pointer_get(&plan->origin->candidates);
    if (before)
        pf_rivals_compare(plan, before, answer->blocks[1], doubts);
    return g_strv_builder_end(doubts);
}

PfPart *pf_part_build(PfPlan *plan, const PfPartOptions *options, GError **error)
{
    PfPartOptions given = options ? *options : (PfPartOptions){0};
    g_auto(PfMessage) answer = {0};
    if (!ask_to_build(plan, &given, &answer, error))
        return NULL;
    PfPart *part = g_atomic_rc_box_new(PfPart);
    *part = (PfPart){pf_plan_ref(plan), given.worker, list_doubts(plan, &given, &answer),
                     given.measured};
    if (given.measured)
        part->measures = *(const PfMeasures *)g_bytes_get_data(answer.blocks[0], NULL);
    return part;
}

PfPart *pf_part_ref(PfPart *part)
{
    return g_atomic_rc_box_acquire(part);
}

static void part_clear(gpointer data)
{
    PfPart *part = data;
    pf_plan_unref(part->plan);
    g_strfreev(part->doubts);
}

void pf_part_unref(PfPart *part)
{
    g_atomic_rc_box_release_full(part, part_clear);
}

PfPlan *pf_part_plan(const PfPart *part)
{
    return part->plan;
}

const char *const *pf_part_doubts(const PfPart *part)
{
    return (const char *const *)part->doubts;
}

gboolean pf_part_call(const PfPart *part, PfCall call, PfMessage *answer, GError **error)
{
    call.plan = part->plan;
    return pf_worker_call(part->worker, &call, answer, error);
}

gboolean pf_part_has_count(const PfPart *part, guint count)
{
    g_auto(PfMessage) answer = {0};
    PfCall call = {"has-count", "counting the part's features", g_variant_new_uint32(count)};
    return pf_part_call(part, call, &answer, NULL) && g_variant_get_boolean(answer.value);
}

static gboolean ask_for_struct(const PfPart *part, PfCall call, void *data, gsize size,
                               GError **error)
{
    g_auto(PfMessage) answer = {0};
    if (!pf_part_call(part, call, &answer, error))
        return FALSE;
    pf_variant_get_struct(answer.value, data, size);
    return TRUE;
}

gboolean pf_part_bounds_after(const PfPart *part, guint step, PfBox *box, GError **error)
{
    PfCall call = {"bounds", "measuring the part", g_variant_new_uint32(step)};
    return ask_for_struct(part, call, box, sizeof *box, error);
}

gboolean pf_part_measure(const PfPart *part, PfMeasures *measures, GCancellable *cancellable,
                         GError **error)
{
    if (part->measured) {
        *measures = part->measures;
        return TRUE;
    }
    PfCall call = {"measure", "measuring the part", .cancellable = cancellable};
    return ask_for_struct(part, call, measures, sizeof *measures, error);
}

static void *take_array(GBytes **block, gsize item_size, guint *length)
{
    gsize size;
    void *data = g_bytes_unref_to_data(g_steal_pointer(block), &size);
    *length = size / item_size;
    return data;
}

static PfMesh *ask_for_mesh(const PfPart *part, const char *name, GVariant *arguments,
                            GCancellable *cancellable, GError **error)
{
    g_auto(PfMessage) answer = {0};
    PfCall call = {name, "meshing the part", arguments, .cancellable = cancellable};
    if (!pf_part_call(part, call, &answer, error))
        return NULL;
    PfMesh *mesh = g_new(PfMesh, 1);
    mesh->positions = take_array(&answer.blocks[0], sizeof(float[3]), &mesh->n_vertices);
    mesh->triangles = take_array(&answer.blocks[1], sizeof(guint32[3]), &mesh->n_triangles);
    mesh->normals = take_array(&answer.blocks[2], sizeof(float[3]), &(guint){0});
    mesh->segments = take_array(&answer.blocks[3], sizeof(float[2][3]), &mesh->n_segments);
    mesh->elements = take_array(&answer.blocks[4], sizeof(PfElement), &mesh->n_elements);
    return mesh;
}

PfMesh *pf_part_mesh(const PfPart *part, GCancellable *cancellable, GError **error)
{
    return ask_for_mesh(part, "screen-mesh", NULL, cancellable, error);
}

PfMesh *pf_part_triangles(const PfPart *part, double deflection, double radians,
                          GCancellable *cancellable, GError **error)
{
    return ask_for_mesh(part, "triangles", g_variant_new("(ddb)", deflection, radians, FALSE),
                        cancellable, error);
}

PfMesh *pf_part_shaded_mesh(const PfPart *part, double deflection, double radians,
                            GCancellable *cancellable, GError **error)
{
    return ask_for_mesh(part, "triangles", g_variant_new("(ddb)", deflection, radians, TRUE),
                        cancellable, error);
}
