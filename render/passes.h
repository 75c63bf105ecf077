/* The renderer's members, shared by the files that implement it. */
#pragma once

#include "render/canvas.h"
#include "render/renderer.h"

#define POINT_BYTES (3 * sizeof(float))

enum {
    POSITIONS,
    NORMALS,
    TRIANGLES,
    SEGMENTS,
    N_BUFFERS
};

typedef struct {
    GLuint program;
    GLuint vertex_array;
    guint count; /* of triangles or segments */
} Pass;

struct PfRenderer {
    PfCanvas canvas;
    Pass faces, edges, grid, cap;
    GLuint buffers[N_BUFFERS];
    graphene_box_t bounds;
};
