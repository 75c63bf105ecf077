/* Parts made of prisms: their plans, and the rows that the decoder writes. */
#include "engine/picture/convert.h"
#include "engine/picture/invent/invent.h"
#include "engine/picture/rows.h"
#include "tests/engine/support.h"

static void add_box(PfPrisms *prisms, double left, double low, double right, double high)
{
    pf_prisms_add_stroke(prisms, (PfStroke){left, low, .first = TRUE});
    pf_prisms_add_stroke(prisms, (PfStroke){left, high});
    pf_prisms_add_stroke(prisms, (PfStroke){right, high});
    pf_prisms_add_stroke(prisms, (PfStroke){right, low});
}

#define BRACKET_VOLUME ((60 * 40 - G_PI * 2 * 9 + G_PI * 25) * 5 + G_PI * 50 * 6 - G_PI * 4 * 6)

/* A plate with two holes, a disc beside it, and a half-round lug with a cross hole. */
static PfPrisms bracket(void)
{
    PfPrisms prisms = {0};
    pf_prisms_add(&prisms, 2, 0, 5, FALSE);
    pf_prisms_add_stroke(&prisms, (PfStroke){20, 0, .radius = 3});
    add_box(&prisms, -30, -20, 30, 20);
    pf_prisms_add_stroke(&prisms, (PfStroke){-20, 0, .radius = 3});
    pf_prisms_add_stroke(&prisms, (PfStroke){45, 0, .radius = 5});
    pf_prisms_add(&prisms, 1, 14, 20, FALSE);
    pf_prisms_add_stroke(&prisms, (PfStroke){-10, 5, G_PI, .first = TRUE});
    pf_prisms_add_stroke(&prisms, (PfStroke){10, 5});
    pf_prisms_add(&prisms, 1, -20, 20, TRUE);
    pf_prisms_add_stroke(&prisms, (PfStroke){0, 10, .radius = 2});
    return prisms;
}

static PfMeasures measure_prisms(const PfPrisms *prisms)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_prisms_plan(prisms, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(PfPart) part = pf_part_build(plan, NULL, &error);
    g_assert_no_error(error);
    PfMeasures measures;
    g_assert_true(pf_part_measure(part, &measures, NULL, NULL));
    return measures;
}

static void test_plan(void)
{
    PfPrisms prisms = bracket();
    assert_close(measure_prisms(&prisms).volume, BRACKET_VOLUME);
    g_autoptr(PfPlan) plan = pf_prisms_plan(&prisms, NULL, NULL);
    g_test_message("%s", plan->text);
    g_assert_nonnull(strstr(plan->text, "step hole \"Cut the hole along Y\""));
    g_assert_nonnull(strstr(plan->text, "rectangle "));
    g_assert_nonnull(strstr(plan->text, "extrude through"));
}

static void test_design(void)
{
    PfPrisms prisms = bracket(), again;
    g_autoptr(PfDesign) design = pf_prisms_design(&prisms);
    g_assert_true(pf_design_prisms(design, &again));
    assert_close(measure_prisms(&again).volume, BRACKET_VOLUME);
    g_array_index(design->extrusions, PfExtrusion, 1).frame = pf_frame_turn(0, 30);
    g_assert_false(pf_design_prisms(design, &again));
}

static void assert_same(const PfPrisms *a, const PfPrisms *b, double slack, double radians)
{
    g_assert_cmpint(a->n_prisms, ==, b->n_prisms);
    g_assert_cmpint(a->n_strokes, ==, b->n_strokes);
    for (int i = 0; i < a->n_prisms; i++) {
        const PfPrism *p = &a->prisms[i], *q = &b->prisms[i];
        g_assert_true(p->axis == q->axis && p->cuts == q->cuts && p->count == q->count);
        g_assert_cmpfloat(hypot(p->from - q->from, p->to - q->to), <, 2 * slack);
    }
    for (int i = 0; i < a->n_strokes; i++) {
        const PfStroke *s = &a->strokes[i], *t = &b->strokes[i];
        g_assert_cmpint(s->first, ==, t->first);
        g_assert_cmpfloat(hypot(s->x - t->x, s->y - t->y), <, slack);
        g_assert_cmpfloat_with_epsilon(s->radius, t->radius, slack);
        g_assert_cmpfloat_with_epsilon(s->sweep, t->sweep, radians);
    }
}

static void test_turn(void)
{
    PfPrisms start = bracket(), prisms = start;
    for (int quarter = 0; quarter < 4; quarter++) {
        PfBox was = pf_prisms_bounds(&prisms);
        pf_prisms_turn(&prisms, 1);
        PfBox box = pf_prisms_bounds(&prisms);
        g_assert_true(pf_vec_same(box.min, pf_vec(-was.max.y, was.min.x, was.min.z)));
        g_assert_true(pf_vec_same(box.max, pf_vec(-was.min.y, was.max.x, was.max.z)));
        assert_close(measure_prisms(&prisms).volume, BRACKET_VOLUME);
    }
    assert_same(&prisms, &start, 1e-12, 1e-12);
}

