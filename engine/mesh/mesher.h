/* Triangles of a shape. Faces share the points along their edges, so a solid's mesh is watertight.
 */
#pragma once

#include "engine/brep/joints.h"
#include "engine/mesh/delaunay.h"

/* As pf_shape_mesh(). Returns NULL if some face defeats it. */
PfMesh *pf_direct_mesh(const PfShape *shape, double deflection, double radians);

/* The points along an edge. */
typedef struct {
    guint first, n;
    double fineness; /* what the deflection is multiplied by */
} PfChain;

typedef struct {
    PfVec point;
    double t;
} PfBead;

typedef struct {
    PfVec point, place, normal;
} PfNode;

typedef struct {
    double deflection, radians;
    GHashTable *chains; /* by edge */
    GArray *beads;      /* PfBead, for all the chains */
    GArray *positions, *normals, *triangles, *elements;

    /* For one face at a time. */
    PfDelaunay *delaunay;
    GArray *rim;   /* PfNode: the face's loops, one after another */
    GArray *stops; /* guint: where each loop stops in that */
    GArray *nodes; /* PfNode, by the Delaunay mesh's numbers */
} PfMesher;

/* On a face that curves both ways, a triangle's sag is the sum of that along u and along v, and is
 * greatest at its middle. So each of those gets this part of the deflection. */
#define PF_MESH_SHARE (1.0 / 3)

static inline gboolean pf_face_curves_twice(const PfFace *face)
{
    return face->surface.kind > PF_SURFACE_CONE;
}

/* Adds the face's triangles. Fails if its edges' chords cross. */
gboolean pf_mesher_add_face(PfMesher *mesher, PfFace *face);

/* These leave an element's triangles or segments to be filled in. */
PfElement pf_mesher_describe_face(const PfFace *face, int index);
PfElement pf_mesher_describe_edge(const PfJoints *joints, int index);
