/* A formula, by itself and as typed into a parameter. */
#include "engine/plan/formula.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    PfFormula formula = {fuzz_plate()->parameters_by_name};
    if (pf_formula_evaluate(&formula, g_strchomp(text), NULL))
        g_assert_true(isfinite(formula.value));
    else
        g_assert_cmpuint(formula.error_offset, <=, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_plan_set(fuzz_plate(), "corner_radius", text, &error);
    fuzz_check(plan, error);
    return 0;
}
