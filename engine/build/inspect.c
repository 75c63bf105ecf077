/* Asks the worker about a parameter, a face or an edge. */
#include "engine/build/inspect.h"

#include "engine/plan/reference.h"

gboolean pf_part_dimension(const PfPart *part, const char *parameter, GCancellable *cancellable,
                           PfDimension *dimension, GError **error)
{
    g_auto(PfMessage) answer = {0};
    PfCall call = {"dimension", "finding a dimension", g_variant_new_string(parameter),
                   .cancellable = cancellable};
    if (!pf_part_call(part, call, &answer, error))
        return FALSE;
    pf_variant_get_struct(answer.value, dimension, sizeof *dimension);
    return TRUE;
}

PfNaming *pf_part_name_element(const PfPart *part, const PfElement *element,
                               GCancellable *cancellable, GError **error)
{
    g_auto(PfMessage) answer = {0};
    guint32 kind = pf_element_is_edge(element) ? PF_REFERENCE_EDGES : PF_REFERENCE_FACE;
    PfCall call = {"name-element", "naming the selection",
                   g_variant_new("(uii)", kind, element->step, element->index),
                   .cancellable = cancellable};
    if (!pf_part_call(part, call, &answer, error))
        return NULL;
    PfNaming *naming = g_new(PfNaming, 1);
    g_autoptr(GVariant) indices = NULL;
    g_autoptr(GVariant) sketch = NULL;
    g_variant_get(answer.value, "(s@ai@ay)", &naming->name, &indices, &sketch);
    gsize n;
    gconstpointer items = g_variant_get_fixed_array(indices, &n, sizeof(int));
    naming->indices = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int)), items, n);
    pf_variant_get_struct(sketch, &naming->sketch, sizeof naming->sketch);
    return naming;
}

void pf_naming_free(PfNaming *naming)
{
    if (!naming)
        return;
    g_free(naming->name);
    g_array_unref(naming->indices);
    g_free(naming);
}
