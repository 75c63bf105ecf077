/* Builds a guess to find its true bounds, snaps it, and writes its plan. */
#include "engine/picture/estimate.h"

#include "engine/picture/convert.h"
#include "engine/picture/snap.h"
#include "engine/plan/marks.h"
#include "engine/plan/parser.h"

#define LEAST_SIZE 0.1 /* mm */
#define MOST_SIZE 1e5
#define SIZE_MISFIT 1e-4 /* of the longest side */

static double longest_side(PfBox box)
{
    PfVec span = pf_vec_sub(box.max, box.min);
    return MAX(MAX(span.x, span.y), span.z);
}

/* Returns the plan of @prisms, and sets @box to its solid's bounds. */
static PfPlan *build_plan(const PfPrisms *prisms, const PfPartOptions *options, PfBox *box,
                          GError **error)
{
    g_autoptr(PfPlan) plan = pf_prisms_plan(prisms, options, error);
    g_autoptr(PfPart) part = plan ? pf_part_build(plan, options, error) : NULL;
    return part && pf_part_bounds_after(part, plan->steps->len - 1, box, error)
               ? g_steal_pointer(&plan)
               : NULL;
}

/* Scales the prisms by what their solid measures, since cuts and free arcs may change that. */
static gboolean resize(PfPrisms *prisms, double longest, const PfPartOptions *options, PfBox *box,
                       GError **error)
{
    g_autoptr(PfPlan) plan = build_plan(prisms, options, box, error);
    double factor = plan ? longest / longest_side(*box) : 1;
    if (fabs(factor - 1) > SIZE_MISFIT) {
        pf_prisms_move(prisms, (PfVec){0}, factor);
        *box = (PfBox){pf_vec_scale(box->min, factor), pf_vec_scale(box->max, factor)};
    }
    return plan != NULL;
}

/* The importer makes a size the copy of an equal one of another kind. Here rounding made them
 * equal, and a hub must not grow with its bore. */
static PfPlan *free_copies(const PfPlan *plan, GError **error)
{
    g_autoptr(GArray) settings = g_array_new(FALSE, FALSE, sizeof(PfSetting));
    for (guint i = 0; i < plan->steps->len; i++) {
        const GPtrArray *parameters = ((const PfStep *)plan->steps->pdata[i])->parameters;
        for (guint k = 0; k < parameters->len; k++) {
            const PfParameter *own = parameters->pdata[k],
                              *first = pf_plan_parameter(plan, own->text);
            if (first)
                g_array_append_vals(settings, &(PfSetting){own->name, first->text}, 1);
        }
    }
    return pf_plan_set_all(plan, (PfSetting *)settings->data, settings->len, error);
}

static PfSource estimate(const PfParameter *parameter, gconstpointer unused)
{
    return parameter->source == PF_SOURCE_STATED ? PF_SOURCE_ESTIMATED : parameter->source;
}

static PfPlan *mark_estimated(const PfPlan *plan, const GPtrArray *doubts, GError **error)
{
    g_autoptr(GString) text = pf_plan_mark(plan, estimate, NULL);
    g_autoptr(GString) head =
        g_string_new("# Read from pictures. What they do not show is a guess.\n");
    for (guint i = 0; i < doubts->len; i++) {
        g_autofree char *quoted = pf_plan_quote(doubts->pdata[i]);
        g_string_append_printf(head, "doubt %s\n", quoted);
    }
    g_string_insert(text, strlen(PF_PLAN_HEADER), head->str);
    return pf_plan_parse(text->str, -1, error);
}

gboolean pf_size_read(const char *typed, double *size, GError **error)
{
    return (pf_length_read(typed, size, NULL) && *size >= LEAST_SIZE && *size <= MOST_SIZE) ||
           pf_fail(error, PF_ERROR_PLAN,
                   "the size must be a length from %g mm to %g m, such as 80 or “2 1/2 in”",
                   LEAST_SIZE, MOST_SIZE / 1000);
}

PfPart *pf_estimate_part(const PfPrisms *prisms, double longest, double error_of_sizes,
                         const GPtrArray *doubts, GCancellable *cancellable, GError **error)
{
    PfPartOptions options = {cancellable};
    PfPrisms sized = *prisms;
    PfBox box = pf_prisms_bounds(prisms);
    double scale = longest / longest_side(box);
    pf_prisms_move(&sized, pf_vec_scale(pf_vec_middle(box.min, box.max), -1), scale);
    if (!resize(&sized, longest, &options, &box, error))
        return NULL;
    /* If rounding moves an arc that bounds the part, what follows keeps the size and tidies up. */
    for (int pass = 0; pass < 2; pass++) {
        PfPrisms snapped = sized;
        pf_prisms_snap(&snapped, box, longest,
                       pass ? SIZE_MISFIT * longest : error_of_sizes * scale);
        if (resize(&snapped, longest, &options, &box, NULL))
            sized = snapped;
    }
    pf_prisms_move(&sized, pf_vec_scale(pf_vec_axis(sized.prisms[0].axis), -sized.prisms[0].from),
                   1);
    pf_prisms_sort(&sized);
    g_autoptr(PfPlan) plan = pf_prisms_plan(&sized, &options, error);
    g_autoptr(PfPlan) freed = plan ? free_copies(plan, error) : NULL;
    g_autoptr(PfPlan) marked = freed ? mark_estimated(freed, doubts, error) : NULL;
    return marked ? pf_part_build(marked, &options, error) : NULL;
}
