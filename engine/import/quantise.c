/* A design to vectors. */
#include "engine/import/units.h"
#include "engine/import/vectors.h"

#define LARGEST_COORDINATE 96 /* steps */
#define LARGEST_VALUE (PF_VECTOR_MOST - PF_VECTOR_ZERO)
/* A direction's parts that are smaller than this are rounding. */
#define NO_SLANT 1e-6

static int quantise(double steps, int least)
{
    return (int)fmax(least, fmin(nearbyint(steps), PF_VECTOR_MOST));
}

static double reach_of(PfVec v)
{
    return fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
}

static PfVec place_of(const PfUnit *unit)
{
    return pf_frame_point(&unit->extrusion->frame, unit->start);
}

static PfBox bounds_of(const PfDesign *design)
{
    PfBox box = pf_box_empty();
    for (guint i = 0; i < design->extrusions->len; i++) {
        const PfExtrusion *extrusion = &g_array_index(design->extrusions, PfExtrusion, i);
        if (extrusion->mode == PF_MODE_JOIN && extrusion->segments->len)
            box = pf_box_union(box, pf_extrusion_bounds(extrusion));
    }
    return pf_box_is_empty(design->box) || pf_box_is_empty(box) ? box : design->box;
}

/* Returns the mm in a step. It is DeepCAD's, unless clipping a value would then change the solid.
 */
static double choose_step(const GArray *units, PfBox box, gboolean revised)
{
    double step = fmax(reach_of(box.min), reach_of(box.max)) / LARGEST_COORDINATE;
    PfVec origin = revised ? place_of((const PfUnit *)units->data) : (PfVec){0};
    for (guint i = 0; i < units->len; i++) {
        const PfUnit *unit = &g_array_index(units, PfUnit, i);
        const PfExtrusion *extrusion = unit->extrusion;
        PfVec place = place_of(unit), z = extrusion->frame.z;
        double ahead = fmin(extrusion->to, pf_box_far(box, z) - pf_vec_dot(place, z));
        double behind = fmax(extrusion->from, pf_box_near(box, z) - pf_vec_dot(place, z));
        double most =
            fmax(fmax(ahead, -behind), fmax(reach_of(place), reach_of(pf_vec_sub(place, origin))));
        step = fmax(step, fmax(most / LARGEST_VALUE, unit->size / PF_VECTOR_MOST));
    }
    return step;
}

static double angle_of(double y, double x)
{
    return atan2(fabs(y) < NO_SLANT ? 0 : y, fabs(x) < NO_SLANT ? 0 : x);
}

/* The frame is turned by gamma about Z, by theta about Y, and by phi about Z. */
static void write_angles(int *angles, PfVec x, PfVec normal)
{
    double theta = angle_of(hypot(normal.x, normal.y), normal.z),
           phi = angle_of(normal.y, normal.x);
    PfVec unturned = {cos(theta) * cos(phi), cos(theta) * sin(phi), -sin(theta)};
    double gamma = angle_of(pf_vec_dot(pf_vec_cross(unturned, x), normal), pf_vec_dot(unturned, x));
    for (int i = 0; i < 3; i++)
        angles[i] = quantise(((double[]){theta, phi, gamma}[i] / G_PI + 1) * PF_VECTOR_ZERO, 0);
}

/* What is thinner than a step keeps one. */
static int quantise_depth(double steps)
{
    return quantise(PF_VECTOR_ZERO + (steps ? copysign(fmax(fabs(steps), 1), steps) : 0), 0);
}

static void write_extrusion(int *fields, const PfUnit *unit, double step)
{
    const PfExtrusion *extrusion = unit->extrusion;
    PfVec normal = pf_vec_cross(extrusion->frame.x, extrusion->frame.y);
    gboolean along = pf_vec_dot(normal, extrusion->frame.z) > 0;
    double ahead = along ? extrusion->to : -extrusion->from,
           behind = along ? -extrusion->from : extrusion->to;
    int sides = !ahead || !behind ? 0 : ahead == behind ? 1 : 2;
    write_angles(fields + PF_FIELD_ANGLES, extrusion->frame.x, normal);
    for (int i = 0; i < 3; i++)
        fields[PF_FIELD_PLACE + i] =
            quantise(PF_VECTOR_ZERO + pf_vec_dot(place_of(unit), pf_vec_axis(i)) / step, 0);
    fields[PF_FIELD_SIZE] = quantise(unit->size / step, 1);
    fields[PF_FIELD_DEPTHS] = quantise_depth((sides ? ahead : ahead - behind) / step);
    fields[PF_FIELD_DEPTHS + 1] = quantise_depth(sides == 2 ? behind / step : 0);
    fields[PF_FIELD_OPERATION] = 1 + (int)extrusion->mode;
    fields[PF_FIELD_SIDES] = sides;
}

