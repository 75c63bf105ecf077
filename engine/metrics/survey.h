/* All that the metrics need of one solid, as plain data. */
#pragma once

#include "engine/build/build.h"
#include "engine/metrics/elements.h"

/* A curve of a sketch. */
typedef struct {
    PfCensusCurve kind;
    guint loop;
    PfBox box; /* seen along its extrusion, with the solid centred and its longest side 1 */
} PfSurveyCurve;

typedef struct {
    PfMeasures measures;
    PfBox box;
    int n_extrusions; /* or -1 if it has no plan */
    PfCensus elements;
    GArray *points;  /* PfVec: of its mesh */
    GArray *corners; /* guint32: three points a triangle, anticlockwise from outside */
    GArray *curves;  /* PfSurveyCurve, loop by loop */
} PfSurvey;

PfSurvey *pf_survey_of_shape(const PfShape *solid, GError **error);
PfSurvey *pf_survey_of_build(const PfBuild *build, GError **error);
void pf_survey_free(PfSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSurvey, pf_survey_free)

/* As a floating value of type "aay", whose first item is the PfMeasures; and back. */
GVariant *pf_survey_pack(const PfSurvey *survey);
PfSurvey *pf_survey_unpack(GVariant *packed);

/* @pose must take axes to axes. */
void pf_survey_move(PfSurvey *survey, const PfFrame *pose);
PfBox pf_survey_move_box(PfBox box, const PfFrame *pose);

/* Takes the solid's box to one about the origin whose longest side is 1. */
PfFrame pf_survey_normaliser(const PfSurvey *survey);

static inline PfVec pf_survey_corner(const PfSurvey *survey, guint corner)
{
    return g_array_index(survey->points, PfVec, g_array_index(survey->corners, guint32, corner));
}

/* The triangle that begins at @corner: its outward normal, times twice its area. */
static inline PfVec pf_survey_normal(const PfSurvey *survey, guint corner)
{
    PfVec first = pf_survey_corner(survey, corner);
    return pf_vec_cross(pf_vec_sub(pf_survey_corner(survey, corner + 1), first),
                        pf_vec_sub(pf_survey_corner(survey, corner + 2), first));
}
