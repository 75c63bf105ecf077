/* Matches vertices, edges and faces by the rules of Pointer-CAD v2. */
#include "engine/metrics/match.h"

#include "engine/metrics/cloud.h"

struct PfMatcher {
    const PfSurvey *survey;
    double tolerance;
    GArray *vertices;
    PfCloud *vertex_cloud, *middle_cloud;
    GArray *found; /* the last search's result */
};

/* The point halfway along a line or an arc, and otherwise the centroid. */
static PfVec middle_of(const PfCensusEdge *edge)
{
    PfVec out = pf_vec_sub(edge->centroid, edge->centre);
    return edge->kind == PF_CENSUS_ARC && pf_vec_length(out) > 0
               ? pf_vec_along(edge->centre, pf_vec_unit(out), edge->radius)
               : edge->centroid;
}

static GArray *find_vertices(const PfSurvey *survey)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (guint i = 0; i < survey->elements.edges->len; i++) {
        const PfCensusEdge *edge = pf_census_edge(&survey->elements, i);
        gboolean closed = pf_elements_closed(edge);
        g_array_append_vals(all, closed ? &edge->centroid : edge->ends, closed ? 1 : 2);
    }
    g_autofree guint *firsts = pf_points_weld(all, PF_ELEMENTS_SAME * pf_box_diagonal(survey->box));
    GArray *distinct = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (guint i = 0; i < all->len; i++)
        if (firsts[i] == i)
            g_array_append_val(distinct, g_array_index(all, PfVec, i));
    return distinct;
}

PfMatcher *pf_matcher_new(const PfSurvey *survey, double tolerance)
{
    g_autoptr(GArray) middles = g_array_new(FALSE, FALSE, sizeof(PfVec));
    for (guint i = 0; i < survey->elements.edges->len; i++) {
        PfVec middle = middle_of(pf_census_edge(&survey->elements, i));
        g_array_append_val(middles, middle);
    }
    GArray *vertices = find_vertices(survey);
    PfMatcher *matcher = g_new(PfMatcher, 1);
    *matcher = (PfMatcher){survey,
                           tolerance,
                           vertices,
                           pf_cloud_new(vertices),
                           pf_cloud_new(middles),
                           g_array_new(FALSE, FALSE, sizeof(guint))};
    return matcher;
}

void pf_matcher_free(PfMatcher *matcher)
{
    g_array_unref(matcher->vertices);
    pf_cloud_free(matcher->vertex_cloud);
    pf_cloud_free(matcher->middle_cloud);
    g_array_unref(matcher->found);
    g_free(matcher);
}

const GArray *pf_matcher_vertices(const PfMatcher *matcher)
{
    return matcher->vertices;
}

gboolean pf_matcher_has_vertex(PfMatcher *matcher, PfVec vertex)
{
    return pf_cloud_distance(matcher->vertex_cloud, vertex, matcher->tolerance) <
           matcher->tolerance;
}

static gboolean edges_match(const PfCensusEdge *a, const PfCensusEdge *b, double tolerance)
{
    if (a->kind != b->kind || pf_elements_closed(a) != pf_elements_closed(b) ||
        fabs(a->length - b->length) > tolerance || fabs(a->radius - b->radius) > tolerance ||
        !pf_points_within(middle_of(a), middle_of(b), tolerance) ||
        !pf_points_within(a->centre, b->centre, tolerance))
        return FALSE;
    if (pf_elements_closed(a))
        return pf_vec_length(pf_vec_cross(a->axis, b->axis)) * a->radius <= tolerance;
    for (int end = 0; end < 2; end++)
        if (pf_points_within(a->ends[0], b->ends[end], tolerance) &&
            pf_points_within(a->ends[1], b->ends[!end], tolerance))
            return TRUE;
    return FALSE;
}

/* Leaves every edge that matches in the matcher's @found. */
gboolean pf_matcher_has_edge(PfMatcher *matcher, const PfCensusEdge *edge)
{
    PfVec middle = middle_of(edge);
    GArray *found = matcher->found;
    pf_cloud_find(matcher->middle_cloud, (PfBox){middle, middle}, matcher->tolerance, found);
    for (guint i = found->len; i--;)
        if (!edges_match(edge,
                         pf_census_edge(&matcher->survey->elements, g_array_index(found, guint, i)),
                         matcher->tolerance))
            g_array_remove_index_fast(found, i);
    return found->len > 0;
}

