/* Points go in one at a time, and edges are flipped until each triangle's circle is empty. */
#include "engine/mesh/delaunay.h"

#include <math.h>
#include <stdlib.h>

#define NEXT pf_half_edge_next

static int previous(int edge)
{
    return NEXT(NEXT(edge));
}

static PfDot start_of(const PfDelaunay *mesh, int edge)
{
    return mesh->dots[mesh->edges[edge].start];
}

/* Positive if @c is left of the line from @a to @b. */
static gint64 turn(PfDot a, PfDot b, PfDot c)
{
    return (gint64)(b.x - a.x) * (c.y - a.y) - (gint64)(b.y - a.y) * (c.x - a.x);
}

static __int128 lifted(PfDot a, PfDot d)
{
    return (gint64)(a.x - d.x) * (a.x - d.x) + (gint64)(a.y - d.y) * (a.y - d.y);
}

static gboolean in_circle(PfDot a, PfDot b, PfDot c, PfDot d)
{
    return lifted(a, d) * turn(d, b, c) + lifted(b, d) * turn(d, c, a) +
               lifted(c, d) * turn(d, a, b) >
           0;
}

static gboolean is_fixed(const PfDelaunay *mesh, int edge)
{
    const PfHalfEdge *half = &mesh->edges[edge];
    return half->twin < 0 || half->wall || mesh->edges[half->twin].wall;
}

static void put(PfDelaunay *mesh, int edge, PfHalfEdge half)
{
    mesh->edges[edge] = half;
    mesh->leaving[half.start] = edge;
    if (half.twin >= 0)
        mesh->edges[half.twin].twin = edge;
}

/* Turns @edge to join the other two corners of its triangles. It moves to the place before. */
static void flip(PfDelaunay *mesh, int edge)
{
    int twin = mesh->edges[edge].twin, before = previous(edge), twin_before = previous(twin);
    PfHalfEdge a = mesh->edges[before], b = mesh->edges[twin_before];
    put(mesh, edge, b);
    put(mesh, twin, a);
    mesh->edges[before] = (PfHalfEdge){a.start, twin_before, FALSE, a.inside};
    mesh->edges[twin_before] = (PfHalfEdge){b.start, before, FALSE, b.inside};
    mesh->leaving[mesh->edges[NEXT(edge)].start] = NEXT(edge);
    mesh->leaving[mesh->edges[NEXT(twin)].start] = NEXT(twin);
}

/* Flips @edge if its triangles' circles are not empty, and so on outward. After a new point, which
 * is across from @edge, only the @far edges can need it. */
static void mend(PfDelaunay *mesh, int edge, gboolean far)
{
    GArray *pending = mesh->pending;
    for (guint n = 0;;) {
        int twin = mesh->edges[edge].twin;
        if (!is_fixed(mesh, edge) &&
            in_circle(start_of(mesh, edge), start_of(mesh, twin), start_of(mesh, previous(edge)),
                      start_of(mesh, previous(twin)))) {
            flip(mesh, edge);
            if (pending->len < n + 3)
                g_array_set_size(pending, 2 * n + 3);
            int *stack = (int *)pending->data;
            stack[n] = NEXT(twin);
            stack[n + 1] = twin;
            stack[n + 2] = NEXT(edge);
            n += far ? 1 : 3;
        } else if (n) {
            edge = g_array_index(pending, int, --n);
        } else {
            return;
        }
    }
}

/* Returns a half-edge of the triangle that holds @dot. Chance keeps the walk from circling. */
static int locate(PfDelaunay *mesh, PfDot dot)
{
    int edge = mesh->last;
    for (int left = 3; left > 0;) {
        if (turn(start_of(mesh, edge), start_of(mesh, NEXT(edge)), dot) >= 0) {
            edge = NEXT(edge);
            left--;
            continue;
        }
        mesh->luck = mesh->luck * 1664525 + 1013904223;
        edge = mesh->edges[edge].twin;
        edge = mesh->luck >> 31 ? NEXT(edge) : previous(edge);
        left = 3;
    }
    return mesh->last = edge;
}

