/* Doing earlier steps again somewhere else. */
#pragma once

#include "engine/build/select.h"

/* Takes one or more steps, and returns their PfReferences. */
GPtrArray *pf_arguments_steps(PfArguments *arguments);

/* Makes the stage's solid by doing each of @steps in turn, at every PfFrame of @motions. The first
 * that has a shape gives the stage its named faces. */
gboolean pf_run_redo(PfRun *run, const GPtrArray *steps, const GArray *motions, GError **error);
