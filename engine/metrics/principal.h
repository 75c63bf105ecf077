/* CAD-Coder's aligned IoU, which ignores size, position and rotation. */
#pragma once

#include "engine/metrics/survey.h"

/* Centres both solids, scales each by its radius of gyration, aligns their principal axes, and
 * takes the best of the four ways round. */
double pf_principal_iou(const PfSurvey *a, const PfSurvey *b);
