/* Meshes that enclose their solid, for files. */
#pragma once

#include "engine/io/encode.h"

/* Makes one of the vertices that are at exactly one position, and drops the triangles that this
 * leaves with two corners. The mesh must have no normals. */
void pf_mesh_weld(PfMesh *mesh);

typedef enum {
    PF_SEAL_OPEN,     /* empty, or more triangles run one way along some edge than the other */
    PF_SEAL_TOUCHING, /* closed, but some edge has more than two triangles */
    PF_SEAL_TIGHT,
} PfSeal;

PfSeal pf_mesh_seal(const PfMesh *mesh);

/* Returns the part's welded and watertight mesh, taken through @frame unless that is NULL. */
PfMesh *pf_export_mesh(const PfExport *export, const PfFrame *frame, GError **error);
