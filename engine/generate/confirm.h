/* Follows up the places where the model hesitated. Often the other choice gives the same solid, and
 * is no reason for doubt. */
#pragma once

#include "engine/generate/attempt.h"

/* The model is unsure of a step whose geometry it gives a lower probability than this. */
#define PF_SURE 0.8

/* Sets the allies and rivals of the decisions of @attempt, which has reached its end. Those that
 * lead to another solid go to the task's others. */
void pf_confirm(const PfTask *task, PfAttempt *attempt);
