/* The region that a sketch's shapes cover. */
#include "engine/build/select.h"

static int compare_left_sides(gconstpointer a, gconstpointer b)
{
    double difference = ((const PfBox *)a)->min.x - ((const PfBox *)b)->min.x;
    return (difference > 0) - (difference < 0);
}

static gboolean any_touch(GArray *boxes)
{
    g_array_sort(boxes, compare_left_sides);
    const PfBox *box = (const PfBox *)boxes->data;
    for (guint i = 0; i < boxes->len; i++)
        for (guint j = i + 1; j < boxes->len && box[j].min.x < box[i].max.x + PF_TOLERANCE; j++)
            if (box[j].min.y < box[i].max.y + PF_TOLERANCE &&
                box[i].min.y < box[j].max.y + PF_TOLERANCE)
                return TRUE;
    return FALSE;
}

static gboolean check_area_changed(const PfShape *before, const PfShape *after, gboolean minus,
                                   GError **error)
{
    double old_area, new_area;
    if (!pf_shape_area(before, &old_area, error) || !pf_shape_area(after, &new_area, error))
        return FALSE;
    if (new_area <= 0)
        return pf_fail(error, PF_ERROR_GEOMETRY, "the shape removes the whole sketch");
    if (fabs(new_area / old_area - 1) > 1e-10)
        return TRUE;
    return minus ? pf_fail(error, PF_ERROR_GEOMETRY, "the shape removes nothing from the sketch")
                 : pf_fail(error, PF_ERROR_GEOMETRY,
                           "the shape lies inside those before it; for a hole, begin with “minus”");
}

static gboolean merge_faces(const PfRun *run, PfSheet *sheet, GPtrArray *faces, gboolean touching,
                            gboolean minus, GError **error)
{
    g_autoptr(PfShape) before = g_steal_pointer(&sheet->region);
    if (before) {
        sheet->region = pf_shape_boolean(minus ? PF_BOOLEAN_CUT : PF_BOOLEAN_JOIN, before, faces,
                                         run->cancellable, error);
        return sheet->region && check_area_changed(before, sheet->region, minus, error);
    }
    g_autoptr(PfShape) first = touching ? g_ptr_array_steal_index(faces, 0) : NULL;
    sheet->region = first ? pf_shape_boolean(PF_BOOLEAN_JOIN, first, faces, run->cancellable, error)
                          : pf_shape_group(faces, error);
    return sheet->region != NULL;
}

/* The first shape of a part is the only thing that others can be measured from. */
static PfBox edges_of(const PfSheet *sheet, gboolean minus)
{
    return minus || pf_box_is_empty(sheet->edges) ? sheet->drawn : sheet->edges;
}

static gboolean draw_on(PfRun *run, PfSheet *sheet, const PfOutline *outline, gboolean minus,
                        PfArguments clauses, GError **error)
{
    if (minus && !sheet->region)
        return pf_fail(error, PF_ERROR_GEOMETRY, "“minus” needs a shape before it");
    PfGuide guide = pf_sheet_guide(run, sheet, edges_of(sheet, minus));
    g_autoptr(GArray) copies = pf_outline_place(outline, &guide, &clauses, error);
    if (!copies)
        return FALSE;
    g_array_append_val(run->stage->copies, copies->len);
    g_autoptr(GPtrArray) faces = pf_shapes_new();
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(PfBox));
    for (guint i = 0; i < copies->len; i++) {
        const PfFrame *copy = &g_array_index(copies, PfFrame, i);
        if (!pf_shapes_add(
                faces, pf_shape_face(&sheet->frame, copy, outline->curves, outline->hole, error)))
            return FALSE;
        PfBox box = pf_outline_bounds(outline, copy);
        g_array_append_val(boxes, box);
        if (minus)
            continue;
        if (pf_box_is_empty(sheet->drawn) && outline->curves->len == 1)
            sheet->disc = box;
        sheet->drawn = pf_box_union(sheet->drawn, box);
        PfCentre centre = {pf_frame_point(&sheet->frame, pf_vec_middle(box.min, box.max)),
                           pf_frame_point(&sheet->frame, copy->origin), sheet->frame.z};
        if (outline->radial && !pf_vec_same(centre.middle, centre.centre))
            g_array_append_val(run->stage->centres, centre);
    }
    return merge_faces(run, sheet, faces, any_touch(boxes), minus, error);
}

gboolean pf_run_draw(PfRun *run, PfOutline *outline, gboolean minus, PfArguments *arguments,
                     GError **error)
{
    if (!pf_outline_modify(outline, arguments, error))
        return FALSE;
    for (guint i = 0; i < run->sheets->len; i++)
        if (!draw_on(run, pf_run_sheet(run, i), outline, minus, *arguments, error))
            return FALSE;
    return TRUE;
}

gboolean pf_run_shape(PfRun *run, PfArguments *arguments, GError **error)
{
    const PfCommand *command = run->command;
    for (guint i = 0; i < run->sheets->len; i++) {
        PfArguments rest = *arguments;
        g_autoptr(PfOutline) outline = pf_outline_new();
        outline->edges = edges_of(pf_run_sheet(run, i), command->minus);
        if (!command->operation->draw(outline, &rest, error) ||
            !pf_outline_modify(outline, &rest, error) ||
            !draw_on(run, pf_run_sheet(run, i), outline, command->minus, rest, error))
            return FALSE;
        if (outline->doubt && !i)
            g_ptr_array_add(run->stage->doubts, g_steal_pointer(&outline->doubt));
    }
    return TRUE;
}
