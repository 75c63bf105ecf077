/* What keeps the model honest: the grammar, and the audit of a part against its prompt. */
#include "engine/dataset/dataset.h"
#include "engine/generate/audit.h"
#include "engine/generate/grammar.h"
#include "engine/generate/shorten.h"
#include "engine/plan/amend.h"
#include "tests/engine/support.h"

#define PLATE "sketch XY; rectangle 80 50; extrude 6 new"
#define HOLES PLATE " | sketch a.top; circle 5 at corners 8 8; extrude through cut"
#define TUBE "sketch XY; circle 30; minus circle 24; extrude 70 new"

/* Feeds @text a character at a time, and returns how much of it the grammar took. */
static gsize feed(PfGrammar *grammar, const char *text)
{
    const char *at = text;
    while (*at) {
        g_autofree char *piece = g_strndup(at, 1);
        if (!pf_grammar_write(grammar, piece, PF_TEXT_COMMANDS))
            break;
        at += strlen(piece);
    }
    return at - text;
}

/* The grammar must stop at the "^". */
static void test_grammar_refuses(void)
{
#define ROD "step rod \"Rod\"\n  d = 5 mm\n  n = 3\n  sketch XY\n"
#define DONE ROD "  circle d\n  extrude d new\n"
    static const char *const cases[] = {
        "^Sure! Here is",
        "step rod \"Rod\"\n  d = 5 ^kg",
        "step rod \"Rod\"\n  d = 2 * ^width",
        "step rod \"Rod\"\n  d = 5 mm\n  d^ = 6 mm",
        "step rod \"Rod\"\n  sketch ^rod.top",
        ROD "  circle ^5",
        ROD "  circle ^n",
        ROD "  rectangle d^\n ",
        ROD "  e^xtrude d new",
        ROD "  circle d\n^step",
        "decline ^politely",
        "decline text\n^step",
        "s^et d = 5 mm",
        DONE "^decline text",
        DONE "step rod^ \"Again\"",
        DONE "step s \"S\"\n  sketch rod.top^_edges",
        DONE "step s \"S\"\n  fillet d ^shaft.edges",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(cases[i]);
        g_string_replace(text, "^", "", 1);
        g_auto(PfGrammar) grammar = pf_grammar_new(NULL);
        g_assert_cmpuint(feed(&grammar, text->str), ==, strcspn(cases[i], "^"));
    }
}

static void test_grammar_of_changes(void)
{
    static const char *const cases[] = {
        "set d = 2 * 4 mm\nstep s \"S\"\n  fillet d rod.edges\ns^et",
        "set ^x = 8 mm",
        "set d = 3 deg^\n",
        "set d = 8 mm\nset d = 9 mm^\n",
        "remove r^ing",
        "remove rod\ns^tep",
    };
    g_autoptr(PfPlan) plan = pf_plan_parse(PF_PLAN_HEADER DONE, -1, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(cases[i]);
        g_string_replace(text, "^", "", 1);
        g_auto(PfGrammar) grammar = pf_grammar_new(plan);
        g_assert_cmpuint(feed(&grammar, text->str), ==, strcspn(cases[i], "^"));
    }
}

static void test_a_change_keeps_the_rest_of_the_text(void)
{
#define HEAD "planform 1\r\n# mine\r\nstep a\r\n  d = "
#define BODY " # stock\r\n  sketch XY\r\n  circle d\r\n  extrude d new\r\n"
#define ADDED "step c \"C\"\n  r = 1 mm\n  fillet r a.top_edges\n"
    g_autoptr(PfPlan) plan = pf_plan_parse(HEAD "5 mm" BODY "step b\r\n  move d 0 0", -1, NULL);
    g_autoptr(PfPlan) changed = pf_plan_amend(plan, "set d = 1/4 in\nremove b\n" ADDED, NULL);
    g_assert_cmpstr(changed->text, ==, HEAD "1/4 in" BODY "\n" ADDED);
    g_autoptr(GError) error = NULL;
    g_assert_null(pf_plan_amend(plan, "remove a\n", &error));
    g_assert_error(error, PF_ERROR, PF_ERROR_PLAN);
}

