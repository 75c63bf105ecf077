/* Fillets and chamfers along edges that have one cross-section from end to end. */
#pragma once

#include "engine/brep/joints.h"

/* The blend along one edge. Side 0 is the face that uses the edge forward. */
typedef struct {
    const PfJoint *joint;
    gboolean convex;
    PfFrame plane;      /* of the cross-section at the edge's start; its z is along the edge */
    PfTrack walls[2];   /* in it, from the edge along each face to where the blend meets it */
    PfTrack profile;    /* and from the end of one of those to the end of the other */
    PfTrack springs[2]; /* the lines or arcs where the blend meets the faces, as long as the edge */
} PfStrip;

typedef struct {
    PfBlend kind;
    PfJoints *joints;
    GHashTable *stars;   /* by vertex, a GPtrArray of the PfJoints that end there */
    GPtrArray *strips;   /* PfStrip */
    GHashTable *by_edge; /* the same */
} PfBlending;

/* Returns NULL if some edge has no such cross-section at this @size. @solid must outlive it. */
PfBlending *pf_blending_new(PfBlend kind, const PfShape *solid, const GArray *edges, double size);
void pf_blending_free(PfBlending *blending);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfBlending, pf_blending_free)

/* Trims the faces and puts the blends between them. NULL if one would cross or use up an edge. */
PfShape *pf_blending_stitch(const PfBlending *blending);

/* Returns the solids that the blends take away or add, by @kind. A Boolean with these copes with a
 * face that is used up or has a hole in the way. NULL if they would not give the true blend. */
GPtrArray *pf_blending_slivers(const PfBlending *blending, PfBoolean *kind);

/* Fails, saying where, if a blend is wider than a face or runs into another. */
gboolean pf_blending_check_room(const PfBlending *blending, GError **error);

/* The unit vector along which @edge leaves its vertex at @end. */
PfVec pf_edge_leaving(const PfEdge *edge, int end);
/* Whether two edges leave @vertex in opposite directions. */
gboolean pf_edges_run_on(const PfEdge *a, const PfEdge *b, const PfVertex *vertex);

static inline PfVec pf_strip_contact(const PfStrip *strip, int side)
{
    return pf_track_point(&strip->walls[side], strip->walls[side].to);
}
