/* Follows the borders of patches, along the cracks between pixels. */
#include "engine/picture/see/contours.h"

#define LEAST_AREA 12 /* pixels */
#define ECHO_POINTS 200

typedef struct {
    const int *labels;
    int side;
    guint8 *passed; /* for each pixel, whether its top has been followed */
} Map;

static int label_at(const Map *map, int x, int y)
{
    return x < 0 || y < 0 || x >= map->side || y >= map->side ? 0 : map->labels[y * map->side + x];
}

/* Goes right from the top left of a pixel, and on round with its patch on the right hand. */
static PfContour follow(Map *map, int start_x, int start_y)
{
    PfContour contour = {g_array_new(FALSE, FALSE, sizeof(PfVec)), label_at(map, start_x, start_y)};
    int x = start_x, y = start_y, dx = 1, dy = 0;
    do {
        if (dx == 1)
            map->passed[y * map->side + x] = TRUE;
        /* Half a pixel out is the middle of the line that bounds the patch. */
        PfVec point = {x + 0.5 * (dx + dy), y + 0.5 * (dy - dx)};
        g_array_append_val(contour.points, point);
        contour.area += x * dy;
        x += dx;
        y += dy;
        gboolean right =
            label_at(map, x + (dx - dy - 1) / 2, y + (dy + dx - 1) / 2) == contour.region;
        gboolean left =
            label_at(map, x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2) == contour.region;
        int turn = !right ? 1 : left ? -1 : 0, was = dx;
        dx = turn ? -turn * dy : dx;
        dy = turn ? turn * was : dy;
    } while (x != start_x || y != start_y || dx != 1);
    return contour;
}

static void contour_clear(gpointer contour)
{
    g_array_unref(((PfContour *)contour)->points);
}

static int by_area(gconstpointer a, gconstpointer b)
{
    return pf_order(fabs(((const PfContour *)b)->area), fabs(((const PfContour *)a)->area));
}

GArray *pf_contours_find(const PfEvidence *evidence, guint most)
{
    int side = evidence->lines->side;
    /* Edges that are not drawn have gaps, which would let a patch leak. */
    g_autoptr(PfGrey) open = pf_grey_spread(evidence->lines, !evidence->outlined);
    for (int i = 0; i < side * side; i++)
        open->values[i] = evidence->cutout.mask->values[i] > 0.5F && !open->values[i];
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree int *labels = pf_grey_label(open, areas);
    g_autofree guint8 *passed = g_new0(guint8, side * side);
    Map map = {labels, side, passed};
    GArray *contours = g_array_new(FALSE, FALSE, sizeof(PfContour));
    g_array_set_clear_func(contours, contour_clear);
    for (int i = 0; i < side * side; i++) {
        if (g_array_index(areas, int, labels[i]) < LEAST_AREA || passed[i] ||
            label_at(&map, i % side, i / side - 1) == labels[i])
            continue;
        PfContour contour = follow(&map, i % side, i / side);
        g_array_append_val(contours, contour);
        if (fabs(contour.area) < LEAST_AREA)
            g_array_remove_index(contours, contours->len - 1);
    }
    g_array_sort(contours, by_area);
    return g_array_set_size(contours, MIN(contours->len, most));
}

int pf_contour_echoes(const PfContour *contour, const PfGrey *lines, PfVec way, double *distances,
                      int most)
{
    const PfVec *points = &g_array_index(contour->points, PfVec, 0);
    int n = contour->points->len, side = lines->side, found = 0;
    g_autofree double *votes = g_new0(double, side + 1);
    for (int i = 0; i < n; i += 1 + n / ECHO_POINTS) {
        PfVec along = pf_vec_sub(points[(i + 3) % n], points[(i + n - 3) % n]);
        double weight =
            fabs(pf_vec_cross(along, way).z); /* A side along @way repeats everywhere. */
        for (int d = 0; d < side; d++)
            votes[d] +=
                weight * pf_grey_sample(lines, points[i].x + d * way.x, points[i].y + d * way.y);
    }
    for (double least = 0.08 * votes[0]; found < most; found++) {
        int best = 0;
        for (int d = 2; d < side; d++)
            if (votes[d] > MAX(least, best ? votes[best] : 0) && votes[d] >= votes[d - 1] &&
                votes[d] > votes[d + 1])
                best = d;
        if (!best)
            break;
        distances[found] = best;
        for (int d = MAX(best - 2, 2); d < MIN(best + 3, side); d++)
            votes[d] = NAN; /* Neither it nor its neighbours can be a peak now. */
    }
    return found;
}
