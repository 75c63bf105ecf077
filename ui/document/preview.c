/* Making and sharing previews. */
#include "ui/document/preview.h"

PfPreview *pf_preview_new(PfPart *part, GCancellable *cancellable, GError **error)
{
    PfMeasures measures;
    if (!pf_part_measure(part, &measures, cancellable, error))
        return NULL;
    PfMesh *mesh = pf_part_mesh(part, cancellable, error);
    if (!mesh)
        return NULL;
    PfPreview *preview = g_atomic_rc_box_new(PfPreview);
    *preview = (PfPreview){pf_part_ref(part), mesh, measures};
    pf_mesh_bounds(mesh, &preview->bounds);
    return preview;
}

PfPreview *pf_preview_ref(PfPreview *preview)
{
    return g_atomic_rc_box_acquire(preview);
}

static void preview_clear(gpointer data)
{
    PfPreview *preview = data;
    pf_part_unref(preview->part);
    pf_mesh_free(preview->mesh);
}

void pf_preview_unref(PfPreview *preview)
{
    g_atomic_rc_box_release_full(preview, preview_clear);
}

void pf_preview_assign(PfPreview **slot, PfPreview *preview)
{
    g_autoptr(PfPreview) replaced = *slot;
    *slot = preview ? pf_preview_ref(preview) : NULL;
}
