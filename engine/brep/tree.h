/* Finds, among many boxes, those that touch a given one. */
#pragma once

#include "engine/brep/topology.h"

/* Takes @boxes, which is from g_malloc(). */
PfTree *pf_tree_new(PfBox *boxes, guint n_boxes);
PfTree *pf_tree_of_faces(const GPtrArray *faces);
void pf_tree_free(PfTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTree, pf_tree_free)

/* Replaces the contents of @found with the guint indices of the boxes that touch @box. */
void pf_tree_find(const PfTree *tree, const PfBox *box, GArray *found);
gboolean pf_tree_touches(const PfTree *tree, const PfBox *box);

static inline GArray *pf_indices_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(guint));
}

static inline guint pf_index(const GArray *indices, guint i)
{
    return g_array_index(indices, guint, i);
}

/* Disjoint sets: returns the item that stands for @item's set. Each begins as its own parent. */
static inline guint pf_set_find(guint *parents, guint item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

static inline void pf_set_unite(guint *parents, guint a, guint b)
{
    a = pf_set_find(parents, a);
    b = pf_set_find(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
}

static inline guint *pf_sets_new(guint n)
{
    guint *parents = g_new0(guint, n + 1);
    for (guint i = 0; i < n; i++)
        parents[i] = i;
    return parents;
}
