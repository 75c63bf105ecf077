/* Hollowing a solid, with proof that the wall and the cavity add up. */
#include "engine/brep/measure.h"
#include "engine/direct/direct.h"
#include "engine/direct/section.h"
#include "engine/kernel/occt.h"

/* The wall and the cavity must make the whole to this part of its volume. */
#define SUM_TOLERANCE 1e-4
/* Walls overlap in inside corners, so they have a little less volume than their area suggests. */
#define LEAST_COVER 0.8
#define MOST_FILL 1.1

static PfShape *subtract(const PfShape *shape, const PfShape *tool)
{
    g_autoptr(GPtrArray) tools = g_ptr_array_new();
    g_ptr_array_add(tools, (gpointer)tool);
    return pf_shape_boolean(PF_BOOLEAN_CUT, shape, tools, NULL, NULL);
}

/* A wall too thick to leave a cavity can give a valid solid that means nothing. */
static gboolean add_up(const PfShape *wall, const PfShape *cavity, const PfShape *whole)
{
    double a, b, sum;
    return wall && cavity && pf_shape_volume(wall, &a, NULL) && pf_shape_volume(cavity, &b, NULL) &&
           pf_shape_volume(whole, &sum, NULL) && a > 0 && b > 0 &&
           fabs((a + b) / sum - 1) < SUM_TOLERANCE;
}

/* A wall outside has no cavity to add up with, but must at least cover the faces that are kept. */
static gboolean covers(const PfShape *wall, const PfShape *solid, const GArray *open,
                       double thickness)
{
    double area, volume;
    if (!pf_shape_area(solid, &area, NULL) || !pf_shape_volume(wall, &volume, NULL))
        return FALSE;
    for (guint i = 0; i < open->len; i++)
        area -= pf_face_area(pf_shape_face_at(solid, g_array_index(open, int, i)));
    return volume > LEAST_COVER * thickness * area;
}

/* A wall has about the volume of its thickness times one of its two skins. */
static gboolean is_too_thick(const PfShape *wall, double thickness)
{
    double area, volume;
    return !pf_shape_area(wall, &area, NULL) || !pf_shape_volume(wall, &volume, NULL) ||
           volume > MOST_FILL * fabs(thickness) * area / 2;
}

static PfShape *shell_directly(const PfShape *solid, const GArray *open, double thickness, int step,
                               PfShape **cavity)
{
    g_autoptr(PfShape) moved = pf_direct_offset(solid, open, thickness, step);
    if (!moved)
        return NULL;
    const PfShape *outer = thickness < 0 ? solid : moved, *inner = thickness < 0 ? moved : solid;
    g_autoptr(PfShape) wall = subtract(outer, inner);
    if (!add_up(wall, inner, outer))
        return NULL;
    *cavity = pf_shape_ref((PfShape *)inner);
    return g_steal_pointer(&wall);
}

PfShape *pf_shape_shell(const PfShape *solid, const GArray *open, double thickness, int step,
                        PfShape **cavity, GError **error)
{
    if (pf_shape_count_solids(solid) != 1) {
        g_set_error(error, PF_ERROR, PF_ERROR_GEOMETRY, "only a part in one piece can be shelled");
        return NULL;
    }
    g_autoptr(PfShape) wall =
        pf_kernel_is_plain() ? NULL : shell_directly(solid, open, thickness, step, cavity);
    if (wall)
        return g_steal_pointer(&wall);
    wall = pf_occt_shell(solid, open, thickness, step, NULL);
    g_autoptr(PfShape) inner =
        thickness > 0 || !wall ? pf_shape_ref((PfShape *)solid) : subtract(solid, wall);
    if (!wall || pf_shape_crosses(wall) || is_too_thick(wall, thickness) ||
        !(thickness < 0 ? add_up(wall, inner, solid) : covers(wall, solid, open, thickness))) {
        g_set_error(error, PF_ERROR, PF_ERROR_GEOMETRY,
                    "the wall does not fit in the part; try a thinner one");
        return NULL;
    }
    *cavity = g_steal_pointer(&inner);
    return g_steal_pointer(&wall);
}
