/* Every face and edge of a shape as plain data, for comparing it with another. */
#pragma once

#include "engine/kernel/kernel.h"

G_BEGIN_DECLS

typedef enum {
    PF_CENSUS_LINE,
    PF_CENSUS_CIRCLE,
    PF_CENSUS_ARC,
    PF_CENSUS_CURVE, /* any other */
} PfCensusCurve;

typedef enum {
    PF_CENSUS_PLANE,
    PF_CENSUS_CYLINDER,
    PF_CENSUS_CONE,
    PF_CENSUS_SPHERE,
    PF_CENSUS_TORUS,
    PF_CENSUS_SURFACE, /* any other */
} PfCensusSurface;

typedef struct {
    PfCensusCurve kind;
    guint vertices[2]; /* the same if it is closed */
    PfVec ends[2];
    PfVec centroid;
    double length;
    PfVec centre, axis; /* of a circle or an arc, and otherwise zero */
    double radius;
} PfCensusEdge;

/* What a kind of surface does not have is zero. */
typedef struct {
    PfCensusSurface kind;
    PfVec origin;    /* on a plane or on a cylinder's axis; a cone's apex; or else the centre */
    PfVec axis;      /* a plane's points outward */
    double radii[2]; /* a cone has the one at 1 mm along its side */
} PfCensusFace;

typedef struct {
    guint face, loop, edge;
} PfCensusUse;

/* A straight piece of an edge, for drawing. */
typedef struct {
    PfVec ends[2];
    guint edge;
} PfCensusStroke;

/* The numbers in it count from 0. */
typedef struct {
    GArray *faces, *edges, *strokes;
    GArray *uses; /* loop by loop and face by face; a seam is used twice */
    guint n_vertices;
} PfCensus;

/* Fills the empty arrays of @census. Edges of no length, such as a sphere's poles, are left out. */
gboolean pf_shape_census(const PfShape *shape, PfCensus *census, GError **error);

G_END_DECLS
