/* A part with all that the window shows of it, so that showing it takes no kernel work.
 *
 * A preview never changes, and any thread may hold one. */
#pragma once

#include "engine/build/part.h"
#include "render/renderer.h"

G_BEGIN_DECLS

typedef struct {
    PfPart *part;
    PfMesh *mesh;
    PfMeasures measures;
    graphene_box_t bounds;
} PfPreview;

/* Meshes and measures @part, which is too slow for the main thread. */
PfPreview *pf_preview_new(PfPart *part, GCancellable *cancellable, GError **error);

PfPreview *pf_preview_ref(PfPreview *preview);
void pf_preview_unref(PfPreview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPreview, pf_preview_unref)

/* Makes *@slot hold a reference to @preview in place of what it held. Either may be NULL. */
void pf_preview_assign(PfPreview **slot, PfPreview *preview);

G_END_DECLS
