/* A picture of a mesh, drawn with no display. This is all that planform-png.so offers. */
#pragma once

#include "engine/kernel/mesh.h"

/* Returns a PNG file of the whole mesh from the default camera, on white. Only one thread may
 * call, and its OpenGL context is kept for the next picture. */
GBytes *pf_offscreen_png(const PfMesh *mesh, GError **error);
