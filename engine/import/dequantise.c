/* Vectors to a design. */
#include "engine/import/vectors.h"

/* A half turn is clipped to the last step when it is written. */
static double degrees_of(int value)
{
    return value == PF_VECTOR_MOST ? 180 : (value - PF_VECTOR_ZERO) * 180.0 / PF_VECTOR_ZERO;
}

static PfFrame frame_of(const int *fields)
{
    const int *angles = fields + PF_FIELD_ANGLES, *place = fields + PF_FIELD_PLACE;
    PfFrame theta = pf_frame_turn(1, degrees_of(angles[0])),
            phi = pf_frame_turn(2, degrees_of(angles[1])),
            gamma = pf_frame_turn(2, degrees_of(angles[2]));
    PfFrame leaning = pf_frame_compose(&phi, &theta), frame = pf_frame_compose(&leaning, &gamma);
    frame.origin =
        (PfVec){place[0] - PF_VECTOR_ZERO, place[1] - PF_VECTOR_ZERO, place[2] - PF_VECTOR_ZERO};
    return frame;
}

static PfVec point_of(const int *fields, double step)
{
    return (PfVec){(fields[PF_FIELD_X] - PF_VECTOR_ZERO) * step,
                   (fields[PF_FIELD_Y] - PF_VECTOR_ZERO) * step};
}

/* Curves that rounding has shrunk to nothing are left out. */
static void add_curve(GArray *segments, const int *fields, PfVec from, double step)
{
    PfVec to = point_of(fields, step);
    double sweep =
        (fields[PF_FIELD_ANTICLOCKWISE] ? G_PI : -G_PI) * fields[PF_FIELD_SWEEP] / PF_VECTOR_ZERO;
    PfSegment segment =
        fields[PF_FIELD_COMMAND] == PF_VECTOR_CIRCLE
            ? pf_segment_circle(to, fields[PF_FIELD_RADIUS] * step)
            : pf_segment_between(from, to, fields[PF_FIELD_COMMAND] == PF_VECTOR_ARC ? sweep : 0);
    if (pf_segment_length(&segment) > PF_IMPORT_GAP)
        g_array_append_val(segments, segment);
}

/* The unit's rows run from @first to its extrusion at @last. */
static void add_unit(PfDesign *design, const PfVectors *vectors, guint first, guint last)
{
    const int *fields = pf_vectors_fields(vectors, last);
    double step = (vectors->revised ? PF_VECTOR_SHARED_SIZE : fields[PF_FIELD_SIZE]) /
                  (double)PF_VECTOR_SKETCH_STEPS;
    double ahead = fields[PF_FIELD_DEPTHS] - PF_VECTOR_ZERO;
    double behind =
        (double[]){0, -ahead, PF_VECTOR_ZERO - fields[PF_FIELD_DEPTHS + 1]}[fields[PF_FIELD_SIDES]];
    PfExtrusion extrusion = {.name = g_strdup_printf("Row %u", last + 1),
                             .frame = frame_of(fields),
                             .segments = pf_segments_new(),
                             .from = fmin(0, fmin(ahead, behind)),
                             .to = fmax(0, fmax(ahead, behind)),
                             .folded = ahead * behind > 0,
                             .new_body = !fields[PF_FIELD_OPERATION],
                             .mode = MAX(fields[PF_FIELD_OPERATION] - 1, PF_MODE_JOIN)};
    for (guint start = first + 1, end; start < last; start = end + 1) {
        for (end = start; pf_vectors_fields(vectors, end)[PF_FIELD_COMMAND] <= PF_VECTOR_CIRCLE;)
            end++;
        for (guint i = start; i < end; i++)
            add_curve(extrusion.segments, pf_vectors_fields(vectors, i),
                      point_of(pf_vectors_fields(vectors, (i == start ? end : i) - 1), step), step);
    }
    g_array_append_val(design->extrusions, extrusion);
}

PfDesign *pf_vectors_design(const PfVectors *vectors)
{
    PfDesign *design = pf_design_new();
    for (guint first = 0, i = 0; i < vectors->rows->len; i++) {
        if (pf_vectors_fields(vectors, i)[PF_FIELD_COMMAND] == PF_VECTOR_EXTRUDE) {
            add_unit(design, vectors, first, i);
            first = i + 1;
        }
    }
    return design;
}
