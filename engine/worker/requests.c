/* The table of requests, and the answers that are a call or two. */
#include "engine/worker/requests.h"

#include "engine/build/stage.h"
#include "engine/metrics/answers.h"

static GVariant *answer_build(const PfRequest *request, GError **error)
{
    if (g_variant_get_boolean(request->arguments)) {
        PfMeasures measures;
        if (!pf_build_measure(request->build, &measures, error))
            return NULL;
        request->blocks[0] = g_bytes_new(&measures, sizeof measures);
    }
    request->blocks[1] = pf_stages_candidates(pf_build_stages(request->build));
    return g_variant_new_strv(pf_build_doubts(request->build), -1);
}

static GVariant *answer_has_count(const PfRequest *request, GError **error)
{
    return g_variant_new_boolean(
        pf_build_has_count(request->build, g_variant_get_uint32(request->arguments)));
}

static GVariant *answer_bounds(const PfRequest *request, GError **error)
{
    const PfShape *solid =
        pf_build_solid_after(request->build, g_variant_get_uint32(request->arguments));
    PfBox box;
    return pf_shape_bounds(solid, &box, error) ? pf_variant_new_struct(&box, sizeof box) : NULL;
}

static GVariant *answer_measure(const PfRequest *request, GError **error)
{
    PfMeasures measures;
    return pf_build_measure(request->build, &measures, error)
               ? pf_variant_new_struct(&measures, sizeof measures)
               : NULL;
}

/* Takes @mesh, which may be NULL. */
static GVariant *give_mesh(const PfRequest *request, PfMesh *mesh, gboolean for_screen)
{
    if (!mesh)
        return NULL;
    const gsize point = 3 * sizeof(float);
    GBytes **blocks = request->blocks;
    blocks[0] = g_bytes_new_take(g_steal_pointer(&mesh->positions), mesh->n_vertices * point);
    blocks[1] =
        g_bytes_new_take(g_steal_pointer(&mesh->triangles), mesh->n_triangles * sizeof(guint32[3]));
    if (for_screen) {
        blocks[2] = g_bytes_new_take(g_steal_pointer(&mesh->normals), mesh->n_vertices * point);
        blocks[3] =
            g_bytes_new_take(g_steal_pointer(&mesh->segments), mesh->n_segments * point * 2);
        blocks[4] = g_bytes_new_take(g_steal_pointer(&mesh->elements),
                                     mesh->n_elements * sizeof(PfElement));
    }
    pf_mesh_free(mesh);
    return g_variant_new("()");
}

static GVariant *answer_screen_mesh(const PfRequest *request, GError **error)
{
    return give_mesh(request, pf_build_mesh(request->build, error), TRUE);
}

static GVariant *answer_triangles(const PfRequest *request, GError **error)
{
    double deflection, radians;
    gboolean shaded;
    g_variant_get(request->arguments, "(ddb)", &deflection, &radians, &shaded);
    return give_mesh(
        request, pf_shape_mesh(pf_build_solid(request->build), deflection, radians, error), shaded);
}

static GVariant *answer_brep(const PfRequest *request, GError **error)
{
    request->blocks[0] = pf_shape_to_brep(pf_build_solid(request->build), error);
    return request->blocks[0] ? g_variant_new("()") : NULL;
}

static const struct {
    const char *name;
    const char *arguments; /* their GVariant type */
    PfAnswerFunc *answer;
} requests[] = {
    {"build", "b", answer_build},
    {"has-count", "u", answer_has_count},
    {"bounds", "u", answer_bounds},
    {"measure", "()", answer_measure},
    {"screen-mesh", "()", answer_screen_mesh},
    {"triangles", "(ddb)", answer_triangles},
    {"outline", "(sdd)", pf_answer_outline},
    {"scene", "()", pf_answer_scene},
    {"names", "(sus)", pf_answer_names},
    {"name-element", "(uii)", pf_answer_name_element},
    {"dimension", "s", pf_answer_dimension},
    {"step", "(sbb)", pf_answer_step},
    {"png", "()", pf_answer_png},
    {"drawing", "(sasbb)", pf_answer_drawing},
    {"brep", "()", answer_brep},
    {"native", "()", pf_answer_native},
    {"measure-step", "ay", pf_answer_measure_step},
    {"survey", "()", pf_answer_survey},
    {"survey-step", "ay", pf_answer_survey_step},
    {"compare", "(maaymaaybbb)", pf_answer_compare},
};

GVariant *pf_request_answer(const char *name, const PfRequest *request, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(requests); i++)
        if (g_str_equal(requests[i].name, name) &&
            g_str_equal(requests[i].arguments, g_variant_get_type_string(request->arguments)))
            return requests[i].answer(request, error);
    g_set_error(error, PF_ERROR, PF_ERROR_GEOMETRY,
                "planform-kernel is of another version, and cannot answer “%s”", name);
    return NULL;
}
