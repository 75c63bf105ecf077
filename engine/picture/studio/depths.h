/* Which triangle of a mesh is nearest in each cell of a grid. */
#pragma once

#include "engine/kernel/mesh.h"
#include "engine/picture/studio/paint.h"

#define PF_NO_DEPTH (-1e9F)

/* Over one triangle. The values are the normal's x, y and z, and then the height. */
typedef struct {
    PfFloats origin, per_column, per_row;
} PfFacet;

typedef struct {
    int width, height;
    float *heights;  /* [height][width], toward the viewer, or PF_NO_DEPTH */
    int *nearest;    /* [height][width], 1 more than the triangle's number, or 0 */
    PfFacet *facets; /* by those numbers */
} PfDepths;

/* @seen has each vertex's column, row and height. Triangles that face away are left out. */
PfDepths *pf_depths_new(int width, int height, const PfMesh *mesh, const PfFloats *seen);
void pf_depths_free(PfDepths *depths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDepths, pf_depths_free)

static inline PfFloats pf_facet_at(const PfFacet *facet, float column, float row)
{
    return facet->origin + facet->per_column * column + facet->per_row * row;
}

/* Item @index of one of a mesh's arrays of points. */
static inline PfVec pf_mesh_point(const float *points, gsize index)
{
    return pf_vec(points[3 * index], points[3 * index + 1], points[3 * index + 2]);
}
