/* Welds a mesh and checks that it is closed, in time that grows as its size does. */
#include "engine/io/watertight.h"

/* A coarse mesh can flatten a thin place, so finer ones are tried, each at half the last. */
#define TRIES 3

static guint64 hash_position(const float *position)
{
    guint32 bits[3];
    memcpy(bits, position, sizeof bits);
    guint64 hash = 0;
    for (int i = 0; i < 3; i++)
        hash = (hash ^ hash >> 29 ^ bits[i]) * 0x9E3779B97F4A7C15U;
    return hash;
}

/* Returns each old vertex's new index. A GHashTable here would cost more than the meshing. */
static guint32 *merge_vertices(PfMesh *mesh)
{
    float(*points)[3] = (float(*)[3])mesh->positions;
    guint n_bits = g_bit_storage(mesh->n_vertices) + 1;
    gsize n_slots = (gsize)1 << n_bits;
    g_autofree guint32 *slots = g_new0(guint32, n_slots); /* 1 + a new index */
    guint32 *renamed = g_new(guint32, mesh->n_vertices), n_kept = 0;
    for (guint i = 0; i < mesh->n_vertices; i++) {
        /* Adding zero makes -0 into 0. */
        const float p[] = {points[i][0] + 0.0F, points[i][1] + 0.0F, points[i][2] + 0.0F};
        gsize slot = hash_position(p) >> (64 - n_bits);
        for (; slots[slot]; slot = (slot + 1) & (n_slots - 1)) {
            const float *q = points[slots[slot] - 1];
            if (p[0] == q[0] && p[1] == q[1] && p[2] == q[2])
                break;
        }
        if (!slots[slot]) {
            memcpy(points[n_kept], p, sizeof p);
            slots[slot] = ++n_kept;
        }
        renamed[i] = slots[slot] - 1;
    }
    mesh->n_vertices = n_kept;
    return renamed;
}

void pf_mesh_weld(PfMesh *mesh)
{
    g_autofree guint32 *renamed = merge_vertices(mesh);
    guint32(*triangles)[3] = (guint32(*)[3])mesh->triangles;
    guint n_kept = 0;
    for (guint i = 0; i < mesh->n_triangles; i++) {
        const guint32 t[] = {renamed[triangles[i][0]], renamed[triangles[i][1]],
                             renamed[triangles[i][2]]};
        if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0])
            memcpy(triangles[n_kept++], t, sizeof t);
    }
    mesh->n_triangles = n_kept;
}

/* In a watertight mesh, the triangles round a vertex leave it once for each neighbour, and come
 * back once from each. */
PfSeal pf_mesh_seal(const PfMesh *mesh)
{
    typedef struct {
        guint32 to, from; /* the triangle's other two vertices */
        guint32 next;     /* the vertex's next corner, or 0 */
    } Corner;
    g_autofree Corner *corners = g_new(Corner, 3 * (gsize)mesh->n_triangles + 1);
    g_autofree guint32 *first = g_new0(guint32, mesh->n_vertices);
    guint32 n_corners = 0;
    for (guint i = 0; i < mesh->n_triangles; i++) {
        const guint32 *t = mesh->triangles + 3 * (gsize)i;
        for (int j = 0; j < 3; j++) {
            corners[++n_corners] = (Corner){t[(j + 1) % 3], t[(j + 2) % 3], first[t[j]]};
            first[t[j]] = n_corners;
        }
    }
    g_autofree guint32 *awaited = g_new0(guint32, mesh->n_vertices);
    guint32 touching = 0;
    for (guint vertex = 0; vertex < mesh->n_vertices; vertex++) {
        for (guint32 i = first[vertex]; i; i = corners[i].next)
            touching |= awaited[corners[i].to]++;
        for (guint32 i = first[vertex]; i; i = corners[i].next)
            if (!awaited[corners[i].from]--)
                return PF_SEAL_OPEN;
    }
    return !mesh->n_triangles ? PF_SEAL_OPEN : touching ? PF_SEAL_TOUCHING : PF_SEAL_TIGHT;
}

static void transform(PfMesh *mesh, const PfFrame *frame)
{
    for (guint i = 0; i < mesh->n_vertices; i++) {
        float *p = mesh->positions + 3 * (gsize)i;
        PfVec moved = pf_frame_point(frame, pf_vec(p[0], p[1], p[2]));
        memcpy(p, (float[]){moved.x, moved.y, moved.z}, sizeof(float[3]));
    }
}

PfMesh *pf_export_mesh(const PfExport *export, const PfFrame *frame, GError **error)
{
    double deflection, radians;
    if (!pf_export_fineness(export, &deflection, &radians, error))
        return NULL;
    g_autoptr(PfMesh) closed = NULL;
    for (int i = 0; i < TRIES; i++) {
        g_autoptr(PfMesh) mesh =
            pf_part_triangles(export->part, ldexp(deflection, -i), ldexp(radians, -i),
                              export->options.cancellable, error);
        if (!mesh)
            return NULL;
        if (frame)
            transform(mesh, frame);
        pf_mesh_weld(mesh);
        PfSeal seal = pf_mesh_seal(mesh);
        if (seal == PF_SEAL_TIGHT)
            return g_steal_pointer(&mesh);
        if (seal == PF_SEAL_TOUCHING && !closed)
            closed = g_steal_pointer(&mesh);
    }
    if (closed) {
        pf_export_doubt(export, "The mesh is closed, but touches itself along an "
                                "edge, which some programs refuse.");
        return g_steal_pointer(&closed);
    }
    g_set_error_literal(error, PF_ERROR, PF_ERROR_GEOMETRY,
                        "the part's mesh is not watertight, so it was not written; try another "
                        "deflection, or STEP");
    return NULL;
}
