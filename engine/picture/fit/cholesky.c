/* Factors a matrix and substitutes, both ways. */
#include "engine/picture/fit/cholesky.h"

#include <math.h>

gboolean pf_cholesky_solve(double *m, double *v, int n)
{
    for (int i = 0; i < n; i++) {
        for (int k = 0; k <= i; k++) {
            double sum = m[i * n + k];
            for (int j = 0; j < k; j++)
                sum -= m[i * n + j] * m[k * n + j];
            if (k == i && !(sum > 0))
                return FALSE;
            m[i * n + k] = k == i ? sqrt(sum) : sum / m[k * n + k];
        }
        for (int j = 0; j < i; j++)
            v[i] -= m[i * n + j] * v[j];
        v[i] /= m[i * n + i];
    }
    for (int i = n; i--;) {
        for (int j = i + 1; j < n; j++)
            v[i] -= m[j * n + i] * v[j];
        v[i] /= m[i * n + i];
    }
    return TRUE;
}
