/* Where a sketch lies: on a base plane or on faces, then moved and tilted. */
#include "engine/build/select.h"

/* Before any tilt, a sketch's x and y are the other two world axes, in order. */
static PfFrame frame_across(PfVec origin, PfVec outward)
{
    int axis = fabs(outward.x) > 0.5 ? 0 : fabs(outward.y) > 0.5 ? 1 : 2;
    return (PfFrame){origin, pf_vec_axis(axis == 0), pf_vec_axis(axis == 2 ? 1 : 2), outward};
}

static void add_sheet(PfRun *run, PfFrame frame, PfFrame turn, PfBox edges)
{
    PfSheet sheet = {.frame = frame,
                     .turn = turn,
                     .face = frame,
                     .edges = edges,
                     .drawn = pf_box_empty(),
                     .sections = pf_shapes_new()};
    g_array_append_val(run->sheets, sheet);
}

/* A side with no flat face is round if the step is as wide as it is deep, across its own axis. */
static PfBarrel find_barrel(const PfSite *site, PfVec axis)
{
    PfVec across = pf_vec_cross(axis, site->outward);
    double width = pf_box_far(site->box, across) - pf_box_near(site->box, across);
    if (!site->girth || fabs(width - site->girth) > PF_TOLERANCE)
        return (PfBarrel){0};
    PfVec centre = pf_vec_along(pf_vec_middle(site->box.min, site->box.max), site->outward,
                                site->hollow ? width / 2 : -width / 2);
    return (PfBarrel){pf_frame_point(&site->turn, centre), pf_frame_direction(&site->turn, axis),
                      width / 2, site->hollow};
}

PfFrame pf_site_frame(const PfSite *site, const PfStage *stage)
{
    PfFrame square = frame_across(pf_vec_middle(site->box.min, site->box.max), site->outward);
    PfFrame frame = pf_frame_compose(&site->turn, &square);
    frame.origin = pf_stage_true_centre(stage, frame.origin, frame.z);
    return frame;
}

static gboolean add_face_sheets(PfRun *run, const PfArgument *face, GError **error)
{
    g_autoptr(GArray) sites = pf_select_sites(run, face, error);
    for (guint i = 0; sites && i < sites->len; i++) {
        const PfSite *site = &g_array_index(sites, PfSite, i);
        PfFrame frame = pf_site_frame(site, run->stage), back = pf_frame_invert(&site->turn);
        PfFrame square = frame_across(pf_frame_point(&back, frame.origin), site->outward);
        add_sheet(run, frame, site->turn, pf_box_in(site->box, &square));
        pf_run_sheet(run, i)->barrel = find_barrel(site, pf_select_axis(run, &face->reference));
        run->stage->feature.tilted |= site->turned;
    }
    return sites != NULL;
}

static void shift_sheet(PfSheet *sheet, PfVec shift)
{
    PfVec across = {pf_vec_dot(shift, sheet->frame.x), pf_vec_dot(shift, sheet->frame.y)};
    sheet->frame.origin = pf_vec_along(sheet->frame.origin, shift, 1);
    sheet->edges =
        (PfBox){pf_vec_sub(sheet->edges.min, across), pf_vec_sub(sheet->edges.max, across)};
}

static void move_sheet(PfRun *run, PfSheet *sheet, PfArguments clauses)
{
    PfFeature *feature = &run->stage->feature;
    if (pf_arguments_label(&clauses, "at"))
        shift_sheet(sheet, pf_arguments_point(&clauses, 3));
    while (pf_arguments_label(&clauses, "tilted")) {
        int axis = pf_arguments_axis(&clauses);
        PfFrame tilt = pf_frame_turn(axis, pf_arguments_value(&clauses));
        PfVec origin = sheet->frame.origin;
        sheet->frame = pf_frame_compose(&tilt, &sheet->frame);
        sheet->frame.origin = origin;
        sheet->turn = pf_frame_compose(&tilt, &sheet->turn);
        /* The face's edges no longer run along the sketch's axes. */
        sheet->edges = pf_box_empty();
        feature->tilted = TRUE;
    }
    feature->leans |= run->on_face && !pf_vec_same(sheet->frame.z, sheet->face.z);
    if (pf_arguments_label(&clauses, "offset")) {
        PfVec offset = pf_vec_scale(sheet->frame.z, pf_arguments_value(&clauses));
        shift_sheet(sheet, offset);
        sheet->face.origin = pf_vec_along(sheet->face.origin, offset, 1);
    }
}

