/* Divides a design into units, and orders their curves. */
#include "engine/import/units.h"

#include "engine/import/boundary.h"
#include "engine/import/loops.h"

static int compare_places(PfVec a, PfVec b)
{
    int order = pf_import_compare(&a.x, &b.x, NULL);
    return order ? order : pf_import_compare(&a.y, &b.y, NULL);
}

static int compare_loops(gconstpointer a, gconstpointer b)
{
    const PfSketchLoop *first = a, *second = b;
    return first->depth != second->depth ? (int)first->depth - (int)second->depth
                                         : compare_places(pf_segments_bounds(first->segments).min,
                                                          pf_segments_bounds(second->segments).min);
}

static GArray *from_leftmost(const GArray *loop)
{
    guint start = 0;
    for (guint i = 1; i < loop->len; i++)
        if (compare_places(pf_segment_at(loop, i)->from, pf_segment_at(loop, start)->from) < 0)
            start = i;
    GArray *turned =
        g_array_append_vals(pf_segments_new(), pf_segment_at(loop, start), loop->len - start);
    return g_array_append_vals(turned, loop->data, start);
}

static PfUnit make_unit(const PfExtrusion *extrusion, const GArray *loops,
                        const PfSketchLoop *outer)
{
    PfUnit unit = {extrusion, g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_ptr_array_add(unit.loops, from_leftmost(outer->segments));
    for (guint i = 0; i < loops->len; i++) {
        const PfSketchLoop *hole = &g_array_index(loops, PfSketchLoop, i);
        if (hole->depth == outer->depth + 1 &&
            pf_segments_enclose(outer->segments,
                                pf_segment_point(pf_segment_at(hole->segments, 0), 0.37)))
            g_ptr_array_add(unit.loops, from_leftmost(hole->segments));
    }
    const PfSegment *first = pf_segment_at((GArray *)unit.loops->pdata[0], 0);
    unit.start = outer->segments->len > 1
                     ? first->from
                     : pf_vec_along(first->centre, pf_vec_axis(0), -first->radius);
    PfBox box = pf_segments_bounds(outer->segments);
    PfVec low = pf_vec_sub(unit.start, box.min), high = pf_vec_sub(box.max, unit.start);
    unit.size = fmax(fmax(low.x, low.y), fmax(high.x, high.y));
    return unit;
}

static gboolean add_profile(GArray *units, const PfExtrusion *extrusion, const GArray *profile,
                            GError **error)
{
    if (pf_boundary_is_crowded(profile))
        return pf_fail(error, PF_ERROR_FILE,
                       "thousands of its curves lie over or inside each other");
    g_autoptr(GArray) boundary = pf_boundary_find(profile);
    g_autoptr(GArray) loops = pf_loops_find_as_drawn(boundary, error);
    if (!loops)
        return FALSE;
    g_array_sort(loops, compare_loops);
    for (guint i = 0; i < loops->len; i++) {
        const PfSketchLoop *loop = &g_array_index(loops, PfSketchLoop, i);
        if (loop->depth % 2 == 0) {
            PfUnit unit = make_unit(extrusion, loops, loop);
            g_array_append_val(units, unit);
        }
    }
    return TRUE;
}

static void unit_clear(gpointer data)
{
    g_ptr_array_unref(((PfUnit *)data)->loops);
}

GArray *pf_units_find(const PfDesign *design, GError **error)
{
    g_autoptr(GArray) units = g_array_new(FALSE, FALSE, sizeof(PfUnit));
    g_array_set_clear_func(units, unit_clear);
    g_autoptr(GArray) profile = pf_segments_new();
    for (guint i = 0; i < design->extrusions->len; i++) {
        const PfExtrusion *extrusion = &g_array_index(design->extrusions, PfExtrusion, i);
        for (guint j = 0; j < extrusion->segments->len; j++) {
            const PfSegment *segment = pf_segment_at(extrusion->segments, j);
            g_array_append_vals(profile, segment, 1);
            if (j + 1 < extrusion->segments->len && segment[1].profile == segment->profile)
                continue;
            if (!add_profile(units, extrusion, profile, error)) {
                g_prefix_error(error, "“%s”: ", extrusion->name);
                return NULL;
            }
            g_array_set_size(profile, 0);
        }
    }
    return g_steal_pointer(&units);
}
