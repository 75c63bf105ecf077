/* Draws a mesh as shaded faces and edge lines, into a window or off screen.
 *
 * The OpenGL context that a renderer was made in must be current for every call on it. */
#pragma once

#include "engine/kernel/mesh.h"
#include "render/camera.h"

G_BEGIN_DECLS

typedef struct PfRenderer PfRenderer;

typedef struct {
    int width, height; /* device pixels */
    float edge_width;  /* device pixels */
    float face_colour[3];
    float edge_colour[3];
} PfDrawOptions;

/* The box around a mesh's vertices. Needs no context. */
void pf_mesh_bounds(const PfMesh *mesh, graphene_box_t *bounds);

/* Fails unless the context has OpenGL 3.3 or OpenGL ES 3.0. */
PfRenderer *pf_renderer_new(GError **error);
void pf_renderer_free(PfRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRenderer, pf_renderer_free)

/* Copies @mesh to the GPU. With NULL, nothing is drawn. */
void pf_renderer_set_mesh(PfRenderer *renderer, const PfMesh *mesh);

/* Fills the bound framebuffer, which needs no depth. The background is left transparent, and
 * alpha is premultiplied. */
void pf_renderer_draw(PfRenderer *renderer, const PfCamera *camera, const PfDrawOptions *options);

G_END_DECLS
