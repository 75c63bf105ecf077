/* The links between a plan and its solid: dimensions, and the steps and names of what is picked. */
#include "engine/build/inspect.h"
#include "engine/dataset/dataset.h"
#include "tests/engine/support.h"

static double span(const PfDimensionPlace *place)
{
    return pf_vec_dot(pf_vec_sub(place->ends[1], place->ends[0]), place->way);
}

static void test_dimensions(void)
{
    static const struct {
        const char *plan, *parameter;
        PfDimensionKind kind;
        int axis; /* that it runs along, or -1 */
    } rows[] = {
        {"plate.plan", "length", PF_DIMENSION_LINEAR, 0},
        {"plate.plan", "thickness", PF_DIMENSION_LINEAR, 2},
        {"plate.plan", "hole_spacing_y", PF_DIMENSION_LINEAR, 1},
        {"plate.plan", "hole_diameter", PF_DIMENSION_DIAMETER, -1},
        {"plate.plan", "corner_radius", PF_DIMENSION_RADIUS, -1},
        {"flange.plan", "hub_height", PF_DIMENSION_LINEAR, 2},
        {"flange.plan", "bolt_circle_diameter", PF_DIMENSION_DIAMETER, -1},
        {"flange.plan", "chamfer_size", PF_DIMENSION_LINEAR, -1},
        {"flange.plan", "hole_count", PF_DIMENSION_NOTE, -1},
        {"enclosure.plan", "wall", PF_DIMENSION_LINEAR, -1},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(PfPart) part = as_part(build_example(rows[i].plan));
        double value = pf_plan_parameter(pf_part_plan(part), rows[i].parameter)->value;
        PfDimension found = {0};
        g_test_message("%s", rows[i].parameter);
        g_assert_true(pf_part_dimension(part, rows[i].parameter, NULL, &found, NULL));
        g_assert_cmpint(found.kind, ==, rows[i].kind);
        assert_close(span(found.places), found.kind == PF_DIMENSION_NOTE ? 0 : value);
        if (rows[i].axis >= 0)
            assert_close(fabs(pf_vec_dot(found.places->way, pf_vec_axis(rows[i].axis))), 1);
    }
}

static void test_equal_values_are_told_apart(void)
{
    g_autoptr(PfPlan) plan =
        pf_plan_parse(PF_PLAN_HEADER "step a\n x = 9 mm\n y = 9 mm\n z = 9 mm\n"
                                     " sketch XY\n rectangle x y\n extrude z new\n",
                      -1, NULL);
    g_autoptr(PfPart) part = pf_part_build(plan, NULL, NULL);
    for (int axis = 0; axis < 3; axis++) {
        PfDimension found = {0};
        g_assert_true(pf_part_dimension(part, (char[]){"xyz"[axis], 0}, NULL, &found, NULL));
        g_assert_cmpuint(found.n_places, ==, 4);
        for (guint i = 0; i < found.n_places; i++)
            assert_close(fabs(pf_vec_dot(found.places[i].way, pf_vec_axis(axis))), 1);
    }
}

/* Adds to the numbers of a step's lengths, and of those that have a dimension. */
static void count_dimensions(const PfPart *part, const PfStep *step, guint counts[2])
{
    for (guint i = 0; i < step->parameters->len; i++) {
        const PfParameter *parameter = step->parameters->pdata[i];
        PfDimension found = {0};
        if (parameter->type != PF_TYPE_LENGTH ||
            !pf_part_dimension(part, parameter->name, NULL, &found, NULL))
            continue;
        counts[0]++;
        counts[1] += found.kind != PF_DIMENSION_NOTE;
        for (guint j = 0; found.kind != PF_DIMENSION_NOTE && j < found.n_places; j++)
            g_assert_cmpfloat_with_epsilon(span(&found.places[j]), fabs(parameter->value), 1e-4);
    }
}

static void test_generated_plans(void)
{
    PfLibrary *library = pf_library_load(PF_SOURCE_DIR "/resources/dataset", NULL);
    g_autoptr(GRand) rand = g_rand_new_with_seed(7);
    guint counts[2] = {0};
    while (counts[0] < (g_test_thorough() ? 2000 : 200)) {
        PfPair *pair = pf_pair_draw(library, rand, NULL);
        for (guint i = 0; pair && pair->part && i < pf_part_plan(pair->part)->steps->len; i++)
            count_dimensions(pair->part, pf_part_plan(pair->part)->steps->pdata[i], counts);
        g_clear_pointer(&pair, pf_pair_free);
    }
    g_test_message("%u of %u lengths have a dimension", counts[1], counts[0]);
    g_assert_cmpuint(counts[1], >, 0.8 * counts[0]);
    pf_library_free(library);
}

static void test_faces_know_their_steps(void)
{
    g_autoptr(PfPart) part = as_part(build_example("plate.plan"));
    g_autoptr(PfMesh) mesh = pf_part_mesh(part, NULL, NULL);
    guint faces[3] = {0}, triangles = 0, segments = 0;
    for (const PfElement *at = mesh->elements; at < mesh->elements + mesh->n_elements; at++) {
        faces[at->step] += !pf_element_is_edge(at);
        *(pf_element_is_edge(at) ? &segments : &triangles) += at->count;
    }
    g_assert_cmpmem(faces, sizeof faces, ((guint[]){6, 4, 4}), sizeof faces);
    g_assert_cmpuint(triangles, ==, mesh->n_triangles);
    g_assert_cmpuint(segments, ==, mesh->n_segments);
}

static void test_every_edge_of_a_block_has_its_own_name(void)
{
    g_autoptr(PfPart) part = as_part(build("sketch XY; rectangle 40 30; extrude 10 new"));
    g_autoptr(PfMesh) mesh = pf_part_mesh(part, NULL, NULL);
    g_assert_cmpuint(mesh->n_elements, ==, 18);
    for (const PfElement *at = mesh->elements; at < mesh->elements + mesh->n_elements; at++) {
        PfNaming *naming = pf_part_name_element(part, at, NULL, NULL);
        g_assert_cmpuint(naming->indices->len, ==, 1);
        g_assert_cmpint(g_array_index(naming->indices, int, 0), ==, at->index);
        if (!pf_element_is_edge(at))
            g_assert_true(
                pf_vec_same(naming->sketch.origin, pf_vec_middle(at->box.min, at->box.max)));
        pf_naming_free(naming);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/inspect/dimensions", test_dimensions);
    g_test_add_func("/inspect/equal-values", test_equal_values_are_told_apart);
    g_test_add_func("/inspect/generated-plans", test_generated_plans);
    g_test_add_func("/inspect/faces-know-their-steps", test_faces_know_their_steps);
    g_test_add_func("/inspect/names", test_every_edge_of_a_block_has_its_own_name);
    return g_test_run();
}
