/* The worker's answers to the requests that compare.c makes. */
#pragma once

#include "engine/worker/requests.h"

PfAnswerFunc pf_answer_survey, pf_answer_survey_step, pf_answer_compare;
