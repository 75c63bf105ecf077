/* Takes a survey from a solid, and carries it between requests. */
#include "engine/metrics/survey.h"

#include "engine/build/stage.h"
#include "engine/plan/command.h"
#include "engine/worker/message.h"

/* The mesh stays within this part of the diagonal of the surface, and bends by so many radians. */
#define DEFLECTION 5e-4
#define RADIANS 0.06
/* A solid with more faces is meshed more coarsely, down to the second angle. */
#define FINE_FACES 500
#define COARSE_RADIANS 0.3

#define ARRAYS(survey)                                                                     \
    {                                                                                      \
        (survey)->elements.faces, (survey)->elements.edges, (survey)->elements.strokes,    \
            (survey)->elements.uses, (survey)->points, (survey)->corners, (survey)->curves \
    }

static PfSurvey *survey_new(void)
{
    PfSurvey *survey = g_new(PfSurvey, 1);
    *survey = (PfSurvey){.n_extrusions = -1,
                         .elements = pf_elements_empty(),
                         .points = g_array_new(FALSE, FALSE, sizeof(PfVec)),
                         .corners = g_array_new(FALSE, FALSE, sizeof(guint32)),
                         .curves = g_array_new(FALSE, FALSE, sizeof(PfSurveyCurve))};
    return survey;
}

void pf_survey_free(PfSurvey *survey)
{
    GArray *arrays[] = ARRAYS(survey);
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_free(survey);
}

PfSurvey *pf_survey_of_shape(const PfShape *solid, GError **error)
{
    g_autoptr(PfSurvey) survey = survey_new();
    if (!pf_shape_measure(solid, &survey->measures, error) ||
        !pf_shape_bounds(solid, &survey->box, error) ||
        !pf_elements_find(solid, survey->box, &survey->elements, error))
        return NULL;
    if (!(survey->measures.volume > 0)) {
        g_set_error_literal(error, PF_ERROR, PF_ERROR_GEOMETRY, "the solid encloses no volume");
        return NULL;
    }
    double radians = RADIANS * sqrt((double)survey->elements.faces->len / FINE_FACES);
    g_autoptr(PfMesh) mesh = pf_shape_mesh(solid, DEFLECTION * pf_box_diagonal(survey->box),
                                           CLAMP(radians, RADIANS, COARSE_RADIANS), error);
    if (!mesh)
        return NULL;
    for (const float *p = mesh->positions; p < mesh->positions + 3 * mesh->n_vertices; p += 3)
        g_array_append_vals(survey->points, &(PfVec){p[0], p[1], p[2]}, 1);
    g_array_append_vals(survey->corners, mesh->triangles, 3 * mesh->n_triangles);
    return g_steal_pointer(&survey);
}

/* Adds the loops of the flat faces that @tool begins with, as it goes along @direction. */
static gboolean add_sketch(PfSurvey *survey, const PfShape *tool, PfVec direction, GError **error)
{
    g_auto(PfCensus) census = pf_elements_empty();
    PfBox bounds;
    if (!pf_shape_bounds(tool, &bounds, error) || !pf_elements_find(tool, bounds, &census, error))
        return FALSE;
    PfFrame normaliser = pf_survey_normaliser(survey);
    g_autofree PfBox *boxes = g_new(PfBox, census.edges->len + 1);
    for (guint i = 0; i < census.edges->len; i++)
        boxes[i] = pf_box_empty();
    for (guint i = 0; i < 2 * census.strokes->len; i++) {
        const PfCensusStroke *stroke = pf_census_stroke(&census, i / 2);
        PfVec point = pf_frame_point(&normaliser, stroke->ends[i % 2]);
        boxes[stroke->edge] = pf_box_add(
            boxes[stroke->edge], pf_vec_along(point, direction, -pf_vec_dot(point, direction)));
    }
    GArray *curves = survey->curves;
    guint first = curves->len ? g_array_index(curves, PfSurveyCurve, curves->len - 1).loop + 1 : 0;
    for (guint i = 0; i < census.uses->len; i++) {
        const PfCensusUse *use = pf_census_use(&census, i);
        const PfCensusFace *face = pf_census_face(&census, use->face);
        PfSurveyCurve curve = {pf_census_edge(&census, use->edge)->kind, first + use->loop,
                               boxes[use->edge]};
        if (face->kind == PF_CENSUS_PLANE && pf_vec_same(face->axis, pf_vec_scale(direction, -1)))
            g_array_append_val(curves, curve);
    }
    return TRUE;
}

