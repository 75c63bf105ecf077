/* Reads the values and the curves of DeepCAD's JSON. */
#include "engine/import/profile.h"

#define LARGEST_VALUE 1e6 /* mm, as in a plan */
/* An arc's ends may be this many mm from where its centre, radius and angles put them. */
#define ARC_MISFIT 1e-3

gboolean pf_deepcad_number(const cJSON *object, const char *key, double factor, double *value,
                           GError **error)
{
    *value = cJSON_GetNumberValue(pf_json_member(object, key)) * factor;
    if (isnan(*value))
        return pf_fail(error, PF_ERROR_FILE, "“%s” is missing or is not a number", key);
    return fabs(*value) <= LARGEST_VALUE || pf_fail(error, PF_ERROR_FILE, "“%s” is too large", key);
}

gboolean pf_deepcad_vector(const cJSON *object, const char *key, double factor, PfVec *vector,
                           GError **error)
{
    const cJSON *json = pf_json_member(object, key);
    if (pf_deepcad_number(json, "x", factor, &vector->x, error) &&
        pf_deepcad_number(json, "y", factor, &vector->y, error) &&
        pf_deepcad_number(json, "z", factor, &vector->z, error))
        return TRUE;
    g_prefix_error(error, "in “%s”, ", key);
    return FALSE;
}

int pf_deepcad_choice(const cJSON *object, const char *key, const char *const *known,
                      GError **error)
{
    const char *text = cJSON_GetStringValue(pf_json_member(object, key));
    for (int i = 0; known[i]; i++)
        if (g_strcmp0(text, known[i]) == 0)
            return i;
    g_autofree char *list = g_strjoinv(", ", (char **)known);
    if (text)
        g_set_error(error, PF_ERROR, PF_ERROR_FILE,
                    "“%.80s” is not supported; “%s” must be one of %s", text, key, list);
    else
        g_set_error(error, PF_ERROR, PF_ERROR_FILE, "“%s” is missing; it must be one of %s", key,
                    list);
    return -1;
}

static gboolean read_point(const cJSON *curve, const char *key, PfVec *point, GError **error)
{
    if (!pf_deepcad_vector(curve, key, PF_MM_PER_METRE, point, error))
        return FALSE;
    if (fabs(point->z) > PF_IMPORT_GAP)
        return pf_fail(error, PF_ERROR_FILE, "a curve's “%s” is off the sketch's plane", key);
    point->z = 0;
    return TRUE;
}

/* The angles run anticlockwise in the sketch, whichever end the file calls the start. */
static gboolean read_sweep(const cJSON *curve, PfSegment *arc, GError **error)
{
    PfVec reference;
    double first, last;
    if (!pf_deepcad_vector(curve, "reference_vector", 1, &reference, error) ||
        !pf_deepcad_number(curve, "start_angle", 1, &first, error) ||
        !pf_deepcad_number(curve, "end_angle", 1, &last, error))
        return FALSE;
    double angle = atan2(reference.y, reference.x) + first;
    PfVec start = pf_vec_along(arc->centre, (PfVec){cos(angle), sin(angle)}, arc->radius);
    if (pf_vec_length(pf_vec_sub(start, arc->to)) < pf_vec_length(pf_vec_sub(start, arc->from)))
        *arc = pf_segment_reversed(*arc);
    arc->sweep = last - first;
    double misfit = fmax(pf_vec_length(pf_vec_sub(start, arc->from)),
                         pf_vec_length(pf_vec_sub(pf_segment_point(arc, 1), arc->to)));
    return (misfit < ARC_MISFIT && fabs(arc->sweep) < 2 * G_PI + ARC_MISFIT / arc->radius) ||
           pf_fail(error, PF_ERROR_FILE, "an arc's ends do not fit its centre, radius and angles");
}

static gboolean read_curve(const cJSON *curve, PfSegment *segment, GError **error)
{
    enum {
        LINE,
        ARC,
        CIRCLE
    };
    int kind = pf_deepcad_choice(curve, "type",
                                 (const char *[]){"Line3D", "Arc3D", "Circle3D", NULL}, error);
    if (kind < 0 || (kind != CIRCLE && (!read_point(curve, "start_point", &segment->from, error) ||
                                        !read_point(curve, "end_point", &segment->to, error))))
        return FALSE;
    if (kind == LINE)
        return TRUE;
    if (!read_point(curve, "center_point", &segment->centre, error) ||
        !pf_deepcad_number(curve, "radius", PF_MM_PER_METRE, &segment->radius, error))
        return FALSE;
    if (segment->radius <= 0)
        return pf_fail(error, PF_ERROR_FILE, "a curve's “radius” must be greater than zero");
    if (kind == ARC)
        return read_sweep(curve, segment, error);
    segment->from = segment->to = pf_vec_along(segment->centre, pf_vec_axis(0), segment->radius);
    segment->sweep = 2 * G_PI;
    return TRUE;
}

gboolean pf_deepcad_profile(const cJSON *profile, GArray *segments, GError **error)
{
    guint before = segments->len;
    guint number = before ? pf_segment_at(segments, before - 1)->profile + 1 : 0;
    const cJSON *loop, *curve;
    cJSON_ArrayForEach(loop, pf_json_member(profile, "loops"))
    {
        cJSON_ArrayForEach(curve, pf_json_member(loop, "profile_curves"))
        {
            PfSegment segment = {.profile = number};
            if (!read_curve(curve, &segment, error))
                return FALSE;
            g_array_append_val(segments, segment);
        }
    }
    return segments->len > before || pf_fail(error, PF_ERROR_FILE, "a profile has no curves");
}