static void add_one(PfScoreCount *count, PfScoreSide side, gboolean matched)
{
    count->total[side]++;
    count->matched[side] += matched;
}

/* Finds a face's edges in another solid's faces. The numbers of uses in it count from 1. */
typedef struct {
    PfMatcher *other;
    guint *last_uses;    /* of each of the other's edges */
    guint *earlier_uses; /* of the same edge, for each of the other's uses */
    guint *reached;      /* for each of the other's faces: the last own use of a run that it has */
} FaceSearch;

static void face_search_clear(FaceSearch *search)
{
    g_free(search->last_uses);
    g_free(search->earlier_uses);
    g_free(search->reached);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FaceSearch, face_search_clear)

static FaceSearch face_search_new(PfMatcher *other)
{
    const PfCensus *census = &other->survey->elements;
    FaceSearch search = {other, g_new0(guint, census->edges->len + 1),
                         g_new0(guint, census->uses->len + 1),
                         g_new0(guint, census->faces->len + 1)};
    for (guint i = 0; i < census->uses->len; i++) {
        guint *last = &search.last_uses[pf_census_use(census, i)->edge];
        search.earlier_uses[i + 1] = *last;
        *last = i + 1;
    }
    return search;
}

/* Whether a face of @kind has the edge of own use @use, and those of the uses from @first on. */
static gboolean follow_use(FaceSearch *search, const PfCensus *own, PfCensusSurface kind,
                           guint first, guint use)
{
    const PfCensus *census = &search->other->survey->elements;
    const GArray *found = search->other->found;
    gboolean any = FALSE;
    pf_matcher_has_edge(search->other, pf_census_edge(own, pf_census_use(own, use)->edge));
    for (guint i = 0; i < found->len; i++) {
        for (guint at = search->last_uses[g_array_index(found, guint, i)]; at;
             at = search->earlier_uses[at]) {
            guint face = pf_census_use(census, at - 1)->face;
            if (pf_census_face(census, face)->kind == kind &&
                (use == first || search->reached[face] == use)) {
                search->reached[face] = use + 1;
                any = TRUE;
            }
        }
    }
    return any;
}

/* A whole sphere or torus has no edges to be known by. */
static gboolean has_surface(const PfMatcher *other, const PfCensusFace *face)
{
    const PfCensus *census = &other->survey->elements;
    for (guint i = 0; i < census->faces->len; i++)
        if (pf_elements_share_surface(face, pf_census_face(census, i), other->survey->box,
                                      other->tolerance))
            return TRUE;
    return FALSE;
}

static void count_faces(const PfCensus *own, PfMatcher *other, PfScoreSide side,
                        PfScoreCount *counts)
{
    g_auto(FaceSearch) search = other ? face_search_new(other) : (FaceSearch){0};
    for (guint i = 0, use = 0; i < own->faces->len; i++) {
        const PfCensusFace *face = pf_census_face(own, i);
        gboolean matched = other != NULL;
        guint first = use;
        for (; use < own->uses->len && pf_census_use(own, use)->face == i; use++)
            matched = matched && follow_use(&search, own, face->kind, first, use);
        matched = matched && (use > first || has_surface(other, face));
        add_one(&counts[PF_SCORE_FACE], side, matched);
        if (face->kind <= PF_CENSUS_CYLINDER)
            add_one(&counts[PF_SCORE_PLANE + face->kind], side, matched);
    }
}

gboolean *pf_matcher_count(const PfMatcher *own, PfMatcher *other, PfScoreSide side,
                           PfScoreCount *counts)
{
    const PfCensus *census = &own->survey->elements;
    for (guint i = 0; i < own->vertices->len; i++)
        add_one(&counts[PF_SCORE_VERTEX], side,
                other && pf_matcher_has_vertex(other, g_array_index(own->vertices, PfVec, i)));
    gboolean *found = g_new0(gboolean, census->edges->len + 1);
    for (guint i = 0; i < census->edges->len; i++) {
        const PfCensusEdge *edge = pf_census_edge(census, i);
        found[i] = other && pf_matcher_has_edge(other, edge);
        add_one(&counts[PF_SCORE_EDGE], side, found[i]);
        if (edge->kind != PF_CENSUS_CURVE)
            add_one(&counts[PF_SCORE_LINE + edge->kind], side, found[i]);
    }
    count_faces(census, other, side, counts);
    return found;
}
