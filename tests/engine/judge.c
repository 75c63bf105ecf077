/* Judges whether an edit moves a name, by looking for a jump in what the name means. */
#include "tests/engine/judge.h"

#include "engine/build/select.h"
#include "engine/plan/number.h"

#define HALVINGS 14
/* Of the diagonal of the part before its last step: boxes that are closer than this are one thing.
 */
#define NEAR 1e-3

/* What one name means in one build. */
typedef struct {
    GArray *named;  /* PfBox */
    GArray *others; /* the part's edges that it does not name; empty for a face */
    gboolean is_face;
} Meaning;

static void meaning_clear(gpointer data)
{
    g_array_unref(((Meaning *)data)->named);
    g_array_unref(((Meaning *)data)->others);
}

static void add_edges(const PfRun *run, const PfArgument *name, Meaning *meaning)
{
    g_autoptr(GArray) named = pf_select_all_edges(run, name, NULL);
    g_autoptr(GArray) all = pf_shape_edges(run->previous->solid, -1, NULL);
    for (guint i = 0; i < all->len; i++) {
        const PfEdgeInfo *edge = &g_array_index(all, PfEdgeInfo, i);
        gboolean is_named = FALSE;
        for (guint j = 0; j < named->len; j++)
            is_named |= g_array_index(named, PfEdgeInfo, j).index == edge->index;
        g_array_append_val(is_named ? meaning->named : meaning->others, edge->box);
    }
}

static void add_faces(const PfRun *run, const PfArgument *name, Meaning *meaning)
{
    g_autoptr(GArray) sites = pf_select_sites(run, name, NULL);
    for (guint i = 0; i < sites->len; i++) {
        const PfSite *site = &g_array_index(sites, PfSite, i);
        PfBox box = {pf_frame_point(&site->turn, site->box.min),
                     pf_frame_point(&site->turn, site->box.max)};
        g_array_append_val(meaning->named, box);
    }
}

static void add_meanings(const PfRun *run, GArray *meanings)
{
    for (PfArguments rest = pf_command_arguments(run->command); rest.next < rest.end;) {
        const PfArgument *name = pf_arguments_take(&rest);
        if (name->slot != PF_SLOT_FACE && name->slot != PF_SLOT_EDGES)
            continue;
        Meaning meaning = {g_array_new(FALSE, FALSE, sizeof(PfBox)),
                           g_array_new(FALSE, FALSE, sizeof(PfBox)), name->slot == PF_SLOT_FACE};
        (meaning.is_face ? add_faces : add_edges)(run, name, &meaning);
        g_array_append_val(meanings, meaning);
    }
}

/* Returns a Meaning for each name in the plan. */
static GArray *list_meanings(const PfBuild *build)
{
    GArray *meanings = g_array_new(FALSE, FALSE, sizeof(Meaning));
    g_array_set_clear_func(meanings, meaning_clear);
    const GPtrArray *steps = pf_build_plan(build)->steps;
    g_autoptr(GPtrArray) stages = g_ptr_array_new();
    for (guint i = 1; i < steps->len; i++) {
        g_ptr_array_add(stages, pf_build_stages(build)->pdata[i - 1]);
        g_autoptr(PfStage) scratch = pf_stage_new("", NULL);
        PfRun run = {.step = steps->pdata[i],
                     .stages = stages,
                     .previous = stages->pdata[i - 1],
                     .stage = scratch};
        for (guint j = 0; j < run.step->commands->len; j++) {
            run.command = run.step->commands->pdata[j];
            add_meanings(&run, meanings);
        }
    }
    return meanings;
}

static double distance_to(const GArray *boxes, PfBox box)
{
    double least = INFINITY;
    for (guint i = 0; i < boxes->len; i++) {
        const PfBox *other = &g_array_index(boxes, PfBox, i);
        least = fmin(least, fmax(pf_vec_length(pf_vec_sub(other->min, box.min)),
                                 pf_vec_length(pf_vec_sub(other->max, box.max))));
    }
    return least;
}

