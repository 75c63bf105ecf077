/* The Chamfer distance between points sampled on two surfaces. */
#pragma once

#include "engine/metrics/cloud.h"
#include "engine/metrics/survey.h"

/* Returns @count PfVecs, uniform by area. They depend on nothing but the mesh. */
GArray *pf_chamfer_sample(const PfSurvey *survey, guint count);

/* The mean squared distance from @points, once in @pose, to the nearest of @cloud. */
double pf_chamfer_one_way(const GArray *points, const PfFrame *pose, const PfCloud *cloud);

/* As the papers give it: of the normalised solids, summed over both ways, times 1000. */
double pf_chamfer_distance(const PfSurvey *a, const PfSurvey *b);
