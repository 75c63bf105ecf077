/* A plan's text. What parses must parse again once its doubts are dismissed or a value is set. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfPlan) plan = pf_plan_parse((const char *)data, (gssize)size, &error);
    fuzz_check(plan, error);
    if (!plan) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    g_autoptr(PfPlan) checked = pf_plan_dismiss_doubts(plan);
    g_assert_true(checked && !checked->doubts->len && checked->steps->len == plan->steps->len);
    const GPtrArray *parameters = ((PfStep *)plan->steps->pdata[0])->parameters;
    if (parameters->len) {
        const PfParameter *last = parameters->pdata[parameters->len - 1];
        g_autoptr(PfPlan) same = pf_plan_set(plan, last->name, last->text, &error);
        g_assert_no_error(error);
        g_assert_cmpfloat(pf_plan_parameter(same, last->name)->value, ==, last->value);
    }
    return 0;
}
