/* Asks the worker for a solid as the model sees it. */
#include "engine/build/scene.h"

static gconstpointer child_array(GVariant *value, gsize child, gsize item_size, guint *length)
{
    g_autoptr(GVariant) array = g_variant_get_child_value(value, child);
    gsize n;
    gconstpointer items = g_variant_get_fixed_array(array, &n, item_size);
    *length = n;
    return items;
}

PfScene *pf_scene_new(const PfPart *part, GCancellable *cancellable, GError **error)
{
    g_auto(PfMessage) answer = {0};
    PfCall call = {"scene", "listing the part's faces", .cancellable = cancellable};
    if (!pf_part_call(part, call, &answer, error))
        return NULL;
    PfScene *scene = g_atomic_rc_box_new0(PfScene);
    guint n_features, n_sides;
    scene->value = g_variant_ref(answer.value);
    scene->features = child_array(scene->value, 0, sizeof(gint8), &n_features);
    scene->sides = child_array(scene->value, 1, sizeof(guint32), &n_sides);
    scene->n_elements = n_features / PF_SCENE_FEATURES;
    scene->n_faces = scene->n_elements - n_sides / 2;
    return scene;
}

PfScene *pf_scene_ref(PfScene *scene)
{
    return g_atomic_rc_box_acquire(scene);
}

static void scene_clear(gpointer scene)
{
    g_variant_unref(((PfScene *)scene)->value);
    g_free(((PfScene *)scene)->embeddings);
}

void pf_scene_unref(PfScene *scene)
{
    g_atomic_rc_box_release_full(scene, scene_clear);
}

GVariant *pf_scene_faces(const PfScene *scene, int step)
{
    g_autoptr(GVariant) by_step = g_variant_get_child_value(scene->value, 2);
    return g_variant_get_child_value(by_step, step - PF_WHOLE_PART);
}

GVariant *pf_part_names(const PfPart *part, const char *step, PfReferenceKind kind,
                        const char *wanted, int *index, GError **error)
{
    g_auto(PfMessage) answer = {0};
    PfCall call = {"names", "naming the part's faces", g_variant_new("(sus)", step, kind, wanted)};
    GVariant *names = NULL;
    if (pf_part_call(part, call, &answer, error))
        g_variant_get(answer.value, "(i@a(sayau))", index, &names);
    return names;
}
