/* Describes each face and edge of a solid by a few numbers, for the model's B-rep encoder. */
#include "engine/build/scene.h"
#include "engine/worker/requests.h"

typedef struct {
    PfBox bounds;
    GByteArray *features;
} Describer;

static void add_number(Describer *describer, double number)
{
    gint8 feature = (gint8)round(CLAMP(number, -1, 1) * G_MAXINT8);
    g_byte_array_append(describer->features, (guint8 *)&feature, 1);
}

static void add_vector(Describer *describer, PfVec vector)
{
    for (int axis = 0; axis < 3; axis++)
        add_number(describer, pf_vec_dot(vector, pf_vec_axis(axis)));
}

/* From -1 to 1 across the solid's bounds. */
static void add_point(Describer *describer, PfVec point)
{
    PfVec size = pf_vec_sub(describer->bounds.max, describer->bounds.min),
          offset = pf_vec_sub(point, describer->bounds.min);
    add_vector(describer, pf_vec(2 * offset.x / size.x - 1, 2 * offset.y / size.y - 1,
                                 2 * offset.z / size.z - 1));
}

/* What faces and edges have alike. @way is a normal or a direction. */
static void add_element(Describer *describer, PfBox box, PfVec middle, PfVec way,
                        const gboolean flags[5])
{
    add_point(describer, box.min);
    add_point(describer, box.max);
    add_point(describer, middle);
    add_vector(describer,
               pf_vec_scale(pf_vec_sub(box.max, box.min), 1 / pf_box_diagonal(describer->bounds)));
    add_vector(describer, way);
    for (int i = 0; i < 5; i++)
        add_number(describer, flags[i]);
}

static GVariant *list_faces(const PfShape *solid, int step)
{
    g_autoptr(GArray) faces = pf_shape_faces(solid, step, NULL);
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("au"));
    for (guint i = 0; i < faces->len; i++)
        g_variant_builder_add(&list, "u", g_array_index(faces, PfFaceInfo, i).index);
    return g_variant_builder_end(&list);
}

GVariant *pf_answer_scene(const PfRequest *request, GError **error)
{
    const PfShape *solid = pf_build_solid(request->build);
    g_autoptr(GByteArray) features = g_byte_array_new();
    Describer describer = {.features = features};
    g_autoptr(GArray) faces = pf_shape_faces(solid, PF_WHOLE_PART, error);
    g_autoptr(GArray) edges = faces ? pf_shape_edges(solid, PF_WHOLE_PART, error) : NULL;
    if (!edges || !pf_shape_bounds(solid, &describer.bounds, error))
        return NULL;
    for (guint i = 0; i < faces->len; i++) {
        const PfFaceInfo *face = &g_array_index(faces, PfFaceInfo, i);
        add_element(&describer, face->box, pf_vec_middle(face->box.min, face->box.max),
                    face->normal, (gboolean[5]){TRUE, face->planar});
    }
    GVariantBuilder sides = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("au"));
    for (guint i = 0; i < edges->len; i++) {
        const PfEdgeInfo *edge = &g_array_index(edges, PfEdgeInfo, i);
        PfVec way = pf_vec_scale(edge->direction, edge->straight);
        add_element(&describer, edge->box, edge->points[1],
                    pf_vec(fabs(way.x), fabs(way.y), fabs(way.z)),
                    (gboolean[5]){FALSE, edge->straight, edge->round, edge->smooth, edge->convex});
        for (int side = 0; side < 2; side++)
            g_variant_builder_add(&sides, "u", edge->faces[side]);
    }
    GVariantBuilder by_step = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aau"));
    for (int step = PF_WHOLE_PART; step < (int)pf_build_plan(request->build)->steps->len; step++)
        g_variant_builder_add_value(&by_step, list_faces(solid, step));
    return g_variant_new("(@ayauaau)", pf_variant_new_struct(features->data, features->len), &sides,
                         &by_step);
}
