/* Tries points on both sides of the faces that were combined, against meshes of the three solids.
 */
#include "engine/kernel/witness.h"

#include "engine/brep/tree.h"
#include "engine/direct/section.h"
#include "engine/mesh/mesher.h"

/* The meshes' deflection, as a part of the size of what the solids may have in common. */
#define DEFLECTION 5e-4
#define RADIANS 0.4
/* Points are taken this many deflections from a face, and must be half as far from every other. */
#define STANDOFF 4
#define N_POINTS 3000

typedef struct {
    const PfShape *shape;
    PfMesh *mesh;
    PfTree *triangles, *faces;
} Body;

typedef struct {
    PfBoolean kind;
    Body bodies[3]; /* the solid, the tools and the result */
    double standoff;
    GArray *found;
} Trial;

static PfVec corner_of(const PfMesh *mesh, guint triangle, int corner)
{
    const float *p = mesh->positions + 3 * (gsize)mesh->triangles[3 * triangle + corner];
    return pf_vec(p[0], p[1], p[2]);
}

static PfBox triangle_box(const PfMesh *mesh, guint i)
{
    return pf_box_add(pf_box_add(pf_box_around(corner_of(mesh, i, 0), 0), corner_of(mesh, i, 1)),
                      corner_of(mesh, i, 2));
}

static gboolean body_init(Body *body, const PfShape *shape, double deflection)
{
    *body = (Body){shape, pf_direct_mesh(shape, deflection, RADIANS)};
    if (!body->mesh)
        return FALSE;
    PfBox *boxes = g_new(PfBox, body->mesh->n_triangles + 1);
    for (guint i = 0; i < body->mesh->n_triangles; i++)
        boxes[i] = triangle_box(body->mesh, i);
    body->triangles = pf_tree_new(boxes, body->mesh->n_triangles);
    body->faces = pf_tree_of_faces(shape->faces);
    return TRUE;
}

static void trial_clear(Trial *trial)
{
    for (int i = 0; i < 3; i++) {
        g_clear_pointer(&trial->bodies[i].mesh, pf_mesh_free);
        g_clear_pointer(&trial->bodies[i].triangles, pf_tree_free);
        g_clear_pointer(&trial->bodies[i].faces, pf_tree_free);
    }
    g_array_unref(trial->found);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

/* How many times the body surrounds @point, by the triangles above it. */
static int count_windings(const Body *body, PfVec point, GArray *found)
{
    pf_tree_find(body->triangles, &(PfBox){point, {point.x, point.y, INFINITY}}, found);
    int n = 0;
    for (guint i = 0; i < found->len; i++) {
        PfVec p[3];
        for (int j = 0; j < 3; j++)
            p[j] = pf_vec_sub(corner_of(body->mesh, pf_index(found, i), j), point);
        double w[3] = {pf_vec_cross(p[1], p[2]).z, pf_vec_cross(p[2], p[0]).z,
                       pf_vec_cross(p[0], p[1]).z};
        if (w[0] * w[1] > 0 && w[0] * w[2] > 0 &&
            w[0] * (w[0] * p[0].z + w[1] * p[1].z + w[2] * p[2].z) > 0)
            n += w[0] > 0 ? 1 : -1;
    }
    return n;
}

static gboolean refutes(const Trial *trial, PfVec point)
{
    gboolean in_solid = count_windings(&trial->bodies[0], point, trial->found) > 0;
    gboolean in_tool = count_windings(&trial->bodies[1], point, trial->found) > 0;
    int meant = trial->kind == PF_BOOLEAN_JOIN
                    ? in_solid || in_tool
                    : in_solid && in_tool == (trial->kind == PF_BOOLEAN_INTERSECT);
    if (count_windings(&trial->bodies[2], point, trial->found) == meant)
        return FALSE;
    PfBox box = pf_box_around(point, trial->standoff / 2);
    for (const Body *body = trial->bodies; body < trial->bodies + 2; body++) {
        pf_tree_find(body->faces, &box, trial->found);
        for (guint i = 0; i < trial->found->len; i++)
            if (!pf_face_clears(pf_shape_face_at(body->shape, pf_index(trial->found, i)),
                                (PfBall){point, trial->standoff / 2}))
                return FALSE;
    }
    return TRUE;
}

/* Spreads points over the triangles of @body that reach into @near. */
static gboolean any_refutes(const Trial *trial, const Body *body, const PfBox *near)
{
    g_autoptr(GArray) triangles = pf_indices_new();
    g_autoptr(GRand) rand = g_rand_new_with_seed(0);
    pf_tree_find(body->triangles, near, triangles);
    for (guint i = 0; triangles->len && i < MAX(triangles->len, N_POINTS); i++) {
        guint triangle = pf_index(triangles, i % triangles->len);
        PfVec a = corner_of(body->mesh, triangle, 0);
        PfVec b = pf_vec_sub(corner_of(body->mesh, triangle, 1), a),
              c = pf_vec_sub(corner_of(body->mesh, triangle, 2), a);
        double out = sqrt(g_rand_double(rand)), across = g_rand_double(rand);
        PfVec point = pf_vec_along(pf_vec_along(a, b, out * across), c, out * (1 - across)),
              normal = pf_vec_unit(pf_vec_cross(b, c));
        if (isfinite(normal.x) &&
            refutes(trial, pf_vec_along(point, normal,
                                        g_rand_boolean(rand) ? trial->standoff : -trial->standoff)))
            return TRUE;
    }
    return FALSE;
}

gboolean pf_boolean_is_refuted(PfBoolean kind, const PfShape *solid, const GPtrArray *tools,
                               const PfShape *result)
{
    g_autoptr(PfShape) tool = pf_shape_group(tools, NULL);
    if (!solid->solid || !pf_boxes_touch(&solid->box, &tool->box))
        return FALSE;
    PfBox common = pf_box_common(solid->box, tool->box);
    /* A small tool must not make a large part's mesh huge. */
    double deflection =
        DEFLECTION *
        fmax(pf_box_diagonal(common), 0.05 * pf_box_diagonal(pf_box_union(solid->box, tool->box)));
    g_auto(Trial) trial = {kind, .standoff = STANDOFF * deflection, .found = pf_indices_new()};
    const PfShape *shapes[3] = {solid, tool, result};
    for (int i = 0; i < 3; i++)
        if (!body_init(&trial.bodies[i], shapes[i], deflection))
            return FALSE;
    return any_refutes(&trial, &trial.bodies[0], &common) ||
           any_refutes(&trial, &trial.bodies[1], &common);
}
