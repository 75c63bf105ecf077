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
/* The place at parameter @t of a use of any curved face. @ends are the use's places in the chart,
 * and are not read for a foreign face. */
PfVec pf_use_place(const PfFace *face, const PfUse *use, const PfVec *ends, double t);

/* These two take foreign faces as well. */
PfVec pf_face_point(const PfFace *face, PfVec place, PfVec *du, PfVec *dv);
PfVec pf_use_normal(const PfFace *face, const PfUse *use, double t);

/* Replaces the contents of @found with the indices of the loops whose bounds touch @box. */
void pf_face_find_loops(PfFace *face, const PfBox *box, GArray *found);
/* Whether a flat @loop goes round @point. */
gboolean pf_loop_surrounds(const PfFrame *plane, const PfLoop *loop, PfVec point);
/* Whether @point, which is on the surface, is in the face. On an edge, it may say either. */
gboolean pf_face_contains(PfFace *face, PfVec point);
/* The distance to the nearest straight or circular edge, if that is not clear, or else INFINITY. */
double pf_face_edge_distance(PfFace *face, PfVec point);
/* The bounds of the points where a sphere or a torus reaches further than its edges. */
PfBox pf_face_bulge(PfFace *face);

/* Appends the points of a polyline within pf_edge_slack() mm of an edge of any kind. */
void pf_edge_polyline(const PfEdge *edge, GArray *points);
double pf_edge_slack(const PfEdge *edge);

G_END_DECLS
