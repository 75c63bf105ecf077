/* Recognises a row, a grid or a circle of copies, so that its count can stay a parameter. */
#include "engine/native/pieces.h"

/* A whole revolution is the same whichever way its sketch faces, so it goes by its axis. */
static PfVec landmark(const PfPiece *piece, guint i)
{
    return piece->angle == 360 ? pf_vec_along(piece->sketch.origin, piece->sketch.y, i)
                               : g_array_index(piece->edges, PfCensusEdge, i).centroid;
}

static gboolean is_copy(const PfPiece *first, const PfPiece *other, PfFrame motion)
{
    gboolean same = first->edges->len == other->edges->len && first->angle == other->angle &&
                    fabs(first->length - other->length) < PF_TOLERANCE &&
                    (first->angle ||
                     pf_vec_same(pf_frame_direction(&motion, first->sketch.z), other->sketch.z));
    for (guint i = 0; same && i < first->edges->len; i++)
        same = pf_vec_same(pf_frame_point(&motion, landmark(first, i)), landmark(other, i));
    return same;
}

static PfVec offset(const PfPiece *pieces, guint i)
{
    return pf_vec_sub(landmark(&pieces[i], 0), landmark(pieces, 0));
}

static void trace_row(PfTrace *trace, cJSON *patterns, PfVec pitch, guint count)
{
    cJSON *row = pf_trace_object(trace, patterns, "row");
    pf_trace_direction(trace, row, "axis", pf_vec_unit(pitch));
    pf_trace_number(trace, row, "length", pf_vec_length(pitch) * (count - 1), PF_TYPE_LENGTH);
    pf_trace_number(trace, row, "count", count, PF_TYPE_COUNT);
}

static gboolean find_grid(PfTrace *trace, cJSON *patterns, const PfPiece *pieces, guint n)
{
    PfVec pitch = offset(pieces, 1);
    guint across = 2;
    while (across < n && pf_vec_same(offset(pieces, across), pf_vec_scale(pitch, across)))
        across++;
    PfVec rise = across < n ? offset(pieces, across) : (PfVec){0};
    gboolean fits = n % across == 0 && pf_vec_length(pitch) > PF_TOLERANCE;
    for (guint i = 1; fits && i < n; i++) {
        guint row = i / across;
        fits = is_copy(pieces, &pieces[i],
                       pf_frame_at(pf_vec_along(pf_vec_scale(pitch, i % across), rise, row)));
    }
    if (fits && trace)
        trace_row(trace, patterns, pitch, across);
    if (fits && trace && across < n)
        trace_row(trace, patterns, rise, n / across);
    return fits;
}

static gboolean find_circle(PfTrace *trace, cJSON *patterns, const PfPiece *pieces, guint n)
{
    PfVec a = offset(pieces, 1), b = offset(pieces, 2), normal = pf_vec_cross(a, b);
    if (pf_vec_length(normal) < PF_TOLERANCE)
        return FALSE;
    PfVec lever = pf_vec_cross(
        pf_vec_sub(pf_vec_scale(b, pf_vec_dot(a, a)), pf_vec_scale(a, pf_vec_dot(b, b))), normal);
    PfVec inward = pf_vec_scale(lever, 0.5 / pf_vec_dot(normal, normal)),
          centre = pf_vec_along(landmark(pieces, 0), inward, 1);
    double pitch = 2 * asin(fmin(pf_vec_length(a) / 2 / pf_vec_length(inward), 1)) * 180 / G_PI;
    gboolean fits = TRUE, whole = fabs(pitch * n - 360) < PF_TOLERANCE;
    for (guint i = 1; fits && i < n; i++)
        fits = is_copy(pieces, &pieces[i], pf_frame_rotate(centre, pf_vec_unit(normal), pitch * i));
    if (fits && trace) {
        cJSON *circle = pf_trace_object(trace, patterns, "circle");
        pf_trace_point(trace, circle, "centre", centre, 3);
        pf_trace_direction(trace, circle, "axis", pf_vec_unit(normal));
        pf_trace_number(trace, circle, "angle", whole ? 360 : pitch * (n - 1), PF_TYPE_ANGLE);
        pf_trace_number(trace, circle, "count", n, PF_TYPE_COUNT);
    }
    return fits;
}

gboolean pf_pattern_trace(PfTrace *trace, cJSON *feature, const PfPiece *pieces, guint n,
                          gboolean round)
{
    cJSON *patterns = trace ? cJSON_AddArrayToObject(feature, "patterns") : NULL;
    return round ? n > 2 && find_circle(trace, patterns, pieces, n)
                 : n > 1 && find_grid(trace, patterns, pieces, n);
}
