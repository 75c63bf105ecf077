/* Numbers a feature's step and parameter names where the plan so far has them already. */
#pragma once

#include <glib.h>

/* Renames in @steps, a recipe's plan, and in each of the NULL-terminated @targets it offers. */
void pf_rename_clashes(const char *plan_so_far, char **steps, char **targets);