/* The step's last command decides which way it goes, and a loft's sections need that early. */
static void find_forward(PfRun *run)
{
    const PfCommand *last = run->step->commands->pdata[run->step->commands->len - 1];
    PfArguments arguments = pf_command_arguments(last);
    int mode = -1, sign = 1;
    while (mode < 0 && arguments.next < arguments.end) {
        if (pf_arguments_label(&arguments, "reverse"))
            sign = -1;
        mode = pf_arguments_mode(&arguments);
        if (mode < 0 && arguments.next < arguments.end)
            pf_arguments_take(&arguments);
    }
    PfFeature *feature = &run->stage->feature;
    feature->mode = mode < 0 ? PF_MODE_CUT : mode;
    if (run->on_face && (feature->mode == PF_MODE_CUT || feature->mode == PF_MODE_INTERSECT))
        sign = -sign;
    for (guint i = 0; i < run->sheets->len; i++)
        pf_run_sheet(run, i)->forward = pf_vec_scale(pf_run_sheet(run, i)->frame.z, sign);
    pf_run_set_direction(run, pf_run_sheet(run, 0)->forward);
}

void pf_run_set_direction(PfRun *run, PfVec direction)
{
    PfFrame back = pf_frame_invert(&pf_run_sheet(run, 0)->turn);
    PfVec square = pf_frame_direction(&back, direction);
    run->stage->feature.direction = (PfVec){round(square.x), round(square.y), round(square.z)};
}

gboolean pf_run_sketch(PfRun *run, PfArguments *arguments, GError **error)
{
    int axis = pf_arguments_plane(arguments);
    run->on_face = axis < 0;
    if (!run->on_face)
        add_sheet(run, frame_across((PfVec){0}, pf_vec_axis(axis)), PF_NO_TURN, pf_box_empty());
    else if (!add_face_sheets(run, pf_arguments_take(arguments), error))
        return FALSE;
    for (guint i = 0; i < run->sheets->len; i++)
        move_sheet(run, pf_run_sheet(run, i), *arguments);
    find_forward(run);
    PfSheet *first = pf_run_sheet(run, 0);
    if (run->on_face)
        return pf_vec_dot(first->frame.z, first->face.z) > PF_TOLERANCE ||
               pf_fail(error, PF_ERROR_GEOMETRY, "a sketch on a face tilts by less than 90 deg");
    return !run->previous || pf_sheet_part_bounds(run, first, &first->edges, error);
}

gboolean pf_sheet_bounds(const PfSheet *sheet, const PfShape *shape, PfBox *box, GError **error)
{
    PfFrame frame = {sheet->frame.origin, sheet->frame.x, sheet->frame.y, sheet->forward};
    return pf_shape_bounds_in(shape, &frame, box, error);
}

gboolean pf_sheet_part_bounds(const PfRun *run, const PfSheet *sheet, PfBox *box, GError **error)
{
    if (!run->previous)
        return pf_fail(error, PF_ERROR_GEOMETRY, "there is no part yet to measure against");
    return pf_sheet_bounds(sheet, run->previous->solid, box, error);
}

double pf_sheet_lean(const PfRun *run, const PfSheet *sheet, PfBox area)
{
    if (!run->stage->feature.leans)
        return 0;
    PfVec normal = pf_vec_scale(sheet->face.z, 1 / pf_vec_dot(sheet->face.z, sheet->forward));
    PfVec slope = {pf_vec_dot(normal, sheet->frame.x), pf_vec_dot(normal, sheet->frame.y)};
    double ahead = pf_vec_dot(normal, pf_vec_sub(sheet->frame.origin, sheet->face.origin));
    return fmax(ahead + pf_box_far(area, slope), 0) + PF_OVERRUN;
}
