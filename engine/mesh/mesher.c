/* Divides a shape's edges, and has each face filled. */
#include "engine/mesh/mesher.h"

/* Where a wall is thinner than the deflection, chords cross. Its edges are then divided again,
 * this much more finely, up to so many times. */
#define REFINEMENT (1.0 / 6)
#define MAX_ATTEMPTS 6

static PfChain *find_chain(PfMesher *mesher, PfArena *arena, PfEdge *edge)
{
    PfChain *chain = g_hash_table_lookup(mesher->chains, edge);
    if (!chain) {
        g_hash_table_insert(mesher->chains, edge, chain = pf_arena_new0(arena, PfChain, 1));
        chain->fineness = 1;
    }
    return chain;
}

static void divide_edges(PfMesher *mesher)
{
    g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_set_size(mesher->beads, 0);
    GHashTableIter each;
    g_hash_table_iter_init(&each, mesher->chains);
    for (gpointer key, value; g_hash_table_iter_next(&each, &key, &value);) {
        const PfEdge *edge = key;
        PfChain *chain = value;
        pf_track_divide(&edge->track, mesher->deflection * chain->fineness,
                        mesher->radians * fmin(1, sqrt(chain->fineness / PF_MESH_SHARE)),
                        g_array_set_size(parameters, 0));
        chain->first = mesher->beads->len;
        chain->n = parameters->len;
        PfBead *beads = &g_array_index(g_array_set_size(mesher->beads, chain->first + chain->n),
                                       PfBead, chain->first);
        for (guint i = 0; i < chain->n; i++) {
            double t = g_array_index(parameters, double, i);
            beads[i] = (PfBead){i && i + 1 < chain->n ? pf_track_point(&edge->track, t)
                                                      : edge->ends[i > 0]->point,
                                t};
        }
    }
}

static gboolean add_faces(PfMesher *mesher, const PfShape *shape)
{
    divide_edges(mesher);
    g_array_set_size(mesher->positions, 0);
    g_array_set_size(mesher->normals, 0);
    g_array_set_size(mesher->triangles, 0);
    g_array_set_size(mesher->elements, 0);
    gboolean all = TRUE;
    for (guint i = 0; i < shape->faces->len; i++) {
        PfFace *face = pf_shape_face_at(shape, i);
        PfElement element = pf_mesher_describe_face(face, (int)i);
        element.first = mesher->triangles->len;
        gboolean added = pf_mesher_add_face(mesher, face);
        element.count = mesher->triangles->len - element.first;
        g_array_append_val(mesher->elements, element);
        if (added)
            continue;
        all = FALSE;
        PF_FOR_EACH_USE (use, face)
            ((PfChain *)g_hash_table_lookup(mesher->chains, use->edge))->fineness *= REFINEMENT;
    }
    return all;
}

static GArray *list_segments(const PfMesher *mesher, const PfShape *shape)
{
    GArray *segments = g_array_sized_new(FALSE, FALSE, 6 * sizeof(float), mesher->beads->len);
    g_autoptr(PfJoints) joints = pf_joints_new(shape);
    for (guint i = 0; i < joints->joints->len; i++) {
        const PfJoint *joint = pf_joint_at(joints, i);
        if (joint->sides[0].face == joint->sides[1].face)
            continue;
        const PfChain *chain = g_hash_table_lookup(mesher->chains, joint->edge);
        PfElement element = pf_mesher_describe_edge(joints, (int)i);
        element.first = segments->len;
        element.count = chain->n - 1;
        g_array_append_val(mesher->elements, element);
        const PfBead *beads = &g_array_index(mesher->beads, PfBead, chain->first);
        for (guint j = 1; j < chain->n; j++) {
            PfVec a = beads[j - 1].point, b = beads[j].point;
            float ends[6] = {a.x, a.y, a.z, b.x, b.y, b.z};
            g_array_append_vals(segments, ends, 1);
        }
    }
    return segments;
}

static PfMesh *take_mesh(PfMesher *mesher, const PfShape *shape)
{
    g_autoptr(GArray) segments = list_segments(mesher, shape);
    PfMesh *mesh = g_new(PfMesh, 1);
    *mesh = (PfMesh){.n_vertices = mesher->positions->len,
                     .n_triangles = mesher->triangles->len,
                     .n_segments = segments->len,
                     .n_elements = mesher->elements->len};
    mesh->positions = g_array_steal(mesher->positions, NULL);
    mesh->normals = g_array_steal(mesher->normals, NULL);
    mesh->triangles = g_array_steal(mesher->triangles, NULL);
    mesh->segments = g_array_steal(segments, NULL);
    mesh->elements = g_array_steal(mesher->elements, NULL);
    return mesh;
}

PfMesh *pf_direct_mesh(const PfShape *shape, double deflection, double radians)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GHashTable) chains = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) beads = g_array_new(FALSE, FALSE, sizeof(PfBead));
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, 3 * sizeof(float));
    g_autoptr(GArray) normals = g_array_new(FALSE, FALSE, 3 * sizeof(float));
    g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, 3 * sizeof(guint32));
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(PfElement));
    g_autoptr(PfDelaunay) delaunay = pf_delaunay_new();
    g_autoptr(GArray) rim = g_array_new(FALSE, FALSE, sizeof(PfNode));
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(PfNode));
    PfMesher mesher = {deflection, radians,  chains,   beads, positions, normals,
                       triangles,  elements, delaunay, rim,   stops,     nodes};
    for (guint i = 0; i < shape->faces->len; i++) {
        const PfFace *face = pf_shape_face_at(shape, i);
        PF_FOR_EACH_USE (use, face) {
            PfChain *chain = find_chain(&mesher, arena, use->edge);
            chain->fineness = pf_face_curves_twice(face) ? PF_MESH_SHARE : chain->fineness;
        }
    }
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++)
        if (add_faces(&mesher, shape))
            return take_mesh(&mesher, shape);
    return NULL;
}
