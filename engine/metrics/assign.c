/* The Hungarian method by shortest augmenting paths. Rows and columns count from 1, and column 0
 * holds the row that is being placed. */
#include "engine/metrics/assign.h"

typedef struct {
    double price, distance;
    guint row;  /* that it is paired with, or 0 */
    guint from; /* the column before it on the shortest path */
    gboolean reached;
} Column;

typedef struct {
    const GArray *rows, *boxes;
    double *row_prices;
    Column *columns;
} Problem;

static double reduced_cost(const Problem *problem, guint row, guint column)
{
    const PfBox *a = &g_array_index(problem->rows, PfBox, row - 1);
    const PfBox *b = &g_array_index(problem->boxes, PfBox, column - 1);
    return pf_vec_length(pf_vec_sub(a->min, b->min)) + pf_vec_length(pf_vec_sub(a->max, b->max)) -
           problem->row_prices[row] - problem->columns[column].price;
}

/* Reaches @last, and returns the nearest column that has not been reached. */
static guint reach(Problem *problem, guint last)
{
    Column *columns = problem->columns;
    columns[last].reached = TRUE;
    guint nearest = 0;
    for (guint j = 1; j <= problem->boxes->len; j++) {
        if (columns[j].reached)
            continue;
        double cost = reduced_cost(problem, columns[last].row, j);
        if (cost < columns[j].distance) {
            columns[j].distance = cost;
            columns[j].from = last;
        }
        if (!nearest || columns[j].distance < columns[nearest].distance)
            nearest = j;
    }
    double step = columns[nearest].distance;
    for (Column *column = columns; column <= columns + problem->boxes->len; column++) {
        if (column->reached) {
            problem->row_prices[column->row] += step;
            column->price -= step;
        } else {
            column->distance -= step;
        }
    }
    return nearest;
}

static void place_row(Problem *problem, guint row)
{
    Column *columns = problem->columns;
    for (guint j = 0; j <= problem->boxes->len; j++)
        columns[j] = (Column){columns[j].price, INFINITY, j ? columns[j].row : row};
    guint last = 0;
    while (columns[last].row)
        last = reach(problem, last);
    for (; last; last = columns[last].from)
        columns[last].row = columns[columns[last].from].row;
}

int *pf_assign_boxes(const GArray *a, const GArray *b)
{
    gboolean swapped = a->len > b->len;
    const GArray *rows = swapped ? b : a, *boxes = swapped ? a : b;
    g_autofree double *row_prices = g_new0(double, rows->len + 1);
    g_autofree Column *columns = g_new0(Column, boxes->len + 1);
    for (guint row = 1; row <= rows->len; row++)
        place_row(&(Problem){rows, boxes, row_prices, columns}, row);
    int *partners = g_new(int, a->len + 1);
    for (guint j = 1; j <= boxes->len; j++) {
        if (swapped)
            partners[j - 1] = (int)columns[j].row - 1;
        else if (columns[j].row)
            partners[columns[j].row - 1] = (int)j - 1;
    }
    return partners;
}
