/* The words in which someone would pick out a step or a parameter of a plan.
 *
 * A slot is set only where it cannot be taken for anything else in that plan, so a wording that
 * would be ambiguous fails to expand. */
#pragma once

#include "engine/dataset/scope.h"
#include "engine/plan/plan.h"

typedef struct {
    const PfPlan *plan;
    const char *request; /* all that has been typed so far */
    gboolean pointing;   /* the step is selected, so "this" is enough */
} PfContext;

/* The `thing` recipe that @step is one of, or NULL. */
const PfRecipe *pf_refer_thing(const PfLibrary *library, const PfStep *step);
/* What the first of @steps is called in a summary, or NULL. */
const char *pf_refer_gist(const PfLibrary *library, const char *steps);

/* Words for @step, with choices still to be made, or NULL. */
char *pf_refer_step(const PfLibrary *library, const PfContext *context, const PfStep *step);
/* Sets {name}, and those of the other slots of an `edit` recipe
 * that apply. Returns the parameter's `role` recipe, or NULL. */
const PfRecipe *pf_refer_parameter(PfScope *scope, const PfContext *context, const PfStep *step,
                                   const PfParameter *parameter);

/* For a value that is only a number and perhaps a unit, returns the number as typed. */
char *pf_refer_literal(const PfParameter *parameter, const char **unit);
