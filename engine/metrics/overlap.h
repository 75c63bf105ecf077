/* The intersection over union of two solids, by volume. */
#pragma once

#include "engine/metrics/survey.h"

double pf_overlap_iou(const PfSurvey *a, const PfSurvey *b);
