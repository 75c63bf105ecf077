/* Fills one face with triangles, in its surface's u and v. */
#include "engine/brep/chart.h"
#include "engine/brep/tree.h"
#include "engine/kernel/foreign.h"
#include "engine/mesh/mesher.h"

/* How curved a face is, is sampled on a grid of this many cells each way. */
#define SAMPLES 8
#define MAX_CELLS 1000
/* A surface with a crease or a fold would be refined for ever. */
#define MAX_ROUNDS 16
#define MAX_GROWTH 32
/* Within a face that curves twice, an edge may sag by this part of the deflection. */
#define EDGE_SHARE 0.75

/* Takes places to the Delaunay grid, where a cell of the mesh is about square. */
typedef struct {
    PfMesher *mesher;
    PfFace *face;
    gboolean reversed;
    PfBox range;
    PfVec cells; /* across the range */
    PfVec scale;
} Sheet;

static PfNode node_at(const Sheet *sheet, PfVec place)
{
    PfVec du, dv, point = pf_face_point(sheet->face, place, &du, &dv);
    if (!sheet->face->foreign)
        return (PfNode){point, place, pf_surface_normal_at(&sheet->face->surface, place)};
    /* A pole has a normal only just beside it. */
    PfVec middle = pf_vec_middle(sheet->range.min, sheet->range.max);
    if (pf_vec_length(pf_vec_cross(du, dv)) <
        PF_SAME_DISTANCE * (pf_vec_dot(du, du) + pf_vec_dot(dv, dv)))
        pf_face_point(sheet->face, pf_vec_along(place, pf_vec_sub(middle, place), 1e-4), &du, &dv);
    return (PfNode){point, place,
                    pf_vec_scale(pf_vec_unit(pf_vec_cross(du, dv)), sheet->reversed ? -1 : 1)};
}

/* Across a pole, the rim stays at one point while u goes on. */
static void cross_pole(PfMesher *mesher, PfVec point, PfVec from, PfVec to)
{
    int n = ceil(fabs(to.x - from.x) / mesher->radians - PF_CLEAR_ANGLE);
    for (int i = 0; i < n; i++)
        g_array_append_vals(
            mesher->rim, &(PfNode){point, pf_vec_along(from, pf_vec_sub(to, from), (double)i / n)},
            1);
}

static void add_loop(PfMesher *mesher, const PfFace *face, const PfLoop *loop, const PfVec *chart)
{
    for (guint i = 0; i < loop->n_uses; i++) {
        const PfUse *use = &loop->uses[i];
        const PfChain *chain = g_hash_table_lookup(mesher->chains, use->edge);
        guint first = mesher->rim->len;
        PfNode *nodes =
            &g_array_index(g_array_set_size(mesher->rim, first + chain->n - 1), PfNode, first);
        for (guint j = 0; j + 1 < chain->n; j++) {
            PfBead bead = g_array_index(mesher->beads, PfBead,
                                        chain->first + (use->reversed ? chain->n - 1 - j : j));
            nodes[j].point = bead.point;
            nodes[j].place = chart || face->foreign
                                 ? pf_use_place(face, use, chart ? chart + 2 * i : NULL, bead.t)
                                 : pf_surface_place(&face->surface, bead.point, bead.point);
        }
        PfVec end = pf_use_vertex(use, 1)->point;
        if (chart && pf_surface_at_pole(&face->surface, end))
            cross_pole(mesher, end, chart[2 * i + 1], chart[2 * ((i + 1) % loop->n_uses)]);
    }
    g_array_append_val(mesher->stops, mesher->rim->len);
}

static void list_rim(Sheet *sheet)
{
    PfMesher *mesher = sheet->mesher;
    PfFace *face = sheet->face;
    const PfVec *chart =
        face->foreign || face->surface.kind == PF_SURFACE_PLANE ? NULL : pf_face_chart(face);
    g_array_set_size(mesher->rim, 0);
    g_array_set_size(mesher->stops, 0);
    for (guint i = 0; i < face->loops->len; i++) {
        add_loop(mesher, face, pf_face_loop(face, i), chart);
        if (chart)
            chart += 2 * pf_face_loop(face, i)->n_uses;
    }
    for (guint i = 0; i < mesher->rim->len; i++)
        sheet->range = pf_box_add(sheet->range, g_array_index(mesher->rim, PfNode, i).place);
}

