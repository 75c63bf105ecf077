/* A face laid out flat in its surface's u and v: where its edges run, and what it holds. */
#pragma once

#include "engine/brep/topology.h"

G_BEGIN_DECLS

/* Fills @places with where each use of @loop begins and stops on a turned @surface. They are
 * continuous, but across a pole. Returns the area in u and v, positive for an outer loop, or NaN
 * if the loop does not come back to where it began. */
double pf_loop_chart(const PfSurface *surface, const PfLoop *loop, PfVec *places);
/* The same area, on any surface but a free one. */
double pf_loop_charted_area(const PfSurface *surface, const PfLoop *loop);

/* The places of all the uses of a turned face that is not foreign, in PF_FOR_EACH_USE's order. */
const PfVec *pf_face_chart(PfFace *face);
static inline PfVec pf_face_chart_middle(const PfFace *face)
{
    return pf_vec_middle(face->cache.range.min, face->cache.range.max);
}
/* The place at parameter @t of a use of any curved face. @ends are the use's places in the chart,
 * and are not read for a foreign face. */
PfVec pf_use_place(const PfFace *face, const PfUse *use, const PfVec *ends, double t);

/* These two take foreign faces as well. */
PfVec pf_face_point(const PfFace *face, PfVec place, PfVec *du, PfVec *dv);
PfVec pf_use_normal(const PfFace *face, const PfUse *use, double t);

/* Replaces the contents of @found with the indices of the loops whose bounds touch @box. */
void pf_face_find_loops(PfFace *face, const PfBox *box, GArray *found);
/* Returns the PfEdges whose bounds touch @box. */
GPtrArray *pf_face_find_edges(PfFace *face, const PfBox *box);
/* Whether @point, which is on the surface, is in the face. On an edge, it may say either. */
gboolean pf_face_contains(PfFace *face, PfVec point);
/* The distance to the nearest edge, if that is @within, or else INFINITY. */
double pf_face_edge_distance(PfFace *face, PfVec point, double within);
/* The bounds of the points where a sphere or a torus reaches further than its edges. */
PfBox pf_face_bulge(PfFace *face);

G_END_DECLS
