/* Rewrites the words after values, from the end, so that earlier offsets hold. */
#include "engine/plan/marks.h"

GString *pf_plan_mark(const PfPlan *plan, PfMarkFunc *choose, gconstpointer user_data)
{
    GString *text = g_string_new(plan->text);
    for (guint s = plan->steps->len; s-- > 0;) {
        const GPtrArray *parameters = ((PfStep *)plan->steps->pdata[s])->parameters;
        for (guint i = parameters->len; i-- > 0;) {
            const PfParameter *parameter = parameters->pdata[i];
            PfSource source = choose(parameter, user_data);
            if (source == parameter->source)
                continue;
            gssize end = (gssize)(parameter->text_start + strlen(parameter->text));
            g_string_erase(text, end, (gssize)parameter->text_end - end);
            g_string_insert(text, end,
                            source == PF_SOURCE_ASSUMED     ? " assumed"
                            : source == PF_SOURCE_ESTIMATED ? " estimated"
                                                            : "");
        }
    }
    return text;
}