static PfVec place_within(const Sheet *sheet, double u, double v)
{
    PfVec size = pf_vec_sub(sheet->range.max, sheet->range.min);
    return pf_vec_along(sheet->range.min, pf_vec(size.x * u, size.y * v, 0), 1);
}

/* How many chords the face needs along u (@axis 0) or v, where it needs most. */
static double count_cells(const Sheet *sheet, int axis)
{
    double sag =
               sheet->mesher->deflection * (pf_face_curves_twice(sheet->face) ? PF_MESH_SHARE : 1),
           most = 1;
    if (sheet->face->surface.kind <= PF_SURFACE_CONE && axis)
        return 1;
    for (int line = 0; line < 3; line++) {
        PfNode last = {0};
        double sum = 0;
        for (int i = 0; i <= SAMPLES; i++) {
            double along = (double)i / SAMPLES;
            PfNode node = node_at(sheet, axis ? place_within(sheet, line / 2.0, along)
                                              : place_within(sheet, along, line / 2.0));
            double angle = 2 * asin(fmin(1, pf_distance(node.normal, last.normal) / 2));
            sum += i ? fmax(angle / sheet->mesher->radians,
                            sqrt(angle * pf_distance(node.point, last.point) / (8 * sag)))
                     : 0;
            last = node;
        }
        most = fmax(most, sum);
    }
    return fmin(ceil(most - PF_CLEAR_ANGLE), MAX_CELLS);
}

static void choose_scale(Sheet *sheet)
{
    PfVec size = pf_vec_sub(sheet->range.max, sheet->range.min);
    sheet->cells = sheet->face->surface.kind == PF_SURFACE_PLANE
                       ? size
                       : pf_vec(count_cells(sheet, 0), count_cells(sheet, 1), 0);
    double cell = PF_GRID_SIZE / fmax(sheet->cells.x, sheet->cells.y);
    sheet->scale = pf_vec(cell * sheet->cells.x / size.x, cell * sheet->cells.y / size.y, 0);
}

/* A reversed face is mirrored, so that its loops run anticlockwise. */
static PfDot dot_at(const Sheet *sheet, PfVec place)
{
    double v = sheet->reversed ? sheet->range.max.y - place.y : place.y - sheet->range.min.y;
    return (PfDot){(gint32)((place.x - sheet->range.min.x) * sheet->scale.x + 0.5),
                   (gint32)(v * sheet->scale.y + 0.5)};
}

