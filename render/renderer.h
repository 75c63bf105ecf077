/* Draws a mesh as shaded faces with their edges and silhouettes, into a window or off screen.
 *
 * The OpenGL context that a renderer was made in must be current for every call on it. */
#pragma once

#include "engine/kernel/mesh.h"
#include "render/camera.h"

G_BEGIN_DECLS

/* clang-format off */
#define PF_FACE_COLOUR {0.58F, 0.71F, 0.87F}
#define PF_EDGE_COLOUR {0.07F, 0.11F, 0.18F}
/* clang-format on */

typedef struct PfRenderer PfRenderer;

/* A face or an edge in another colour. */
typedef struct {
    const PfElement *element; /* of the mesh */
    const float *colour;      /* [3] */
} PfHighlight;

/* Hides what is further than @level along @normal. A zero normal hides nothing. */
typedef struct {
    PfVec normal;
    double level;
} PfSection;

typedef struct {
    int width, height; /* device pixels */
    float edge_width;  /* device pixels */
    float face_colour[3];
    float edge_colour[3];
    /* These may be left zero. */
    float grid_colour[4];          /* of a grid under the part, with the X and Y axes */
    const PfHighlight *highlights; /* later ones cover earlier ones */
    guint n_highlights;
    PfSection section; /* square to an axis */
} PfDrawOptions;

/* The box around a mesh's vertices. Needs no context. */
void pf_mesh_bounds(const PfMesh *mesh, graphene_box_t *bounds);

/* The distance between the grid's finest lines, in mm. */
double pf_grid_pitch(const PfCamera *camera);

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
