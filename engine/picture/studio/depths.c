/* Fills triangles span by span, keeping the nearest. */
#include "engine/picture/studio/depths.h"

#define LEAST_AREA 1e-3F /* cells */

/* The first cell whose middle is after @place. */
static int cell_after(float place, int count)
{
    return (int)CLAMP(place + 0.5F, 0, count);
}

static void order(PfFloats *a, PfFloats *b)
{
    if ((*a)[1] > (*b)[1]) {
        PfFloats first = *b;
        *b = *a;
        *a = first;
    }
}

static float slant(PfFloats from, PfFloats to)
{
    return to[1] > from[1] ? (to[0] - from[0]) / (to[1] - from[1]) : 0;
}

static void fill_span(float *restrict heights, int *restrict nearest, int from, int to, float start,
                      float step, int number)
{
    for (int column = from; column < to; column++) {
        float height = start + step * column, old = heights[column];
        int nearer = -(height > old);
        nearest[column] = (number & nearer) | (nearest[column] & ~nearer);
        heights[column] = height > old ? height : old;
    }
}

static void fill(PfDepths *depths, PfFloats a, PfFloats b, PfFloats c, int number)
{
    order(&a, &b);
    order(&b, &c);
    order(&a, &b);
    const PfFacet *facet = &depths->facets[number];
    float ab = slant(a, b), bc = slant(b, c), ac = slant(a, c);
    int end = cell_after(c[1], depths->height), width = depths->width;
    for (int row = cell_after(a[1], depths->height); row < end; row++) {
        float y = row + 0.5F;
        int one = cell_after(a[0] + ac * (y - a[1]), width);
        int other = cell_after(y < b[1] ? a[0] + ab * (y - a[1]) : b[0] + bc * (y - b[1]), width);
        if (one != other)
            fill_span(depths->heights + row * width, depths->nearest + row * width, MIN(one, other),
                      MAX(one, other), pf_facet_at(facet, 0.5F, y)[3], facet->per_column[3],
                      number);
    }
}

static void add_triangle(PfDepths *depths, const PfMesh *mesh, const PfFloats *seen, int triangle)
{
    const guint32 *corners = mesh->triangles + 3 * triangle;
    PfFloats a = seen[corners[0]], u = seen[corners[1]] - a, v = seen[corners[2]] - a, values[3];
    float area = u[0] * v[1] - u[1] * v[0];
    if (area > -LEAST_AREA)
        return;
    for (int i = 0; i < 3; i++) {
        const float *normal = mesh->normals + 3 * corners[i];
        values[i] = (PfFloats){normal[0], normal[1], normal[2], seen[corners[i]][2]};
    }
    PfFacet *facet = &depths->facets[triangle + 1];
    PfFloats du = (values[1] - values[0]) / area, dv = (values[2] - values[0]) / area;
    facet->per_column = du * v[1] - dv * u[1];
    facet->per_row = dv * u[0] - du * v[0];
    facet->origin = values[0] - facet->per_column * a[0] - facet->per_row * a[1];
    fill(depths, a, seen[corners[1]], seen[corners[2]], triangle + 1);
}

PfDepths *pf_depths_new(int width, int height, const PfMesh *mesh, const PfFloats *seen)
{
    gsize n_cells = (gsize)width * height;
    PfDepths *depths = g_new(PfDepths, 1);
    *depths = (PfDepths){width, height, g_new(float, n_cells), g_new0(int, n_cells),
                         g_new(PfFacet, mesh->n_triangles + 1)};
    depths->facets[0] = (PfFacet){.origin = {0, 0, 0, PF_NO_DEPTH}};
    for (gsize i = 0; i < n_cells; i++)
        depths->heights[i] = PF_NO_DEPTH;
    for (guint i = 0; i < mesh->n_triangles; i++)
        add_triangle(depths, mesh, seen, i);
    return depths;
}

void pf_depths_free(PfDepths *depths)
{
    g_free(depths->heights);
    g_free(depths->nearest);
    g_free(depths->facets);
    g_free(depths);
}
