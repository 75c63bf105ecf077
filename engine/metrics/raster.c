/* Finds the rays that cross each triangle, row by row. */
#include "engine/metrics/raster.h"

/* Where the side from @low to @high crosses a row. Triangles that share the side get the same
 * bits, so that no ray slips between them or meets both. */
static PfVec cross_row(PfVec low, PfVec high, double y)
{
    return pf_vec_along(low, pf_vec_sub(high, low), (y - low.y) / (high.y - low.y));
}

/* The first cell whose middle is at or after @place. */
static int cell_after(double place, int count)
{
    return (int)CLAMP(ceil(place - 0.5), 0, count);
}

static void order(PfVec *a, PfVec *b, gboolean swap)
{
    PfVec first = swap ? *b : *a;
    *b = swap ? *a : *b;
    *a = first;
}

static void cast_triangle(const PfRaster *raster, PfVec a, PfVec b, PfVec c, guint corner,
                          PfRasterFunc *each, gpointer user_data)
{
    PfRasterHit hit = {0, corner, 0, pf_vec_cross(pf_vec_sub(b, a), pf_vec_sub(c, a)).z < 0};
    order(&a, &b, a.y > b.y);
    order(&b, &c, b.y > c.y);
    order(&a, &b, a.y > b.y);
    int end_row = cell_after(c.y, raster->height);
    for (int row = cell_after(a.y, raster->height); row < end_row; row++) {
        double y = row + 0.5;
        PfVec left = cross_row(a, c, y), right = y < b.y ? cross_row(a, b, y) : cross_row(b, c, y);
        order(&left, &right, left.x > right.x);
        int end = cell_after(right.x, raster->width);
        for (int column = cell_after(left.x, raster->width); column < end; column++) {
            hit.ray = row * raster->width + column;
            hit.depth = left.z + (right.z - left.z) * (column + 0.5 - left.x) / (right.x - left.x);
            each(&hit, user_data);
        }
    }
}

void pf_raster_cast(const PfRaster *raster, const PfSurvey *survey, PfRasterFunc *each,
                    gpointer user_data)
{
    g_autofree PfVec *seen = g_new(PfVec, survey->points->len + 1);
    for (guint i = 0; i < survey->points->len; i++)
        seen[i] = pf_frame_point(&raster->view, g_array_index(survey->points, PfVec, i));
    const guint32 *corners = (const guint32 *)survey->corners->data;
    for (guint i = 0; i < survey->corners->len; i += 3)
        cast_triangle(raster, seen[corners[i]], seen[corners[i + 1]], seen[corners[i + 2]], i, each,
                      user_data);
}

PfRaster pf_raster_fit(PfFrame view, PfBox box, int width, int height, double margin)
{
    PfBox seen = pf_box_empty();
    for (int i = 0; i < 8; i++)
        seen = pf_box_add(seen, pf_frame_point(&view, (PfVec){i & 1 ? box.max.x : box.min.x,
                                                              i & 2 ? box.max.y : box.min.y,
                                                              i & 4 ? box.max.z : box.min.z}));
    PfVec size = pf_vec_sub(seen.max, seen.min);
    double scale = fmin((width - 2 * margin) / size.x, (height - 2 * margin) / size.y);
    PfFrame fit = {
        pf_vec_along((PfVec){width / 2.0, height / 2.0}, pf_vec_middle(seen.min, seen.max), -scale),
        {scale, 0, 0},
        {0, scale, 0},
        {0, 0, scale}};
    return (PfRaster){pf_frame_compose(&fit, &view), width, height};
}
