/* Turns a design's extrusions into steps, and builds them to find those that a plan refuses. */
#include "engine/import/steps.h"

#include "engine/import/boundary.h"
#include "engine/import/heal.h"
#include "engine/import/loops.h"
#include "engine/import/plane.h"
#include "engine/import/write.h"

/* The part's size may differ from the design's own record by this part of its diagonal. */
#define SIZE_AGREEMENT 1e-3
#define CHANGES_NOTHING "it does not change the part"

static void step_clear(gpointer data)
{
    g_clear_pointer(&((PfImportStep *)data)->loops, g_array_unref);
}

static PfImportStep *step_at(GArray *steps, guint i)
{
    return &g_array_index(steps, PfImportStep, i);
}

static gboolean insert_step(GArray *steps, guint at, PfImportStep step, const GArray *boundary,
                            GError **error)
{
    if (!(step.loops = pf_loops_find(boundary, error)))
        return FALSE;
    if (!step.loops->len)
        step.omission = "its profile has no area";
    g_array_insert_val(steps, at, step);
    return TRUE;
}

/* Gives each profile a step, for when they cannot be united in one sketch. */
static gboolean insert_apart(GArray *steps, guint at, PfImportStep step, GError **error)
{
    const GArray *segments = step.extrusion->segments;
    if (step.extrusion->mode == PF_MODE_INTERSECT)
        return pf_fail(error, PF_ERROR_FILE, "the profiles of an intersection cannot be united");
    step.united = FALSE;
    g_autoptr(GArray) profile = pf_segments_new();
    for (guint i = 0; i < segments->len; i++) {
        const PfSegment *segment = pf_segment_at(segments, i);
        g_array_append_vals(profile, segment, 1);
        if (i + 1 < segments->len && segment[1].profile == segment->profile)
            continue;
        g_autoptr(GArray) boundary = pf_boundary_find(profile);
        if (!insert_step(steps, at++, step, boundary, error))
            return FALSE;
        g_array_set_size(profile, 0);
    }
    return TRUE;
}

static gboolean have_same_profiles(const PfExtrusion *a, const PfExtrusion *b)
{
    gboolean same = a->segments->len == b->segments->len && pf_vec_same(a->frame.x, b->frame.x) &&
                    pf_vec_same(a->frame.z, b->frame.z) &&
                    pf_vec_same(a->frame.origin, b->frame.origin);
    for (guint i = 0; same && i < a->segments->len; i++) {
        const PfSegment *p = pf_segment_at(a->segments, i), *q = pf_segment_at(b->segments, i);
        same = pf_vec_same(p->from, q->from) && pf_vec_same(p->to, q->to) &&
               pf_vec_same(p->centre, q->centre) && p->sweep == q->sweep &&
               p->profile == q->profile;
    }
    return same;
}

/* Designers extrude one sketch to several lengths. A build would find that too, but slowly, since
 * every face coincides with one of the part's. */
static gboolean repeats(const PfExtrusion *first, const PfExtrusion *extrusion)
{
    for (const PfExtrusion *at = extrusion; at > first && at[-1].mode == extrusion->mode; at--)
        if (extrusion->mode != PF_MODE_INTERSECT && at[-1].from <= extrusion->from &&
            at[-1].to >= extrusion->to && have_same_profiles(at - 1, extrusion))
            return TRUE;
    return FALSE;
}

static gboolean add_extrusion(GArray *steps, const GArray *extrusions, guint index, GError **error)
{
    const PfExtrusion *first = (const PfExtrusion *)extrusions->data, *extrusion = first + index;
    const GArray *segments = extrusion->segments;
    PfImportStep step = {extrusion};
    step.omission = !segments->len                                             ? "it has no profile"
                    : extrusion->to - extrusion->from < 3 * PF_IMPORT_ROUNDING ? "it has no depth"
                    : repeats(first, extrusion)                                ? CHANGES_NOTHING
                                                                               : NULL;
    if (step.omission) {
        g_array_append_val(steps, step);
        return TRUE;
    }
    step.united = pf_segment_at(segments, segments->len - 1)->profile > 0;
    g_autoptr(GArray) boundary = pf_boundary_find(segments);
    return step.united && (!boundary->len || pf_boundary_is_covered(boundary, segments))
               ? insert_apart(steps, steps->len, step, error)
               : insert_step(steps, steps->len, step, boundary, error);
}

/* Returns how many steps it takes to make a solid, or 0. */
static guint count_to_solid(GArray *steps, GError **error)
{
    for (guint i = 0; i < steps->len; i++) {
        PfImportStep *step = step_at(steps, i);
        if (!step->omission && step->extrusion->mode == PF_MODE_JOIN)
            return i + 1;
        if (!step->omission)
            step->omission = "there is no solid for it to act on";
    }
    return pf_fail(error, PF_ERROR_FILE, "the design has no extrusion that leaves a solid");
}

/* Returns the one of the first @count steps that @failure is in, or -1. */
static int find_failed(GArray *steps, guint count, const GError *failure)
{
    gint64 line = g_str_has_prefix(failure->message, "line ")
                      ? g_ascii_strtoll(failure->message + strlen("line "), NULL, 10)
                      : 0;
    int at = (int)count - 1;
    while (at >= 0 && (!step_at(steps, at)->line || step_at(steps, at)->line > line))
        at--;
    return at;
}

