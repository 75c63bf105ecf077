/* Tables of plans in shorthand, each with what it must give. */
#include "tests/engine/cases.h"

void check_volumes(const VolumeCase *cases, gsize n_cases)
{
    for (gsize i = 0; i < n_cases; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PfBuild) part = try_build(cases[i].plan, &error);
        double volume = part ? measure(part).volume : 0;
        if (fabs(volume / cases[i].volume - 1) > 1e-6 || *pf_build_doubts(part))
            fail_case("%s: %s %.10g, not %.10g", cases[i].plan, error ? error->message : "volume",
                      volume, cases[i].volume);
    }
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
