/* Tables of plans in shorthand, each with what it must give. */
#include "tests/engine/cases.h"

guint count_faces(const PfBuild *part)
{
    g_autoptr(GArray) faces = pf_shape_faces(pf_build_solid(part), -1, NULL);
    return faces->len;
}

/* With no count of faces, any will do. */
static void check_solid(SolidCase expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfBuild) part = try_build(expected.plan, &error);
    if (!part || *pf_build_doubts(part))
        fail_case("%s: %s", expected.plan, part ? *pf_build_doubts(part) : error->message);
    else if (fabs(measure(part).volume / expected.volume - 1) > 1e-6)
        fail_case("%s: volume %.10g, not %.10g", expected.plan, measure(part).volume,
                  expected.volume);
    else if (expected.n_faces && count_faces(part) != expected.n_faces)
        fail_case("%s: %u faces, not %u", expected.plan, count_faces(part), expected.n_faces);
}

void check_volumes(const VolumeCase *cases, gsize n_cases)
{
    for (gsize i = 0; i < n_cases; i++)
        check_solid((SolidCase){cases[i].plan, cases[i].volume});
}

void check_solids(const SolidCase *cases, gsize n_cases)
{
    for (gsize i = 0; i < n_cases; i++)
        check_solid(cases[i]);
}

static PfBox bound_change(const PfBuild *part)
{
    guint n_steps = pf_build_plan(part)->steps->len;
    const PfShape *after = pf_build_solid(part);
    g_autoptr(PfShape) change = NULL;
    if (n_steps > 1) {
        const PfShape *before = pf_build_solid_after(part, n_steps - 2);
        double volume;
        g_assert_true(pf_shape_volume(before, &volume, NULL));
        gboolean grew = measure(part).volume > volume;
        g_autoptr(GPtrArray) smaller = pf_shapes_new();
        g_ptr_array_add(smaller, pf_shape_ref((PfShape *)(grew ? before : after)));
        change = pf_shape_boolean(PF_BOOLEAN_CUT, grew ? after : before, smaller, NULL, NULL);
    }
    PfBox box;
    g_assert_true(pf_shape_bounds(n_steps > 1 ? change : after, &box, NULL));
    return box;
}

void check_places(const PlaceCase *cases, gsize n_cases)
{
    for (gsize i = 0; i < n_cases; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PfBuild) part = try_build(cases[i].plan, &error);
        PfBox box = part ? bound_change(part) : pf_box_empty();
        if (!pf_vec_same(box.min, cases[i].box.min) || !pf_vec_same(box.max, cases[i].box.max))
            fail_case("%s: %s (%g, %g, %g) to (%g, %g, %g)", cases[i].plan,
                      error ? error->message : "", box.min.x, box.min.y, box.min.z, box.max.x,
                      box.max.y, box.max.z);
    }
}

void check_refusals(const char *const (*cases)[2], gsize n_cases)
{
    for (gsize i = 0; i < n_cases; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PfBuild) part = try_build(cases[i][0], &error);
        if (part || !strstr(error->message, cases[i][1]))
            fail_case("%s: %s", cases[i][0], part ? "built" : error->message);
    }
}
