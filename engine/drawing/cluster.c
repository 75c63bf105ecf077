/* Sorts by each key in turn. Rounding the keys instead would part neighbours at each step. */
#include "engine/drawing/cluster.h"

#include "engine/brep/geometry.h"

static int compare_key(gconstpointer a, gconstpointer b, gpointer key)
{
    return pf_compare_doubles((const double *)a + *(int *)key, (const double *)b + *(int *)key);
}

static void split(char *items, guint n_items, int key, const PfClustering *how)
{
    if (key == how->n_keys || n_items == 1) {
        how->take(items, n_items, how->data);
        return;
    }
    g_qsort_with_data(items, n_items, how->size, compare_key, &key);
    for (guint first = 0, i = 1; i <= n_items; i++) {
        const double *last = (double *)(items + (i - 1) * how->size),
                     *next = (double *)(items + i * how->size);
        if (i == n_items || next[key] - last[key] > how->tolerance) {
            split(items + first * how->size, i - first, key + 1, how);
            first = i;
        }
    }
}

void pf_cluster(gpointer items, guint n_items, const PfClustering *how)
{
    if (n_items)
        split(items, n_items, 0, how);
}
