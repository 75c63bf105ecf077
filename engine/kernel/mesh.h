/* Triangles and edge lines of a solid, for drawing and for STL. Plain data, in mm. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct {
    float *positions; /* [n_vertices][3] */
    float *normals;   /* [n_vertices][3], of unit length, outward */
    guint n_vertices;
    guint32 *triangles; /* [n_triangles][3], anticlockwise from outside */
    guint n_triangles;
    float *segments; /* [n_segments][2][3]: the solid's edges, without seams */
    guint n_segments;
} PfMesh;

/* Frees the arrays and the struct, all from g_malloc(). */
static inline void pf_mesh_free(PfMesh *mesh)
{
    g_free(mesh->positions);
    g_free(mesh->normals);
    g_free(mesh->triangles);
    g_free(mesh->segments);
    g_free(mesh);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfMesh, pf_mesh_free)

G_END_DECLS
