/* A constrained Delaunay triangulation of points on a grid, where every test is exact.
 *
 * Triangle t has the half-edges 3t to 3t + 2, anticlockwise. */
#pragma once

#include <glib.h>

/* Coordinates run from 0 to this. */
#define PF_GRID_SIZE (1 << 26)

typedef struct {
    gint32 x, y;
} PfDot;

typedef struct {
    int start;     /* the point that it leaves */
    int twin;      /* or -1 */
    gboolean wall; /* the region's boundary runs this way along it */
    gboolean inside;
} PfHalfEdge;

typedef struct {
    PfDot *dots;  /* the first three are far outside the grid */
    int *leaving; /* by point, a half-edge */
    int n_dots, room;
    PfHalfEdge *edges;
    int n_edges;
    int last; /* where the next search begins */
    guint32 luck;
    GArray *pending;
} PfDelaunay;

PfDelaunay *pf_delaunay_new(void);
void pf_delaunay_free(PfDelaunay *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDelaunay, pf_delaunay_free)

/* Starts afresh with @n @dots, and gives the number of each in @numbers; equal dots get one. */
void pf_delaunay_start(PfDelaunay *mesh, const PfDot *dots, int n, int *numbers);
/* Makes a wall with the region on its left. Fails if it crosses another or runs through a point. */
gboolean pf_delaunay_add_wall(PfDelaunay *mesh, int from, int to);
/* Marks what is inside the walls. Fails if they do not close. */
gboolean pf_delaunay_fill(PfDelaunay *mesh);
/* Adds a point to a filled mesh, if it is inside and further than @margin from the walls of its
 * triangle. The search begins at point @near. Returns its number, or -1. */
int pf_delaunay_refine(PfDelaunay *mesh, PfDot dot, int near, double margin);

static inline int pf_half_edge_next(int edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}