/* Changes @steps so that they may get past the @failure of number @at. */
static gboolean amend(GArray *steps, guint at, const GError *failure, GError **error)
{
    PfImportStep step = *step_at(steps, at);
    if (strstr(failure->message, "it adds nothing") ||
        strstr(failure->message, "it removes nothing from the part")) {
        step_at(steps, at)->omission = CHANGES_NOTHING;
    } else if (step.extrusion->mode != PF_MODE_JOIN &&
               strstr(failure->message, "nothing is left of the part")) {
        for (guint i = 0; i <= at; i++)
            if (!step_at(steps, i)->omission)
                step_at(steps, i)->omission =
                    i < at ? "a later step removes the whole part" : "it removes the whole part";
    } else if (step.united && step.extrusion->mode != PF_MODE_INTERSECT) {
        return insert_apart(g_array_remove_index(steps, at), at, step, error);
    } else {
        const char *cause = strstr(pf_error_cause(failure), ": ");
        return pf_fail(error, PF_ERROR_GEOMETRY, "“%s” cannot be built: %s", step.extrusion->name,
                       cause ? cause + 2 : pf_error_cause(failure));
    }
    return TRUE;
}

static PfPlan *write_plan(GArray *steps, guint count, const GPtrArray *doubts, GError **error)
{
    g_autofree char *text = pf_import_write(steps, count, doubts);
    return pf_plan_parse(text, -1, error);
}

/* A build that fails is forgotten. So after one, the plan grows from there in doubling strides, and
 * each build goes on from the last. */
static PfPart *build_steps(GArray *steps, const PfPartOptions *options, GError **error)
{
    pf_import_heal(steps);
    for (guint count = steps->len, stride = 1, least; (least = count_to_solid(steps, error));) {
        count = CLAMP(count, least, steps->len);
        g_autoptr(PfPlan) plan = write_plan(steps, count, NULL, error);
        g_autoptr(GError) failure = NULL;
        g_autoptr(PfPart) part = plan ? pf_part_build(plan, options, &failure) : NULL;
        if (!plan || (part && count == steps->len))
            return g_steal_pointer(&part);
        if (part) {
            count += stride;
            stride *= 2;
            continue;
        }
        int at = find_failed(steps, count, failure);
        guint before = steps->len;
        if (at < 0)
            g_propagate_error(error, g_steal_pointer(&failure));
        if (at < 0 || !amend(steps, at, failure, error))
            return NULL;
        if (steps->len != before)
            pf_import_heal(steps);
        count = at + 1;
        stride = 1;
    }
    return NULL;
}

/* Files lose features that DeepCAD cannot hold, and the box that they record may show it. */
static gboolean check_size(const PfDesign *design, const PfPart *part, GPtrArray *doubts,
                           GError **error)
{
    PfMeasures measures;
    if (!pf_part_measure(part, &measures, NULL, error))
        return FALSE;
    const double *size = measures.size;
    PfVec meant = pf_vec_sub(design->box.max, design->box.min);
    if (!pf_box_is_empty(design->box) &&
        pf_vec_length(pf_vec_sub(meant, (PfVec){size[0], size[1], size[2]})) >
            SIZE_AGREEMENT * pf_vec_length(meant))
        g_ptr_array_add(doubts,
                        g_strdup_printf("The design records a size of %.6g x %.6g x %.6g mm, but "
                                        "its features make %.6g x %.6g x %.6g mm.",
                                        meant.x, meant.y, meant.z, size[0], size[1], size[2]));
    return TRUE;
}

static void doubt_folds(GArray *steps, GPtrArray *doubts)
{
    for (guint i = 0; i < steps->len; i++) {
        const PfExtrusion *extrusion = step_at(steps, i)->extrusion;
        if (extrusion->folded && step_at(steps, i)->line &&
            (!i || step_at(steps, i - 1)->extrusion != extrusion))
            g_ptr_array_add(
                doubts, g_strdup_printf("Both distances of “%s” go the same way from its sketch, "
                                        "though they may have gone opposite ways in the design.",
                                        extrusion->name));
    }
}

static gboolean check_crowding(const GArray *extrusions, GError **error)
{
    g_autoptr(GArray) all = pf_segments_new();
    for (guint i = 0; i < extrusions->len; i++) {
        const GArray *segments = g_array_index(extrusions, PfExtrusion, i).segments;
        g_array_append_vals(all, segments->data, segments->len);
    }
    return !pf_boundary_is_crowded(all) ||
           pf_fail(error, PF_ERROR_FILE,
                   "thousands of the design's curves lie over or inside each other");
}

PfPlan *pf_design_plan(PfDesign *design, const PfPartOptions *options, GError **error)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(PfImportStep));
    g_array_set_clear_func(steps, step_clear);
    pf_planes_adopt(design->extrusions);
    if (!check_crowding(design->extrusions, error))
        return NULL;
    for (guint i = 0; i < design->extrusions->len; i++) {
        if (!add_extrusion(steps, design->extrusions, i, error)) {
            g_prefix_error(error, "“%s”: ", g_array_index(design->extrusions, PfExtrusion, i).name);
            return NULL;
        }
    }
    g_autoptr(PfPart) part = build_steps(steps, options, error);
    g_autoptr(GPtrArray) doubts = g_ptr_array_new_with_free_func(g_free);
    doubt_folds(steps, doubts);
    return part && check_size(design, part, doubts, error)
               ? write_plan(steps, steps->len, doubts, error)
               : NULL;
}