static void make_room(PfDelaunay *mesh, int n_dots)
{
    if (n_dots <= mesh->room)
        return;
    mesh->room = MAX(n_dots, 2 * mesh->room);
    mesh->dots = g_renew(PfDot, mesh->dots, mesh->room);
    mesh->leaving = g_renew(int, mesh->leaving, mesh->room);
    mesh->edges = g_renew(PfHalfEdge, mesh->edges, 6 * (gsize)mesh->room);
}

/* A point on an edge makes a flat triangle, which the first flip takes away. */
static int split(PfDelaunay *mesh, int edge, PfDot dot)
{
    make_room(mesh, mesh->n_dots + 1);
    int number = mesh->n_dots++, first = edge - edge % 3,
        bases[3] = {first, mesh->n_edges, mesh->n_edges + 3};
    PfHalfEdge old[3] = {mesh->edges[first], mesh->edges[first + 1], mesh->edges[first + 2]};
    mesh->dots[number] = dot;
    mesh->n_edges += 6;
    for (int i = 0; i < 3; i++) {
        put(mesh, bases[i], old[i]);
        mesh->edges[bases[i] + 1] =
            (PfHalfEdge){old[(i + 1) % 3].start, bases[(i + 1) % 3] + 2, FALSE, old[i].inside};
        mesh->edges[bases[i] + 2] =
            (PfHalfEdge){number, bases[(i + 2) % 3] + 1, FALSE, old[i].inside};
    }
    mesh->leaving[number] = first + 2;
    for (int i = 0; i < 3; i++)
        mend(mesh, bases[i], TRUE);
    return number;
}

/* The corner of @edge's triangle that is at @dot, or -1. */
static int find_corner(const PfDelaunay *mesh, int edge, PfDot dot)
{
    for (int i = 0; i < 3; i++, edge = NEXT(edge))
        if (start_of(mesh, edge).x == dot.x && start_of(mesh, edge).y == dot.y)
            return mesh->edges[edge].start;
    return -1;
}

PfDelaunay *pf_delaunay_new(void)
{
    PfDelaunay *mesh = g_new0(PfDelaunay, 1);
    mesh->pending = g_array_new(FALSE, FALSE, sizeof(int));
    return mesh;
}

void pf_delaunay_free(PfDelaunay *mesh)
{
    g_free(mesh->dots);
    g_free(mesh->leaving);
    g_free(mesh->edges);
    g_array_unref(mesh->pending);
    g_free(mesh);
}

void pf_delaunay_start(PfDelaunay *mesh, const PfDot *dots, int n, int *numbers)
{
    const gint32 far = 4 * PF_GRID_SIZE;
    const PfDot corners[3] = {{-far, -far}, {2 * far, -far}, {0, 2 * far}};
    make_room(mesh, n + 3);
    mesh->n_dots = mesh->n_edges = 3;
    mesh->last = 0;
    mesh->luck = 0;
    for (int i = 0; i < 3; i++) {
        mesh->dots[i] = corners[i];
        put(mesh, i, (PfHalfEdge){i, -1});
    }
    /* Coarse to fine: each round halves the stride along the boundary. That keeps the flips few, as
     * a random order would, and each point near the last. */
    for (int stride = 1 << g_bit_storage(n); stride; stride /= 2) {
        for (int i = stride - 1; i < n; i += 2 * stride) {
            int edge = locate(mesh, dots[i]), known = find_corner(mesh, edge, dots[i]);
            numbers[i] = known < 0 ? split(mesh, edge, dots[i]) : known;
        }
    }
}

/* The next half-edge anticlockwise that leaves the same point. */
static int rotate(const PfDelaunay *mesh, int edge)
{
    return mesh->edges[previous(edge)].twin;
}

/* The half-edge between two points, or -1. */
static int find_edge(const PfDelaunay *mesh, int from, int to)
{
    if (from < 3)
        return mesh->edges[find_edge(mesh, to, from)].twin;
    int edge = mesh->leaving[from];
    while (mesh->edges[NEXT(edge)].start != to) {
        edge = rotate(mesh, edge);
        if (edge == mesh->leaving[from])
            return -1;
    }
    return edge;
}

typedef struct {
    int from, to;
} Pair;

