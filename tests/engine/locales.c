/* Numbers are read and written the same way where the decimal mark is a comma. */
#include "tests/engine/support.h"

#include <glib/gstdio.h>
#include <locale.h>

/* Turkish also gives "I" a lower case that is not "i". */
#define ROD "PLANFORM 1\nSTEP rod\nd = 2.5 mm\nl = 1 IN\nSKETCH XY\nCIRCLE d\nEXTRUDE l NEW\n"

/* Compiles the locale into the test's own folder, since few machines have it. */
static void enter_locale(const char *name)
{
    const char *folder = g_get_user_cache_dir();
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(GSubprocess) compiler = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, &error, "localedef",
                                                       "-i", name, "-f", "UTF-8", path, NULL);
    g_assert_true(compiler && g_subprocess_wait_check(compiler, NULL, &error));
    g_setenv("LOCPATH", folder, TRUE);
    g_assert_nonnull(setlocale(LC_ALL, name));
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
}

static PfPlan *save_and_reopen(const PfPlan *plan, const char *typed)
{
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "rod.plan", NULL);
    g_autoptr(PfPlan) edited = pf_plan_set(plan, "d", typed, NULL);
    g_assert_true(pf_plan_save(edited, path, NULL));
    return pf_plan_load(path, NULL);
}

static void test_typed_numbers(gconstpointer locale)
{
    static const struct {
        const char *typed, *saved, *shown;
        double mm;
    } cases[] = {
        {"0.5", "0.5 mm", "0.5 mm", 0.5},
        {"0,5", "0.5 mm", "0.5 mm", 0.5},
        {"11.1125", "11.1125 mm", "11.1125 mm", 11.1125},
        {"7/16 in", "7/16 in", "11.1125 mm", 11.1125},
        {"tap(m2.5)", "tap(m2.5)", "2.05 mm", 2.05},
    };
    enter_locale(locale);
    g_autoptr(PfPlan) plan = pf_plan_parse(ROD, -1, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PfPlan) reopened = save_and_reopen(plan, cases[i].typed);
        g_autofree char *shown = pf_parameter_format(pf_plan_parameter(reopened, "d"));
        g_assert_cmpstr(pf_plan_parameter(reopened, "d")->text, ==, cases[i].saved);
        g_assert_cmpstr(shown, ==, cases[i].shown);
        g_autoptr(PfBuild) part = pf_build_new(reopened, NULL, NULL);
        assert_close(measure(part).volume, G_PI * cases[i].mm * cases[i].mm / 4 * 25.4);
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(pf_plan_set(plan, "d", "1,000", &error));
    assert_says(error, "thousands or decimals");
    setlocale(LC_ALL, "C");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_data_func("/locales/german", "de_DE", test_typed_numbers);
    g_test_add_data_func("/locales/turkish", "tr_TR", test_typed_numbers);
    return g_test_run();
}
