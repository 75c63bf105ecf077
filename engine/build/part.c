/* A part, and the requests that ask the worker about it. */
#include "engine/build/part.h"

struct PfPart {
    PfPlan *plan;
    PfWorker *worker;
    GStrv doubts;
    gboolean measured;
    PfMeasures measures; /* if so */
};

PfPart *pf_part_build(PfPlan *plan, const PfPartOptions *options, GError **error)
{
    PfPartOptions given = options ? *options : (PfPartOptions){0};
    PfCall call = {"build",        "building the part", g_variant_new_boolean(given.measured),
                   plan,           given.cancellable,   given.progress,
                   given.user_data};
    g_auto(PfMessage) answer = {0};
    if (!pf_worker_call(given.worker, &call, &answer, error))
        return NULL;
    PfPart *part = g_atomic_rc_box_new(PfPart);
    *part = (PfPart){pf_plan_ref(plan), given.worker, g_variant_dup_strv(answer.value, NULL),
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
    return mesh;
}

PfMesh *pf_part_mesh(const PfPart *part, GCancellable *cancellable, GError **error)
{
    return ask_for_mesh(part, "screen-mesh", NULL, cancellable, error);
}

PfMesh *pf_part_triangles(const PfPart *part, double deflection, double radians,
                          GCancellable *cancellable, GError **error)
{
    return ask_for_mesh(part, "triangles", g_variant_new("(dd)", deflection, radians), cancellable,
                        error);
}