/* How far the furthest thing that @one names is from all that @other does. With @near, only those
 * count that are faces, or edges that @other has within that distance and does not name. */
static double stray(const GArray *one, const GArray *other, double near)
{
    double most = 0;
    for (guint i = 0; i < one->len; i++) {
        const Meaning *a = &g_array_index(one, Meaning, i), *b = &g_array_index(other, Meaning, i);
        for (guint j = 0; j < a->named->len; j++) {
            PfBox box = g_array_index(a->named, PfBox, j);
            if (!near || a->is_face || distance_to(b->others, box) < near)
                most = fmax(most, distance_to(b->named, box));
        }
    }
    return most;
}

static double gap_between(const GArray *a, const GArray *b, double near)
{
    return fmax(stray(a, b, near), stray(b, a, near));
}

PfBuild *build_with(const PfBuild *build, const PfParameter *parameter, double value,
                    GError **error)
{
    static const char *const units[] = {"", " mm", " deg"};
    g_autofree char *number = pf_decimal_format(value, 12);
    g_autofree char *typed = g_strconcat(number, units[parameter->type], NULL);
    g_autoptr(PfPlan) plan = pf_plan_set(pf_build_plan(build), parameter->name, typed, error);
    return plan ? pf_build_new(plan, &(PfBuildOptions){.previous = build}, error) : NULL;
}

typedef struct {
    const PfBuild *build;
    const PfParameter *parameter;
    double near;
} Search;

/* A gap that is shared evenly by the two halves is smooth. Any other half is searched. */
static Verdict search_between(const Search *search, double low, const GArray *at_low, double high,
                              const GArray *at_high, int halvings)
{
    double gap = gap_between(at_low, at_high, 0), middle = (low + high) / 2;
    if (gap < search->near)
        return VERDICT_SAME;
    if (!halvings)
        return gap_between(at_low, at_high, search->near) < search->near ? VERDICT_SAME
                                                                         : VERDICT_MOVED;
    g_autoptr(PfBuild) build = build_with(search->build, search->parameter, middle, NULL);
    if (!build)
        return VERDICT_UNKNOWN;
    g_autoptr(GArray) between = list_meanings(build);
    Verdict first = gap_between(at_low, between, 0) < 0.55 * gap
                        ? VERDICT_SAME
                        : search_between(search, low, at_low, middle, between, halvings - 1);
    Verdict second = first == VERDICT_MOVED || gap_between(between, at_high, 0) < 0.55 * gap
                         ? VERDICT_SAME
                         : search_between(search, middle, between, high, at_high, halvings - 1);
    return first == VERDICT_SAME || second == VERDICT_MOVED ? second : first;
}

/* A count has no values in between. Whatever it is, a name stays at the same heights. */
static Verdict judge_count(const GArray *before, const GArray *after, double near)
{
    for (guint i = 0; i < before->len; i++) {
        PfBox all[2] = {pf_box_empty(), pf_box_empty()};
        for (int side = 0; side < 2; side++) {
            const GArray *named = g_array_index(side ? after : before, Meaning, i).named;
            for (guint j = 0; j < named->len; j++)
                all[side] = pf_box_union(all[side], g_array_index(named, PfBox, j));
        }
        if (fabs(all[0].min.z - all[1].min.z) + fabs(all[0].max.z - all[1].max.z) > near)
            return VERDICT_UNKNOWN;
    }
    return VERDICT_SAME;
}

Verdict judge_edit(const PfBuild *before, const PfBuild *after, const PfParameter *parameter,
                   double value)
{
    PfBox bounds;
    g_assert_true(
        pf_shape_bounds(pf_build_solid_after(before, MAX(pf_build_plan(before)->steps->len, 2) - 2),
                        &bounds, NULL));
    Search search = {before, parameter, NEAR * pf_box_diagonal(bounds)};
    g_autoptr(GArray) was = list_meanings(before);
    g_autoptr(GArray) is = list_meanings(after);
    return parameter->type == PF_TYPE_COUNT && value == round(value)
               ? judge_count(was, is, search.near)
               : search_between(&search, parameter->value, was, value, is, HALVINGS);
}
