/* The lines and arcs of an imported sketch, in its own x and y. Lengths are in mm. */
#pragma once

#include "engine/kernel/vector.h"

/* DeepCAD rounds to 0.00001 mm, and a place is an origin plus a point. So two places that were one
 * in the design may be this many mm apart. */
#define PF_IMPORT_ROUNDING 2.5e-5
/* Ends of curves within this many mm of each other meet. */
#define PF_IMPORT_GAP 2e-4
/* Values within this many mm differ only by the noise of arithmetic. */
#define PF_IMPORT_EXACT 1e-9

/* Orders pointers to coordinates. Those that differ only by the file's rounding are equal. */
int pf_import_compare(gconstpointer a, gconstpointer b, gpointer unused);

typedef struct {
    PfVec from, to; /* the same for a circle */
    PfVec centre;
    double radius;
    double sweep;  /* in radians, anticlockwise; 0 for a line */
    guint profile; /* which of its extrusion's profiles it bounds */
} PfSegment;

#define pf_segment_at(segments, i) (&g_array_index(segments, PfSegment, i))

GArray *pf_segments_new(void);
/* A line if @sweep is 0. */
PfSegment pf_segment_between(PfVec from, PfVec to, double sweep);
PfSegment pf_segment_circle(PfVec centre, double radius);

/* @fraction is 0 at the start and 1 at the end. */
PfVec pf_segment_point(const PfSegment *segment, double fraction);
/* The fraction of @point's foot on the whole line or circle. */
double pf_segment_fraction(const PfSegment *segment, PfVec point);
/* Whether @point is on it, to within the file's rounding. */
gboolean pf_segment_passes(const PfSegment *segment, PfVec point);
double pf_segment_length(const PfSegment *segment);
PfSegment pf_segment_reversed(PfSegment segment);
PfBox pf_segment_bounds(const PfSegment *segment);

/* Whether an odd number of the closed loops that @segments form, in any order, enclose @point. */
gboolean pf_segments_enclose(const GArray *segments, PfVec point);
PfBox pf_segments_bounds(const GArray *segments);
/* Moves those from @first on, by a @frame that does not scale. */
void pf_segments_move(GArray *segments, guint first, const PfFrame *frame);
