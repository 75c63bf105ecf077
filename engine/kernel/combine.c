/* Booleans: directly, or else by OpenCASCADE until its answer stands up to a check. */
#include "engine/brep/make.h"
#include "engine/direct/direct.h"
#include "engine/kernel/occt.h"
#include "engine/kernel/witness.h"

typedef struct {
    double fuzz;    /* mm */
    double degrees; /* that everything is turned by, which changes only the rounding */
} Attempt;

static PfShape *attempt_boolean(PfBoolean kind, const PfShape *shape, const GPtrArray *tools,
                                Attempt attempt, GCancellable *cancellable, GError **error)
{
    if (!attempt.degrees)
        return pf_occt_boolean(kind, shape, tools, attempt.fuzz, cancellable, error);
    PfFrame turn = pf_frame_rotate(shape->box.min, pf_vec_unit(pf_vec(1, 2, 3)), attempt.degrees),
            back = pf_frame_invert(&turn);
    g_autoptr(PfShape) turned = pf_shape_move(shape, &turn);
    g_autoptr(GPtrArray) others = pf_shapes_new();
    for (guint i = 0; i < tools->len; i++)
        g_ptr_array_add(others, pf_shape_move(tools->pdata[i], &turn));
    g_autoptr(PfShape) result =
        pf_occt_boolean(kind, turned, others, attempt.fuzz, cancellable, error);
    return result ? pf_shape_move(result, &back) : NULL;
}

/* Where faces graze each other, OpenCASCADE's answer turns on rounding, so a wrong one is not
 * final. */
static PfShape *combine_in_occt(PfBoolean kind, const PfShape *shape, const GPtrArray *tools,
                                GCancellable *cancellable, GError **error)
{
    static const Attempt attempts[] = {{0, 0},     {0, 20},   {1e-6, 0},  {1e-6, 50},
                                       {1e-5, 70}, {1e-4, 0}, {1e-4, 110}};
    for (gsize i = 0; i < G_N_ELEMENTS(attempts); i++) {
        g_autoptr(GError) failure = NULL;
        g_autoptr(PfShape) result =
            attempt_boolean(kind, shape, tools, attempts[i], cancellable, &failure);
        if (failure && !g_error_matches(failure, PF_ERROR, PF_ERROR_GEOMETRY)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
        if (result && (!result->solid || pf_shape_check(result, NULL)) &&
            !pf_boolean_is_refuted(kind, shape, tools, result))
            return g_steal_pointer(&result);
    }
    g_set_error_literal(error, PF_ERROR, PF_ERROR_GEOMETRY,
                        "the shapes could not be combined; if faces just touch, move one a little");
    return NULL;
}

PfShape *pf_shape_boolean(PfBoolean kind, const PfShape *shape, const GPtrArray *tools,
                          GCancellable *cancellable, GError **error)
{
    PfShape *result =
        pf_kernel_is_plain() ? NULL : pf_direct_boolean(kind, shape, tools, cancellable);
    return result ? result : combine_in_occt(kind, shape, tools, cancellable, error);
}
