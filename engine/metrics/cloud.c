/* A k-d tree, kept in one array: the middle of each range splits it. */
#include "engine/metrics/cloud.h"

typedef struct {
    PfVec point;
    guint index;
    int axis;
} Node;

struct PfCloud {
    guint count;
    PfBox box;
    Node nodes[];
};

static double along(PfVec point, int axis)
{
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

/* Puts the median along @axis in the middle, with none greater before it and none less after. */
static void split(Node *nodes, int count, int axis)
{
    for (int low = 0, high = count - 1, middle = count / 2; low < high;) {
        double pivot = along(nodes[middle].point, axis);
        int i = low, j = high;
        while (i <= j) {
            while (along(nodes[i].point, axis) < pivot)
                i++;
            while (along(nodes[j].point, axis) > pivot)
                j--;
            if (i > j)
                break;
            Node swapped = nodes[i];
            nodes[i++] = nodes[j];
            nodes[j--] = swapped;
        }
        low = j < middle ? i : low;
        high = middle < i ? j : high;
    }
}

/* Returns the bounds of the points. */
static PfBox arrange(Node *nodes, guint count)
{
    PfBox box = pf_box_empty();
    for (guint i = 0; i < count; i++)
        box = pf_box_add(box, nodes[i].point);
    if (count < 2)
        return box;
    PfVec size = pf_vec_sub(box.max, box.min);
    int axis = size.x >= fmax(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    split(nodes, (int)count, axis);
    guint middle = count / 2;
    nodes[middle].axis = axis;
    arrange(nodes, middle);
    arrange(nodes + middle + 1, count - middle - 1);
    return box;
}

PfCloud *pf_cloud_new(const GArray *points)
{
    PfCloud *cloud = g_malloc(sizeof(PfCloud) + points->len * sizeof(Node));
    cloud->count = points->len;
    for (guint i = 0; i < points->len; i++)
        cloud->nodes[i] = (Node){g_array_index(points, PfVec, i), i};
    cloud->box = arrange(cloud->nodes, cloud->count);
    return cloud;
}

void pf_cloud_free(PfCloud *cloud)
{
    g_free(cloud);
}

static void find(const Node *nodes, guint count, const PfBox *box, GArray *found)
{
    if (!count)
        return;
    const Node *node = nodes + count / 2;
    PfVec p = node->point;
    if (p.x >= box->min.x && p.x <= box->max.x && p.y >= box->min.y && p.y <= box->max.y &&
        p.z >= box->min.z && p.z <= box->max.z)
        g_array_append_val(found, node->index);
    if (along(box->min, node->axis) <= along(p, node->axis))
        find(nodes, count / 2, box, found);
    if (along(box->max, node->axis) >= along(p, node->axis))
        find(node + 1, count - count / 2 - 1, box, found);
}

void pf_cloud_find(const PfCloud *cloud, PfBox box, double margin, GArray *found)
{
    PfVec diagonal = {1, 1, 1};
    box =
        (PfBox){pf_vec_along(box.min, diagonal, -margin), pf_vec_along(box.max, diagonal, margin)};
    find(cloud->nodes, cloud->count, &box, g_array_set_size(found, 0));
}

typedef struct {
    PfVec point;
    double gaps[3]; /* along each axis, from the point to the cell being searched */
    double best;    /* squared */
} Search;

static void search_cell(Search *search, const Node *nodes, guint count)
{
    double *gaps = search->gaps;
    if (!count || gaps[0] * gaps[0] + gaps[1] * gaps[1] + gaps[2] * gaps[2] >= search->best)
        return;
    const Node *node = nodes + count / 2, *halves[] = {nodes, node + 1};
    const guint counts[] = {count / 2, count - count / 2 - 1};
    PfVec apart = pf_vec_sub(search->point, node->point);
    search->best = MIN(search->best, pf_vec_dot(apart, apart));
    double offset = along(apart, node->axis), gap = gaps[node->axis];
    int side = offset > 0;
    search_cell(search, halves[side], counts[side]);
    gaps[node->axis] = offset;
    search_cell(search, halves[!side], counts[!side]);
    gaps[node->axis] = gap;
}

double pf_cloud_distance(const PfCloud *cloud, PfVec point, double limit)
{
    Search search = {point, .best = limit * limit};
    for (int axis = 0; axis < 3; axis++)
        search.gaps[axis] =
            along(point, axis) -
            CLAMP(along(point, axis), along(cloud->box.min, axis), along(cloud->box.max, axis));
    search_cell(&search, cloud->nodes, cloud->count);
    return search.best < limit * limit ? sqrt(search.best) : limit;
}

guint *pf_points_weld(const GArray *points, double reach)
{
    g_autoptr(PfCloud) cloud = pf_cloud_new(points);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    guint *firsts = g_new(guint, points->len + 1);
    memset(firsts, 0xFF, points->len * sizeof *firsts);
    for (guint i = 0; i < points->len; i++) {
        if (firsts[i] < i)
            continue;
        PfVec point = g_array_index(points, PfVec, i);
        pf_cloud_find(cloud, (PfBox){point, point}, reach, found);
        for (guint j = 0; j < found->len; j++) {
            guint *first = &firsts[g_array_index(found, guint, j)];
            *first = MIN(*first, i);
        }
    }
    return firsts;
}