static gboolean list_crossings(const PfDelaunay *mesh, int from, int to, GArray *crossings)
{
    PfDot a = mesh->dots[from], b = mesh->dots[to];
    int edge = mesh->leaving[from];
    while (turn(a, b, start_of(mesh, NEXT(edge))) >= 0 ||
           turn(a, b, start_of(mesh, previous(edge))) <= 0) {
        edge = rotate(mesh, edge);
        if (edge == mesh->leaving[from])
            return FALSE;
    }
    for (edge = NEXT(edge); !is_fixed(mesh, edge);) {
        g_array_append_vals(crossings,
                            &(Pair){mesh->edges[edge].start, mesh->edges[NEXT(edge)].start}, 1);
        int apex = previous(mesh->edges[edge].twin);
        gint64 side = turn(a, b, start_of(mesh, apex));
        if (!side)
            return mesh->edges[apex].start == to;
        edge = side > 0 ? previous(apex) : apex;
    }
    return FALSE;
}

static gboolean straddles(PfDot a, PfDot b, PfDot c, PfDot d)
{
    gint64 first = turn(a, b, c), second = turn(a, b, d);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

/* Flips the edges that cross from one point to the other, in turn, until none does. */
static gboolean clear_way(PfDelaunay *mesh, int from, int to)
{
    g_autoptr(GArray) crossings = g_array_new(FALSE, FALSE, sizeof(Pair));
    if (!list_crossings(mesh, from, to, crossings))
        return FALSE;
    Pair *ring = (Pair *)crossings->data;
    for (guint size = crossings->len, n = size, head = 0; n; head = (head + 1) % size) {
        Pair pair = ring[head];
        int edge = find_edge(mesh, pair.from, pair.to);
        Pair across = {mesh->edges[previous(edge)].start,
                       mesh->edges[previous(mesh->edges[edge].twin)].start};
        const PfDot *dots = mesh->dots;
        if (straddles(dots[across.from], dots[across.to], dots[pair.from], dots[pair.to])) {
            flip(mesh, edge);
            pair = across;
        }
        if (straddles(dots[from], dots[to], dots[pair.from], dots[pair.to]))
            ring[(head + n) % size] = pair;
        else
            n--;
    }
    return TRUE;
}

gboolean pf_delaunay_add_wall(PfDelaunay *mesh, int from, int to)
{
    int edge = find_edge(mesh, from, to);
    if (edge < 0 && clear_way(mesh, from, to))
        edge = find_edge(mesh, from, to);
    if (edge < 0 || mesh->edges[edge].wall)
        return FALSE;
    mesh->edges[edge].wall = TRUE;
    return TRUE;
}

gboolean pf_delaunay_fill(PfDelaunay *mesh)
{
    g_autofree int *stack = g_new(int, 2 * (gsize)mesh->n_edges);
    int n = 0;
    for (int edge = 0; edge < mesh->n_edges; edge++)
        if (mesh->edges[edge].wall)
            stack[n++] = edge;
    while (n) {
        for (int edge = stack[--n]; !mesh->edges[edge].inside; edge = NEXT(edge)) {
            PfHalfEdge *half = &mesh->edges[edge];
            half->inside = TRUE;
            if (half->wall)
                continue;
            if (is_fixed(mesh, edge))
                return FALSE;
            stack[n++] = half->twin;
        }
    }
    for (int edge = 0; edge < mesh->n_edges; edge++)
        if (mesh->edges[edge].inside && mesh->edges[edge].twin > edge)
            mend(mesh, edge, FALSE);
    return TRUE;
}

int pf_delaunay_refine(PfDelaunay *mesh, PfDot dot, int near, double margin)
{
    mesh->last = mesh->leaving[near];
    int edge = locate(mesh, dot);
    if (!mesh->edges[edge].inside || find_corner(mesh, edge, dot) >= 0)
        return -1;
    for (int i = 0; i < 3; i++, edge = NEXT(edge)) {
        PfDot a = start_of(mesh, edge), b = start_of(mesh, NEXT(edge));
        if (mesh->edges[edge].wall &&
            (double)turn(a, b, dot) <= margin * hypot(b.x - a.x, b.y - a.y))
            return -1;
    }
    return split(mesh, edge, dot);
}