/* A hole is an extruded circle, and a step that copies an extrusion is one too. */
static gboolean is_extrusion(const PfPlan *plan, guint index)
{
    const PfStep *step = plan->steps->pdata[index];
    const PfCommand *last = step->commands->pdata[step->commands->len - 1];
    PfArguments arguments = pf_command_arguments(last);
    if (pf_arguments_at(&arguments, PF_SLOT_STEP))
        return is_extrusion(plan, pf_arguments_take(&arguments)->reference.step);
    return g_strv_contains((const char *[]){"extrude", "hole", NULL}, last->operation->name);
}

static gboolean add_extrusion(PfSurvey *survey, const GPtrArray *stages, guint step, GError **error)
{
    const PfFeature *feature = &((const PfStage *)stages->pdata[step])->feature;
    g_autoptr(GPtrArray) tools = pf_stages_tools(stages, (int)step, error);
    for (guint i = 0; tools && i < tools->len; i++) {
        PfFrame turn = pf_feature_turn(feature, i);
        if (!add_sketch(survey, tools->pdata[i], pf_frame_direction(&turn, feature->direction),
                        error))
            return FALSE;
    }
    survey->n_extrusions++;
    return tools != NULL;
}

PfSurvey *pf_survey_of_build(const PfBuild *build, GError **error)
{
    g_autoptr(PfSurvey) survey = pf_survey_of_shape(pf_build_solid(build), error);
    if (!survey)
        return NULL;
    survey->n_extrusions = 0;
    const GPtrArray *stages = pf_build_stages(build);
    for (guint i = 0; i < stages->len; i++)
        if (is_extrusion(pf_build_plan(build), i) && !add_extrusion(survey, stages, i, error))
            return NULL;
    return g_steal_pointer(&survey);
}

enum {
    MEASURES,
    BOX,
    EXTRUSIONS,
    FIRST_ARRAY
};

GVariant *pf_survey_pack(const PfSurvey *survey)
{
    GArray *arrays[] = ARRAYS(survey);
    GVariant *items[FIRST_ARRAY + G_N_ELEMENTS(arrays)] = {
        [MEASURES] = pf_variant_new_struct(&survey->measures, sizeof survey->measures),
        [BOX] = pf_variant_new_struct(&survey->box, sizeof survey->box),
        [EXTRUSIONS] = pf_variant_new_struct(&survey->n_extrusions, sizeof survey->n_extrusions)};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        items[FIRST_ARRAY + i] = pf_variant_new_struct(
            arrays[i]->data, (gsize)arrays[i]->len * g_array_get_element_size(arrays[i]));
    return g_variant_new_array(NULL, items, G_N_ELEMENTS(items));
}

static void unpack_item(GVariant *packed, gsize index, void *data, gsize size)
{
    g_autoptr(GVariant) item = g_variant_get_child_value(packed, index);
    pf_variant_get_struct(item, data, size);
}

PfSurvey *pf_survey_unpack(GVariant *packed)
{
    PfSurvey *survey = survey_new();
    unpack_item(packed, MEASURES, &survey->measures, sizeof survey->measures);
    unpack_item(packed, BOX, &survey->box, sizeof survey->box);
    unpack_item(packed, EXTRUSIONS, &survey->n_extrusions, sizeof survey->n_extrusions);
    GArray *arrays[] = ARRAYS(survey);
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(packed, FIRST_ARRAY + i);
        g_array_append_vals(arrays[i], g_variant_get_data(item),
                            g_variant_get_size(item) / g_array_get_element_size(arrays[i]));
    }
    return survey;
}

PfBox pf_survey_move_box(PfBox box, const PfFrame *pose)
{
    return pf_box_add(pf_box_add(pf_box_empty(), pf_frame_point(pose, box.min)),
                      pf_frame_point(pose, box.max));
}

void pf_survey_move(PfSurvey *survey, const PfFrame *pose)
{
    survey->box = pf_survey_move_box(survey->box, pose);
    pf_elements_move(&survey->elements, pose);
    for (guint i = 0; i < survey->points->len; i++) {
        PfVec *point = &g_array_index(survey->points, PfVec, i);
        *point = pf_frame_point(pose, *point);
    }
    PfFrame turn = {{0}, pose->x, pose->y, pose->z};
    for (guint i = 0; i < survey->curves->len; i++) {
        PfBox *box = &g_array_index(survey->curves, PfSurveyCurve, i).box;
        *box = pf_survey_move_box(*box, &turn);
    }
}

PfFrame pf_survey_normaliser(const PfSurvey *survey)
{
    const double *size = survey->measures.size;
    double scale = 1 / fmax(size[0], fmax(size[1], size[2]));
    return (PfFrame){pf_vec_scale(pf_vec_middle(survey->box.min, survey->box.max), -scale),
                     {scale, 0, 0},
                     {0, scale, 0},
                     {0, 0, scale}};
}