static gboolean same_point(PfVec a, PfVec b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static gboolean fill_rim(Sheet *sheet)
{
    PfMesher *mesher = sheet->mesher;
    guint n = mesher->rim->len;
    const PfNode *rim = (const PfNode *)mesher->rim->data;
    g_autofree PfDot *dots = g_new(PfDot, n);
    g_autofree int *numbers = g_new(int, n);
    for (guint i = 0; i < n; i++)
        dots[i] = dot_at(sheet, rim[i].place);
    pf_delaunay_start(mesher->delaunay, dots, n, numbers);
    PfNode *nodes = (PfNode *)g_array_set_size(mesher->nodes, mesher->delaunay->n_dots)->data;
    for (guint i = 0; i < n; i++)
        nodes[numbers[i]] = (PfNode){
            rim[i].point, rim[i].place,
            sheet->face->foreign ? node_at(sheet, rim[i].place).normal
                                 : pf_surface_normal_at(&sheet->face->surface, rim[i].place)};
    for (guint i = 0, loop = 0, first = 0; i < n; i++) {
        guint stop = pf_index(mesher->stops, loop), next = i + 1 < stop ? i + 1 : first;
        if (!same_point(nodes[numbers[i]].point, rim[i].point) ||
            !pf_delaunay_add_wall(mesher->delaunay, numbers[i], numbers[next]))
            return FALSE;
        if (i + 1 == stop) {
            first = stop;
            loop++;
        }
    }
    return pf_delaunay_fill(mesher->delaunay);
}

static gboolean add_node(Sheet *sheet, const PfNode *node, int near, double margin)
{
    if (pf_delaunay_refine(sheet->mesher->delaunay, dot_at(sheet, node->place), near, margin) < 0)
        return FALSE;
    g_array_append_vals(sheet->mesher->nodes, node, 1);
    return TRUE;
}

static void sow_grid(Sheet *sheet)
{
    double margin = 0.4 * PF_GRID_SIZE / fmax(sheet->cells.x, sheet->cells.y);
    for (int i = 1; i < sheet->cells.x; i++) {
        for (int j = 1; j < sheet->cells.y; j++) {
            PfNode node =
                node_at(sheet, place_within(sheet, i / sheet->cells.x, j / sheet->cells.y));
            add_node(sheet, &node, (int)sheet->mesher->nodes->len - 1, margin);
        }
    }
}

/* Halves each inner edge that strays from the face. Returns whether there was any. */
static gboolean halve_strays(Sheet *sheet)
{
    PfMesher *mesher = sheet->mesher;
    double sag = mesher->deflection * (pf_face_curves_twice(sheet->face) ? EDGE_SHARE : 1),
           straightest = cos(fmin(2 * mesher->radians, G_PI / 2));
    gboolean any = FALSE;
    for (int edge = 0, n = mesher->delaunay->n_edges; edge < n; edge++) {
        const PfHalfEdge *half = &mesher->delaunay->edges[edge];
        if (!half->inside || half->wall || half->twin < edge)
            continue;
        const PfNode *a = &g_array_index(mesher->nodes, PfNode, half->start),
                     *b = &g_array_index(mesher->nodes, PfNode,
                                         mesher->delaunay->edges[half->twin].start);
        double agreement = pf_vec_dot(a->normal, b->normal);
        PfNode middle = node_at(sheet, pf_vec_middle(a->place, b->place));
        if (agreement < straightest ||
            fabs(pf_vec_dot(pf_vec_sub(middle.point, pf_vec_middle(a->point, b->point)),
                            middle.normal)) > sag)
            any |= add_node(sheet, &middle, half->start, 0);
    }
    return any;
}

static void emit(PfMesher *mesher)
{
    const int n_far = 3;
    const PfNode *nodes = (const PfNode *)mesher->nodes->data;
    guint first = mesher->positions->len, n = mesher->nodes->len - n_far;
    float *position =
        (float *)g_array_set_size(mesher->positions, first + n)->data + 3 * (gsize)first;
    float *normal = (float *)g_array_set_size(mesher->normals, first + n)->data + 3 * (gsize)first;
    for (const PfNode *node = nodes + n_far; node < nodes + n_far + n;
         node++, position += 3, normal += 3) {
        memcpy(position, (float[]){node->point.x, node->point.y, node->point.z}, 3 * sizeof(float));
        memcpy(normal, (float[]){node->normal.x, node->normal.y, node->normal.z},
               3 * sizeof(float));
    }
    for (int edge = 0; edge < mesher->delaunay->n_edges; edge += 3) {
        const PfHalfEdge *half = &mesher->delaunay->edges[edge];
        if (!half->inside)
            continue;
        PfVec a = nodes[half[0].start].point, b = nodes[half[1].start].point,
              c = nodes[half[2].start].point;
        guint32 corners[3] = {first + half[0].start - n_far, first + half[1].start - n_far,
                              first + half[2].start - n_far};
        if (!same_point(a, b) && !same_point(b, c) && !same_point(c, a))
            g_array_append_vals(mesher->triangles, corners, 1);
    }
}

gboolean pf_mesher_add_face(PfMesher *mesher, PfFace *face)
{
    Sheet sheet = {mesher, face,
                   face->foreign ? pf_foreign_reversed(face->foreign) : face->surface.reversed,
                   pf_box_empty()};
    list_rim(&sheet);
    choose_scale(&sheet);
    if (mesher->rim->len < 3 || !isfinite(sheet.scale.x + sheet.scale.y) || !fill_rim(&sheet))
        return FALSE;
    if (face->surface.kind != PF_SURFACE_PLANE) {
        sow_grid(&sheet);
        guint most = MAX_GROWTH * mesher->nodes->len;
        for (int round = 0; halve_strays(&sheet); round++)
            if (round == MAX_ROUNDS || mesher->nodes->len > most)
                return FALSE;
    }
    emit(mesher);
    return TRUE;
}
