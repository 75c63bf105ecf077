/* Triangles and edge lines of a solid, for drawing and for STL. Plain data, in mm. */
#pragma once

#include "engine/kernel/vector.h"

G_BEGIN_DECLS

typedef enum {
    PF_ELEMENT_PLANE,
    PF_ELEMENT_CYLINDER,
    PF_ELEMENT_CONE,
    PF_ELEMENT_SPHERE,
    PF_ELEMENT_TORUS,
    PF_ELEMENT_SURFACE, /* any other */
    PF_ELEMENT_LINE,
    PF_ELEMENT_CIRCLE,
    PF_ELEMENT_ARC,
    PF_ELEMENT_CURVE, /* any other */
} PfElementKind;

/* A face or an edge, with its exact geometry. What its kind does not have is zero. */
typedef struct {
    PfElementKind kind;
    int index;          /* as in PfFaceInfo or PfEdgeInfo */
    int step;           /* that made it */
    int faces[2];       /* the elements that meet at an edge */
    guint first, count; /* its triangles, or its segments */
    PfBox box;
    PfVec point;   /* on a plane, a line or an axis, or else the centre */
    PfVec axis;    /* a plane's outward normal, a line's direction, or the axis */
    double radius; /* of a torus, its tube's */
    double length; /* of an edge */
} PfElement;

static inline gboolean pf_element_is_edge(const PfElement *element)
{
    return element->kind >= PF_ELEMENT_LINE;
}

typedef struct {
    float *positions; /* [n_vertices][3] */
    float *normals;   /* [n_vertices][3], of unit length, outward */
    guint n_vertices;
    guint32 *triangles; /* [n_triangles][3], anticlockwise from outside */
    guint n_triangles;
    float *segments; /* [n_segments][2][3]: the solid's edges, without seams */
    guint n_segments;
    PfElement *elements; /* the faces and then the edges; none if OpenCASCADE made the mesh */
    guint n_elements;
} PfMesh;

/* Frees the arrays and the struct, all from g_malloc(). */
static inline void pf_mesh_free(PfMesh *mesh)
{
    g_free(mesh->positions);
    g_free(mesh->normals);
    g_free(mesh->triangles);
    g_free(mesh->segments);
    g_free(mesh->elements);
    g_free(mesh);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfMesh, pf_mesh_free)

G_END_DECLS
