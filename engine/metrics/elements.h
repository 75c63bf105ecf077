/* A solid's faces and edges, whatever seams and splits its kernel or its file gave it. */
#pragma once

#include "engine/kernel/census.h"

#define pf_census_face(census, i) (&g_array_index((census)->faces, PfCensusFace, i))
#define pf_census_edge(census, i) (&g_array_index((census)->edges, PfCensusEdge, i))
#define pf_census_use(census, i) (&g_array_index((census)->uses, PfCensusUse, i))
#define pf_census_stroke(census, i) (&g_array_index((census)->strokes, PfCensusStroke, i))

/* Within this part of a solid's diagonal, its own points and surfaces are one. */
#define PF_ELEMENTS_SAME 1e-6

PfCensus pf_elements_empty(void);
void pf_elements_clear(PfCensus *census);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfCensus, pf_elements_clear)

/* Fills the empty @census, with neighbouring faces on one surface merged, no seams, and edges that
 * continue each other joined. Each face then uses an edge once. @box holds the shape. */
gboolean pf_elements_find(const PfShape *shape, PfBox box, PfCensus *census, GError **error);

/* Whether two faces' surfaces are within @tolerance of each other across @box. */
gboolean pf_elements_share_surface(const PfCensusFace *a, const PfCensusFace *b, PfBox box,
                                   double tolerance);

static inline gboolean pf_elements_closed(const PfCensusEdge *edge)
{
    return edge->vertices[0] == edge->vertices[1];
}

static inline gboolean pf_points_within(PfVec a, PfVec b, double tolerance)
{
    PfVec apart = pf_vec_sub(a, b);
    return pf_vec_dot(apart, apart) <= tolerance * tolerance;
}

PfCensusEdge pf_elements_move_edge(PfCensusEdge edge, const PfFrame *pose);
void pf_elements_move(PfCensus *census, const PfFrame *pose);
