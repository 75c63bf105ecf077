/* Finds the axis-aligned pose in which a part best agrees with its truth. */
#pragma once

#include "engine/metrics/survey.h"

/* Returns the pose that matches most vertices and edges. Of those that match equally many, it is
 * the one whose surface is nearest. */
PfFrame pf_align(const PfSurvey *part, const PfSurvey *truth, double tolerance);
