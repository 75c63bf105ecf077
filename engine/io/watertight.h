/* Meshes that enclose their solid, for files. */
#pragma once

#include "engine/io/encode.h"

/* Makes one of the vertices that are at exactly one position, and drops the triangles that this
 * leaves with two corners. The mesh must have no normals. */
void pf_mesh_weld(PfMesh *mesh);

/* Whether there are triangles, and each edge has just two, which run along it opposite ways. */
gboolean pf_mesh_is_watertight(const PfMesh *mesh);

/* Returns the part's welded and watertight mesh, taken through @frame unless that is NULL. */
PfMesh *pf_export_mesh(const PfExport *export, const PfFrame *frame, GError **error);
