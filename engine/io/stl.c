/* Binary STL, in mm. */
#include "engine/io/watertight.h"

/* This file and gltf.c write numbers as they lie in memory. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

typedef struct __attribute__((packed)) {
    float normal[3];
    float corners[3][3];
    guint16 unused;
} Facet;

typedef struct __attribute__((packed)) {
    char header[80];
    guint32 n_facets;
    Facet facets[];
} File;

static void fill_facet(Facet *facet, const float *positions, const guint32 *triangle)
{
    PfVec corners[3];
    for (int i = 0; i < 3; i++) {
        const float *p = positions + 3 * (gsize)triangle[i];
        memcpy(facet->corners[i], p, sizeof facet->corners[i]);
        corners[i] = pf_vec(p[0], p[1], p[2]);
    }
    PfVec normal =
        pf_vec_cross(pf_vec_sub(corners[1], corners[0]), pf_vec_sub(corners[2], corners[0]));
    if (pf_vec_dot(normal, normal) > 0)
        normal = pf_vec_unit(normal);
    memcpy(facet->normal, (float[]){normal.x, normal.y, normal.z}, sizeof facet->normal);
    facet->unused = 0;
}

GBytes *pf_encode_stl(const PfExport *export, GError **error)
{
    g_autoptr(PfMesh) mesh = pf_export_mesh(export, NULL, error);
    if (!mesh)
        return NULL;
    gsize size = sizeof(File) + mesh->n_triangles * sizeof(Facet);
    File *file = g_malloc(size);
    *file = (File){"Planform binary STL, in millimetres", mesh->n_triangles};
    for (guint i = 0; i < mesh->n_triangles; i++)
        fill_facet(&file->facets[i], mesh->positions, mesh->triangles + 3 * (gsize)i);
    return g_bytes_new_take(file, size);
}
