/* Finds a mesh's principal axes by Jacobi's method, and compares two solids on them. */
#include "engine/metrics/principal.h"

#include "engine/metrics/overlap.h"

/* Of the moments' sum. A smaller product of inertia is the mesh's noise, and would turn a solid
 * whose moments are equal by any angle. */
#define NEGLIGIBLE 2e-4
#define SWEEPS 8

typedef struct {
    const PfSurvey *survey;
    PfVec centre;
    double volume;
} Body;

static Body weigh(const PfSurvey *survey)
{
    Body body = {survey};
    for (guint i = 0; i < survey->corners->len; i += 3) {
        double volume = pf_vec_dot(pf_survey_corner(survey, i), pf_survey_normal(survey, i)) / 6;
        body.volume += volume;
        for (guint k = i; k < i + 3; k++)
            body.centre = pf_vec_along(body.centre, pf_survey_corner(survey, k), volume / 4);
    }
    body.centre = pf_vec_scale(body.centre, 1 / body.volume);
    return body;
}

/* The mean over the solid of the product of its coordinates along @u and @v. */
static double moment(const Body *body, PfVec u, PfVec v)
{
    double sum = 0;
    for (guint i = 0; i < body->survey->corners->len; i += 3) {
        PfVec p = {0};
        double products = 0, along_u = 0, along_v = 0;
        for (guint k = i; k < i + 3; k++) {
            p = pf_vec_sub(pf_survey_corner(body->survey, k), body->centre);
            products += pf_vec_dot(p, u) * pf_vec_dot(p, v);
            along_u += pf_vec_dot(p, u);
            along_v += pf_vec_dot(p, v);
        }
        sum += pf_vec_dot(p, pf_survey_normal(body->survey, i)) * (products + along_u * along_v);
    }
    return sum / (120 * body->volume);
}

/* Takes the solid to its centre and principal axes, the longest first, at a radius of gyration
 * of 1. */
static PfFrame find_pose(const PfSurvey *survey)
{
    Body body = weigh(survey);
    PfVec axes[] = {pf_vec_axis(0), pf_vec_axis(1), pf_vec_axis(2)};
    double total = 0;
    for (int i = 0; i < 3; i++)
        total += moment(&body, axes[i], axes[i]);
    for (int i = 0; i < 3 * SWEEPS; i++) {
        PfVec *u = &axes[i % 3 == 2], *v = &axes[i % 3 ? 2 : 1], was = *u;
        double product = moment(&body, *u, *v), gap = moment(&body, *u, *u) - moment(&body, *v, *v);
        double angle = atan2(fabs(product) > NEGLIGIBLE * total ? 2 * product : 0, gap) / 2;
        *u = pf_vec_along(pf_vec_scale(was, cos(angle)), *v, sin(angle));
        *v = pf_vec_along(pf_vec_scale(*v, cos(angle)), was, -sin(angle));
    }
    PfFrame own = {body.centre, axes[0], axes[1], axes[2]}, back = pf_frame_invert(&own);
    double scale = 1 / sqrt(total);
    return pf_frame_compose(&(PfFrame){.x = {scale}, .y = {0, scale}, .z = {0, 0, scale}}, &back);
}

/* The copy has only what the overlap needs, and its own points. */
static PfSurvey posed(const PfSurvey *survey, const PfFrame *pose)
{
    PfSurvey copy = {
        .box = pf_box_empty(), .points = g_array_copy(survey->points), .corners = survey->corners};
    copy.measures.volume = survey->measures.volume * pow(pf_vec_length(pose->x), 3);
    for (guint i = 0; i < copy.points->len; i++) {
        PfVec *point = &g_array_index(copy.points, PfVec, i);
        *point = pf_frame_point(pose, *point);
        copy.box = pf_box_add(copy.box, *point);
    }
    return copy;
}

double pf_principal_iou(const PfSurvey *a, const PfSurvey *b)
{
    PfFrame first = find_pose(a), second = find_pose(b);
    PfSurvey still = posed(b, &second);
    double best = 0;
    for (int axis = 0; axis < 4; axis++) {
        PfFrame flip = pf_frame_turn(axis % 3, axis < 3 ? 180 : 0),
                pose = pf_frame_compose(&flip, &first);
        PfSurvey flipped = posed(a, &pose);
        best = fmax(best, pf_overlap_iou(&flipped, &still));
        g_array_unref(flipped.points);
    }
    g_array_unref(still.points);
    return best;
}