static void check_audit(const char *prompt, const PfPart *part, const PfPlan *before,
                        const char *expected)
{
    g_autoptr(PfAudit) audit = pf_audit_new(prompt, part, before);
    g_autoptr(GPtrArray) doubts = g_ptr_array_new_with_free_func(g_free);
    pf_audit_describe(audit, doubts);
    const char *doubt = doubts->len ? doubts->pdata[0] : NULL;
    if (doubt && expected ? !g_str_has_suffix(doubt, expected) : doubt != expected)
        fail_case("%s: %s", prompt, doubt ? doubt : "no doubt");
}

static void test_audit_of_changes(void)
{
    /* The prompt, the reply, and what the first doubt says. */
    static const char *const cases[][3] = {
        {"length from 80 to 95", "set p1 = 95 mm\n", NULL},
        {"2 mm thicker", "set p3 = 6 mm + 2 mm\n", NULL},
        {"length 95 and width 45", "set p1 = 95 mm\n", "not used in the part: 45."},
        {"longer", "set p1 = 800 mm\n", "so assumed: p1 = 800 mm."},
        {"as wide as can be", "set p2 = 80 mm\n", "so assumed: p2 = 80 mm."},
    };
    g_autoptr(PfPart) before = as_part(build(PLATE));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PfPlan) plan = pf_plan_amend(pf_part_plan(before), cases[i][1], NULL);
        g_autoptr(PfPart) part = pf_part_build(plan, NULL, NULL);
        check_audit(cases[i][0], part, pf_part_plan(before), cases[i][2]);
    }
}

static PfPair *draw_pair(const PfLibrary *library, GRand *rand)
{
    PfPair *pair = NULL;
    for (int tries = 0; !pair && tries < 100; tries++)
        pair = pf_pair_draw(library, rand, NULL);
    g_assert_nonnull(pair);
    return pair;
}

/* The model must be free to write what it was trained on, and right plans must seldom be doubted.
 */
static void test_training_pairs_pass(void)
{
    g_autoptr(PfLibrary) library = pf_library_load(PF_SOURCE_DIR "/resources/dataset", NULL);
    g_autoptr(GRand) rand = g_rand_new_with_seed(7);
    const int n_pairs = g_test_thorough() ? 3000 : 400;
    int doubted = 0;
    for (int i = 0; i < n_pairs; i++) {
        g_autoptr(PfPair) pair = draw_pair(library, rand);
        g_auto(PfGrammar) grammar = pf_grammar_new(NULL);
        g_assert_cmpstr(pair->steps + feed(&grammar, pair->steps), ==, "");
        g_assert_true(pf_grammar_at_end(&grammar));

        if (!pair->part || strstr(pair->steps, " assumed"))
            continue;
        g_autoptr(PfAudit) audit = pf_audit_new(pair->prompt, pair->part, NULL);
        g_autoptr(GPtrArray) doubts = g_ptr_array_new_with_free_func(g_free);
        pf_audit_describe(audit, doubts);
        /* These recipes leave a size out of the plan or the prompt, so a doubt is right. */
        if (!doubts->len || strstr(pair->source, "out_of_reach") ||
            strstr(pair->source, "maker_default"))
            continue;
        g_test_message("%s: %s -> %s", pair->source, pair->prompt, (char *)doubts->pdata[0]);
        doubted++;
    }
    g_assert_cmpint(doubted, <, n_pairs / 15);
}

