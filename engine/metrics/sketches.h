/* Compares the curves and the extrusions of two plans by their types, as Text2CAD does. */
#pragma once

#include "engine/metrics/scores.h"
#include "engine/metrics/survey.h"

/* Fills the @counts from PF_SCORE_SKETCH_LINE on, if both solids have a plan. */
void pf_sketches_count(const PfSurvey *part, const PfSurvey *truth, PfScoreCount *counts);
