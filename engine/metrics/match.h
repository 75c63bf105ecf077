/* Which vertices, edges and faces of one solid another has too. */
#pragma once

#include "engine/metrics/scores.h"
#include "engine/metrics/survey.h"

/* Finds elements in one solid, which must outlive it. */
typedef struct PfMatcher PfMatcher;

PfMatcher *pf_matcher_new(const PfSurvey *survey, double tolerance);
void pf_matcher_free(PfMatcher *matcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfMatcher, pf_matcher_free)

/* The solid's distinct vertices, as PfVecs. */
const GArray *pf_matcher_vertices(const PfMatcher *matcher);
gboolean pf_matcher_has_vertex(PfMatcher *matcher, PfVec vertex);
gboolean pf_matcher_has_edge(PfMatcher *matcher, const PfCensusEdge *edge);

/* Adds the elements of @own, and those of them that @other has, to the @counts of @side. @other may
 * be NULL. Returns, for each edge, whether it was found. */
gboolean *pf_matcher_count(const PfMatcher *own, PfMatcher *other, PfScoreSide side,
                           PfScoreCount *counts);