static void test_audit(void)
{
    /* The prompt, the plan, and what the first doubt says. */
    static const char *const cases[][3] = {
        {"80 x 50 x 6 mm plate, 4x Ø5 holes 8 mm in from the corners", HOLES, NULL},
        {"1. 6061 aluminium 3D plate 80x50\n2. six millimetres thick, qty 25", PLATE, NULL},
        {"plate 8 by 5 cm, 0,6 cm thick", PLATE, NULL},
        {"tube, OD 30, ID 24 (a 3 mm wall), from Z=0 to Z=70", TUBE, NULL},
        {"plate 80 x 50 x 6 with 1 x 45° chamfers on top", PLATE " | chamfer 1 a.top_edges", NULL},
        {"bar 1-1/2\" x 1/4\" x .5\"", "sketch XY; rectangle 38.1 6.35; extrude 12.7 new", NULL},
        {"80 +/-0.1 x 50 ±0.2 x 6 (+0.1/-0.05), S355, Ra 3.2, RAL 7035, holds 40 kg", PLATE, NULL},
        {"tube Ø30 h7, bore 24 H8, 70 long, printed at 0.2 mm layers", TUBE, NULL},
        {"one hundred and twenty-four and a half mm cube",
         "sketch XY; rectangle 124.5 124.5; extrude 124.5 new", NULL},
        {"80 x 50 x 6 plate, holes at (±21, ±13)", PLATE, "not used in the part: 21, 13."},
        {"80 x 50 x 6 plate with a 3 V groove", PLATE, "not used in the part: 3."},
        {"80 x 50 x 6 plate with 3 mm chamfers", PLATE, "not used in the part: 3 mm."},
        {"80 x 50 x 6 plate, four 5 mm holes 8 in from the edges, R4 corners", HOLES,
         "not used in the part: 4."},
        {"80 x 50 x 6 plate, 6 holes of 5 mm, 8 mm from the edges, 7 deep", HOLES,
         "not used in the part: 7."},
        {"80 x 50 x 6 plate with an M4 hole", PLATE, "not used in the part: 4."},
        {"80 x 50 x 6 inch plate", PLATE, "not used in the part: 80, 50, 6 inch."},
        {"tube, OD 30, ID 24, 70 long, with a 3 mm cross hole", TUBE,
         "not used in the part: 3 mm."},
        {"aluminium 20 dia, 80 x 50 x 6, 15 off each edge", PLATE, "not used in the part: 20, 15."},
        {"80 x 50 x 6 plate, six 5 mm holes 8 mm from the edges", HOLES,
         "not used in the part: six 5 mm holes."},
        {"80 x 50 x 6 plate. Inches.", PLATE, "not used in the part: 80, 50, 6."},
        {"plate 8 x 5 x 0.6, all in cm", PLATE, NULL},
        {"plate, 7075, 80 x 50 x 6, or A36 or O1; viton 90.", PLATE, NULL},
        {"80 x 50 x 6 plate, lengthened to 2024.", PLATE, "not used in the part: 2024."},
        {"80 x 50 x 6 plate, M4 holes (5 mm) 8 from the edges", HOLES, NULL},
        {"80 x 50 x 6 plate, M3 holes (5 mm) 8 from the edges", HOLES, "not used in the part: 3."},
        {"80 x 50 plate with a 6 mm hole", PLATE " | sketch a.top; circle 6; extrude through cut",
         "used for several sizes: p3 = 6 mm, p4 = 6 mm."},
        {"80 x 50 plate", PLATE, "so assumed: p3 = 6 mm."},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PfPart) part = as_part(build(cases[i][1]));
        check_audit(cases[i][0], part, NULL, cases[i][2]);
    }
}

static void test_shortened_numbers_come_back_exactly(void)
{
    g_assert_null(pf_shortened_new("a 10.5 mm cube"));
    g_assert_null(pf_shortened_new("a 0.4375 inch cube"));
    g_autoptr(PfShortened) shortened =
        pf_shortened_new("0.248985 units by 0.25104, 1 unit tall, 100 in all, at 30.125 deg");
    g_assert_null(shortened); /* 1 would become 100, which is there already */
    shortened = pf_shortened_new("0.248985 units by 0.25104, 1 unit tall, 4 sides at 30.125 deg");
    g_assert_cmpstr(shortened->prompt, ==, "25 mm by 25.1, 100 mm tall, 4 sides at 30.125 deg");

    g_autofree char *text = expand_plan("sketch XY; rectangle 25 25.1; extrude 100 new");
    g_autoptr(PfPlan) plan = pf_plan_parse(text, -1, NULL);
    g_autoptr(PfPlan) restored = pf_shortened_restore(shortened, plan, NULL);
    g_assert_nonnull(strstr(restored->text, "p1 = 0.248985 mm\np2 = 0.25104 mm\np3 = 1 mm\n"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/checks/grammar-refuses", test_grammar_refuses);
    g_test_add_func("/checks/grammar-of-changes", test_grammar_of_changes);
    g_test_add_func("/checks/change-keeps-text", test_a_change_keeps_the_rest_of_the_text);
    g_test_add_func("/checks/audit-of-changes", test_audit_of_changes);
    g_test_add_func("/checks/audit", test_audit);
    g_test_add_func("/checks/training-pairs-pass", test_training_pairs_pass);
    g_test_add_func("/checks/shortened-numbers", test_shortened_numbers_come_back_exactly);
    return g_test_run();
}
