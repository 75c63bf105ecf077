/* Gathers things that are nearly equal, in time that grows as a sort's does. */
#pragma once

#include <glib.h>

typedef struct {
    gsize size;       /* of an item, which begins with its keys as doubles */
    int n_keys;       /* of them that must agree */
    double tolerance; /* a key agrees with the next that is within this */
    void (*take)(gpointer items, guint n_items, gpointer data);
    gpointer data;
} PfClustering;

/* Sorts @items, and gives each run whose keys agree to the function, which may change that run. */
void pf_cluster(gpointer items, guint n_items, const PfClustering *how);
