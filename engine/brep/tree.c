/* A hierarchy of bounding boxes, each level split across its longest side. */
#include "engine/brep/tree.h"

#define LEAF_SIZE 6

typedef struct {
    PfBox box;
    guint first, last; /* the range of the tree's order that it holds */
    guint after;       /* the next node that is not below it */
} Node;

struct PfTree {
    PfBox *boxes;
    guint *order;
    GArray *nodes; /* depth first */
};

/* Moves the boxes on the low side of the middle to the front, and returns where the rest begin. */
static guint partition(PfTree *tree, guint first, guint last, PfBox centres)
{
    PfVec size = pf_vec_sub(centres.max, centres.min);
    PfVec axis = pf_vec_axis(pf_vec_greatest(size));
    double middle = pf_vec_dot(pf_vec_middle(centres.min, centres.max), axis);
    guint split = first;
    for (guint i = first; i < last; i++) {
        guint item = tree->order[i];
        if (pf_vec_dot(pf_vec_middle(tree->boxes[item].min, tree->boxes[item].max), axis) <
            middle) {
            tree->order[i] = tree->order[split];
            tree->order[split++] = item;
        }
    }
    return split == first || split == last ? (first + last) / 2 : split;
}

static void add_node(PfTree *tree, guint first, guint last)
{
    Node node = {pf_box_empty(), first, last};
    PfBox centres = pf_box_empty();
    for (guint i = first; i < last; i++) {
        const PfBox *box = &tree->boxes[tree->order[i]];
        node.box = pf_box_union(node.box, *box);
        centres = pf_box_add(centres, pf_vec_middle(box->min, box->max));
    }
    guint index = tree->nodes->len;
    g_array_append_val(tree->nodes, node);
    if (last - first > LEAF_SIZE) {
        guint split = partition(tree, first, last, centres);
        add_node(tree, first, split);
        add_node(tree, split, last);
    }
    g_array_index(tree->nodes, Node, index).after = tree->nodes->len;
}

PfTree *pf_tree_new(PfBox *boxes, guint n_boxes)
{
    PfTree *tree = g_new(PfTree, 1);
    *tree = (PfTree){boxes, pf_sets_new(n_boxes), g_array_new(FALSE, FALSE, sizeof(Node))};
    add_node(tree, 0, n_boxes);
    return tree;
}

PfTree *pf_tree_of_faces(const GPtrArray *faces)
{
    PfBox *boxes = g_new(PfBox, faces->len + 1);
    for (guint i = 0; i < faces->len; i++)
        boxes[i] = ((PfFace *)faces->pdata[i])->box;
    return pf_tree_new(boxes, faces->len);
}

void pf_tree_free(PfTree *tree)
{
    g_free(tree->boxes);
    g_free(tree->order);
    g_array_unref(tree->nodes);
    g_free(tree);
}

/* With no @found, stops at the first. */
static gboolean search(const PfTree *tree, const PfBox *box, GArray *found)
{
    for (guint i = 0; i < tree->nodes->len;) {
        const Node *node = &g_array_index(tree->nodes, Node, i);
        if (!pf_boxes_touch(&node->box, box)) {
            i = node->after;
            continue;
        }
        gboolean leaf = node->after == ++i;
        for (guint j = node->first; leaf && j < node->last; j++) {
            if (!pf_boxes_touch(&tree->boxes[tree->order[j]], box))
                continue;
            if (!found)
                return TRUE;
            g_array_append_val(found, tree->order[j]);
        }
    }
    return FALSE;
}

void pf_tree_find(const PfTree *tree, const PfBox *box, GArray *found)
{
    g_array_set_size(found, 0);
    search(tree, box, found);
}

gboolean pf_tree_touches(const PfTree *tree, const PfBox *box)
{
    return search(tree, box, NULL);
}
