/* Solves small symmetric systems. */
#pragma once

#include <glib.h>

/* The lower triangle of @m [n][n] is read and spoilt, and the solution replaces @v. Returns FALSE
 * unless @m is positive definite. */
gboolean pf_cholesky_solve(double *m, double *v, int n);
