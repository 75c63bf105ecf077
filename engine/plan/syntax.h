/* Which commands may come next in a step, and reading one. The parser and the decoder's grammar
 * both ask here, so the model can write only what the parser takes. */
#pragma once

#include "engine/plan/command.h"

/* Whether @step has reached the operation that ends it. */
gboolean pf_syntax_step_finished(const PfStep *step);

/* Reads @line as the next command of the plan's last step. On failure, @column (from 1) is where.
 */
PfCommand *pf_syntax_read(const PfPlan *plan, const char *line, int *column, GError **error);

/* Whether the whole words of @line begin such a command, and the @slot that the last one fills. */
gboolean pf_syntax_takes(const PfPlan *plan, const char *line, PfSlot *slot);

/* Whether more text could make @line such a command. */
gboolean pf_syntax_begins(const PfPlan *plan, const char *line);