static void write_loop(PfVectors *vectors, const GArray *loop, const PfUnit *unit)
{
    double scale = PF_VECTOR_SKETCH_STEPS / unit->size;
    pf_vectors_add(vectors, PF_VECTOR_LOOP);
    for (guint i = 0; i < loop->len; i++) {
        const PfSegment *segment = pf_segment_at(loop, i);
        gboolean circle = loop->len == 1;
        int *fields = pf_vectors_add(vectors, circle           ? PF_VECTOR_CIRCLE
                                              : segment->sweep ? PF_VECTOR_ARC
                                                               : PF_VECTOR_LINE);
        PfVec at = pf_vec_sub(circle ? segment->centre : segment->to, unit->start);
        fields[PF_FIELD_X] = quantise(PF_VECTOR_ZERO + at.x * scale, 0);
        fields[PF_FIELD_Y] = quantise(PF_VECTOR_ZERO + at.y * scale, 0);
        if (circle) {
            fields[PF_FIELD_RADIUS] = quantise(segment->radius * scale, 1);
        } else if (segment->sweep) {
            fields[PF_FIELD_SWEEP] = quantise(fabs(segment->sweep) / G_PI * PF_VECTOR_ZERO, 1);
            fields[PF_FIELD_ANTICLOCKWISE] = segment->sweep > 0;
        }
    }
}

/* As in the paper, this works on values that are already rounded. */
static void revise(PfVectors *vectors)
{
    guint first = 0;
    while (pf_vectors_fields(vectors, first)[PF_FIELD_COMMAND] != PF_VECTOR_EXTRUDE)
        first++;
    const PfVectorRow origin = g_array_index(vectors->rows, PfVectorRow, first);
    double scale = 0;
    for (guint i = vectors->rows->len; i-- > 0;) {
        int *fields = pf_vectors_fields(vectors, i), command = fields[PF_FIELD_COMMAND];
        if (command == PF_VECTOR_EXTRUDE) {
            scale = fields[PF_FIELD_SIZE] / (double)PF_VECTOR_SHARED_SIZE;
            fields[PF_FIELD_SIZE] = PF_VECTOR_UNUSED;
            for (int field = PF_FIELD_PLACE; field < PF_FIELD_SIZE; field++)
                fields[field] = quantise(PF_VECTOR_ZERO + fields[field] - origin.fields[field], 0);
        }
        for (int field = PF_FIELD_X; command <= PF_VECTOR_CIRCLE && field <= PF_FIELD_Y; field++)
            fields[field] = quantise(PF_VECTOR_ZERO + (fields[field] - PF_VECTOR_ZERO) * scale, 0);
        if (command == PF_VECTOR_CIRCLE)
            fields[PF_FIELD_RADIUS] = quantise(fields[PF_FIELD_RADIUS] * scale, 1);
    }
}

static gboolean is_square(const int *angles)
{
    for (int i = 0; i < 3; i++)
        if (angles[i] % (PF_VECTOR_ZERO / 2) && angles[i] != PF_VECTOR_MOST)
            return FALSE;
    return TRUE;
}

static gboolean write_units(PfVectors *vectors, const GArray *units, PfBox box, GError **error)
{
    if (!units->len || pf_box_is_empty(box))
        return pf_fail(error, PF_ERROR_FILE, "the design has no extrusion that leaves a solid");
    double step = choose_step(units, box, vectors->revised);
    for (guint i = 0; i < units->len; i++) {
        const PfUnit *unit = &g_array_index(units, PfUnit, i);
        const PfExtrusion *extrusion = unit->extrusion;
        for (guint j = 0; j < unit->loops->len; j++)
            write_loop(vectors, unit->loops->pdata[j], unit);
        int *fields = pf_vectors_add(vectors, PF_VECTOR_EXTRUDE);
        write_extrusion(fields, unit, step);
        if (extrusion->new_body && (!i || unit[-1].extrusion != extrusion))
            fields[PF_FIELD_OPERATION] = 0;
        if (vectors->revised && !is_square(fields + PF_FIELD_ANGLES))
            return pf_fail(error, PF_ERROR_FILE,
                           "“%s” is slanted, and the revised form holds only sketches that are "
                           "square to the axes",
                           extrusion->name);
    }
    if (vectors->revised)
        revise(vectors);
    return TRUE;
}

PfVectors *pf_design_vectors(const PfDesign *design, gboolean revised, GError **error)
{
    g_autoptr(GArray) units = pf_units_find(design, error);
    g_autoptr(PfVectors) vectors = pf_vectors_new(revised);
    return units && write_units(vectors, units, bounds_of(design), error)
               ? g_steal_pointer(&vectors)
               : NULL;
}
