/* Finds the base plane nearest to an imported sketch, and the tilts that take it there. */
#include "engine/import/plane.h"

#include "engine/import/parameters.h"

/* DeepCAD rounds directions to 8 decimals, which leaves an angle unsure by this many degrees. */
#define ANGLE_ROUNDING 6e-7
/* Two of its directions that were parallel or square may be this many radians from that. */
#define SQUARE_RADIANS 5e-8
/* A sketch may be on a side face whose corners give a normal this many radians from its own. */
#define SEAT_RADIANS 1e-4

static PfFrame tilt(const PfSketchPlane *plane)
{
    int axis = plane->axis;
    PfFrame frame = {
        {0}, pf_vec_axis(axis == 0), pf_vec_axis(axis == 2 ? 1 : 2), pf_vec_axis(axis)};
    for (int i = 0; i < 3; i++) {
        PfFrame turn = pf_frame_turn((plane->first_axis + i) % 3, plane->tilts[i]);
        frame = pf_frame_compose(&turn, &frame);
    }
    return frame;
}

/* Angles are rounded by at most @slack degrees. */
static PfSketchPlane plane_of(const PfFrame *sketch, double slack)
{
    const double z[] = {sketch->z.x, sketch->z.y, sketch->z.z}, degrees = 180 / G_PI;
    int axis = fabs(z[2]) >= fmax(fabs(z[0]), fabs(z[1])) ? 2 : fabs(z[1]) >= fabs(z[0]);
    double sign = z[axis] < 0 ? -1 : 1, next = sign * z[(axis + 1) % 3];
    double first = atan2(-sign * z[(axis + 2) % 3], hypot(next, z[axis])) * degrees;
    double second = atan2(next, fabs(z[axis])) * degrees;
    PfSketchPlane plane = {
        axis, axis, {0, pf_shortest_near(first, slack), pf_shortest_near(second, slack)}};
    /* The turn within the plane keeps the sketch's rectangles square to its x and y. */
    PfFrame leaning = tilt(&plane);
    double turn = atan2(pf_vec_dot(pf_vec_cross(leaning.x, sketch->x), leaning.z),
                        pf_vec_dot(leaning.x, sketch->x));
    plane.tilts[0] = pf_shortest_near(remainder(turn, G_PI / 2) * degrees, ANGLE_ROUNDING);
    return plane;
}

/* If @sketch is on a flat side of @earlier but for rounding, puts it there exactly. Otherwise a cut
 * from it could leave a skin, and a boss on it could float. */
static gboolean seat(PfFrame *sketch, const PfExtrusion *earlier)
{
    if (fabs(pf_vec_dot(sketch->z, earlier->frame.z)) > SEAT_RADIANS)
        return FALSE;
    for (guint i = 0; i < earlier->segments->len; i++) {
        const PfSegment *line = pf_segment_at(earlier->segments, i);
        PfVec corner = pf_frame_point(&earlier->frame, line->from);
        PfVec along = pf_frame_direction(&earlier->frame, pf_vec_sub(line->to, line->from));
        PfVec normal = pf_vec_unit(pf_vec_cross(along, earlier->frame.z));
        double height = pf_vec_dot(pf_vec_sub(sketch->origin, corner), normal);
        if (!line->sweep && fabs(height) < PF_IMPORT_GAP &&
            pf_vec_length(pf_vec_cross(normal, sketch->z)) < SEAT_RADIANS) {
            sketch->origin = pf_vec_along(sketch->origin, normal, -height);
            sketch->z = pf_vec_scale(normal, round(pf_vec_dot(normal, sketch->z)));
            return TRUE;
        }
    }
    return FALSE;
}

/* Whether each axis of @a is along one of @b. */
static gboolean are_square(const PfFrame *a, const PfFrame *b)
{
    const PfVec ours[] = {a->x, a->z}, theirs[] = {b->x, b->y, b->z};
    for (int i = 0; i < 6; i++) {
        double cosine = pf_vec_dot(ours[i / 3], theirs[i % 3]);
        if (fabs(cosine - round(cosine)) > SQUARE_RADIANS)
            return FALSE;
    }
    return TRUE;
}

/* @given holds the frames as the file has them. */
static PfSketchPlane find_plane(PfExtrusion *all, const PfFrame *given, guint index)
{
    PfFrame *sketch = &all[index].frame;
    PfSketchPlane plane = plane_of(sketch, ANGLE_ROUNDING);
    if (!plane.tilts[0] && !plane.tilts[1] && !plane.tilts[2])
        return plane;
    for (guint i = 0; i < index; i++) {
        if (!all[i].plane.system || !are_square(sketch, &given[i]))
            continue;
        plane = all[i].plane;
        for (plane.axis = 0; plane.axis < 2 && fabs(pf_vec_dot(tilt(&plane).z, sketch->z)) < 0.5;)
            plane.axis++;
        return plane;
    }
    for (guint i = 0; i < index && (plane.tilts[1] || plane.tilts[2]); i++) {
        if (seat(sketch, &all[i])) {
            plane = plane_of(sketch, 0);
            break;
        }
    }
    plane.system = index + 1;
    return plane;
}

/* One of the design's two axes, which is one of the plan's or its opposite. */
static PfVec restate_axis(const PfFrame *plan, PfVec axis)
{
    return (PfVec){round(pf_vec_dot(axis, plan->x)), round(pf_vec_dot(axis, plan->y))};
}

static void restate(PfExtrusion *extrusion, const PfFrame *plan)
{
    const PfFrame *old = &extrusion->frame;
    PfVec shift = pf_vec_sub(old->origin, plan->origin);
    PfFrame change = {{pf_vec_dot(shift, plan->x), pf_vec_dot(shift, plan->y)},
                      restate_axis(plan, old->x),
                      restate_axis(plan, old->y)};
    pf_segments_move(extrusion->segments, 0, &change);
    if (pf_vec_dot(old->z, plan->z) < 0) {
        double from = -extrusion->to;
        extrusion->to = -extrusion->from;
        extrusion->from = from;
    }
    extrusion->frame = *plan;
}

void pf_planes_adopt(GArray *extrusions)
{
    PfExtrusion *all = (PfExtrusion *)extrusions->data;
    g_autofree PfFrame *given = g_new(PfFrame, extrusions->len + 1);
    for (guint i = 0; i < extrusions->len; i++) {
        given[i] = all[i].frame;
        if (!all[i].segments->len)
            continue;
        all[i].plane = find_plane(all, given, i);
        PfFrame plan = tilt(&all[i].plane);
        plan.origin = pf_vec_scale(plan.z, pf_vec_dot(all[i].frame.origin, plan.z));
        restate(&all[i], &plan);
    }
}