static void test_sort(void)
{
    PfPrisms prisms = bracket();
    pf_prisms_turn(&prisms, 2);
    pf_prisms_sort(&prisms);
    assert_close(measure_prisms(&prisms).volume, BRACKET_VOLUME);
    assert_close(pf_prisms_loop_area(&prisms, 0), 60 * 40);
    assert_close(pf_prisms_loop_area(&prisms, prisms.prisms[1].first), G_PI * 50);
    g_assert_true(prisms.strokes[0].x == -30 && prisms.strokes[0].y == -20);
    for (int i = 0; i < 3; i++)
        assert_close(prisms.strokes[4 + i].x, ((double[]){-45, -20, 20})[i]);
}

/* From every side, the rows give back the part as the camera sees it, to within a step. */
static void test_rows(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int i = 0; i < 1000; i++) {
        PfPrisms prisms, again;
        PfLens lens = {0.4 + G_PI_2 * (i % 4), 0.5}, seen;
        PfRows rows;
        pf_prisms_invent(rand, &prisms);
        g_assert_true(pf_rows_write(&prisms, &lens, &rows));
        pf_rows_read(&rows, &again, &seen);
        g_assert_cmpfloat(hypot(seen.azimuth - 0.4, seen.elevation - 0.5), <, 0.01);
        pf_prisms_turn(&prisms, -(i % 4));
        pf_prisms_sort(&prisms);
        assert_same(&prisms, &again, 1.0 / (PF_BINS - 1), G_PI / 63);
    }
}

static void add_random_row(GRand *rand, PfRows *rows, gboolean dawdles)
{
    int choices[PF_BINS], n = 0;
    for (int command = PF_N_ROW_COMMANDS - 1; command >= 0; command--)
        if (pf_rows_allow_command(rows, command) && !(command == PF_ROW_END && dawdles && n))
            choices[n++] = command;
    g_assert_cmpint(n, >, 0);
    PfDecoderRow *row = &rows->rows[rows->n_rows];
    *row = (PfDecoderRow){choices[g_rand_int_range(rand, 0, n)]};
    for (int field = 0; field < PF_ROW_VALUES; field++) {
        n = 0;
        for (int value = 0; value < PF_BINS; value++)
            if (pf_rows_allow_value(rows, field, value))
                choices[n++] = value;
        g_assert_cmpint(n, >, 0);
        row->values[field] = choices[g_rand_boolean(rand) ? n / 2 : g_rand_int_range(rand, 0, n)];
    }
    rows->n_rows++;
}

static void test_grammar(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (int i = 0; i < 1000; i++) {
        PfRows rows = {0};
        while (!rows.n_rows || rows.rows[rows.n_rows - 1].command != PF_ROW_END) {
            g_assert_cmpint(rows.n_rows, <, PF_MAX_ROWS);
            add_random_row(rand, &rows, i % 2);
        }
        PfPrisms prisms;
        PfLens lens;
        pf_rows_read(&rows, &prisms, &lens);
        g_assert_cmpint(2 + prisms.n_prisms + prisms.n_strokes, ==, rows.n_rows);
        g_assert_false(prisms.prisms[0].cuts);
        for (const PfPrism *p = prisms.prisms; p < prisms.prisms + prisms.n_prisms; p++)
            g_assert_true(p->count && p->from < p->to && prisms.strokes[p->first].first);
    }
}

/* Each fills its bounds, whatever its cuts remove. */
static void test_invented(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    for (int i = 0; i < 60; i++) {
        PfPrisms prisms;
        pf_prisms_invent(rand, &prisms);
        pf_prisms_move(&prisms, pf_vec(0, 0, 0), 100);
        PfBox box = pf_prisms_bounds(&prisms);
        PfMeasures measures = measure_prisms(&prisms);
        const double *size = measures.size;
        g_assert_cmpfloat(
            pf_vec_length(pf_vec_sub(pf_vec_scale(box.max, 2), pf_vec(size[0], size[1], size[2]))),
            <, 1);
        g_assert_cmpfloat_with_epsilon(fmax(size[0], fmax(size[1], size[2])), 100, 1);
    }
}

static void test_vectors(void)
{
    PfPrisms prisms = bracket(), other = prisms;
    pf_prisms_sort(&other);
    pf_prisms_move(&other, pf_vec(7, -3, 11), 0.01);
    g_autoptr(PfVectors) ours = pf_prisms_vectors(&prisms, TRUE, NULL);
    g_autoptr(PfVectors) theirs = pf_prisms_vectors(&other, TRUE, NULL);
    PfVectorScore score = pf_vectors_score(ours, theirs);
    g_assert_cmpint(score.commands, ==, 10 + 3 + 4 + 3);
    g_assert_cmpint(score.right_commands, ==, score.commands);
    g_assert_cmpint(score.right_parameters, ==, score.parameters);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/prisms/plan", test_plan);
    g_test_add_func("/prisms/design", test_design);
    g_test_add_func("/prisms/turn", test_turn);
    g_test_add_func("/prisms/sort", test_sort);
    g_test_add_func("/prisms/rows", test_rows);
    g_test_add_func("/prisms/grammar", test_grammar);
    g_test_add_func("/prisms/invented", test_invented);
    g_test_add_func("/prisms/vectors", test_vectors);
    return g_test_run();
}
