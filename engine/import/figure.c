/* Recognises loops as the language's shapes, and equal shapes as patterns. */
#include "engine/import/figure.h"

#include "engine/import/parameters.h"

static gboolean is_near(double a, double b)
{
    return fabs(a - b) < PF_IMPORT_ROUNDING;
}

/* Whether @segment belongs to the figure's box with corners of its radius. */
static gboolean follows_box(const PfFigure *figure, const PfSegment *segment)
{
    PfVec centre = {figure->centre[0], figure->centre[1]};
    if (segment->sweep) {
        PfVec at = pf_vec_sub(segment->centre, centre);
        return segment->sweep > 0 && is_near(segment->radius, figure->radius) &&
               is_near(fabs(at.x) + figure->radius, figure->size[0] / 2) &&
               is_near(fabs(at.y) + figure->radius, figure->size[1] / 2);
    }
    PfVec a = pf_vec_sub(segment->from, centre), b = pf_vec_sub(segment->to, centre);
    for (int side = 0; side < 4; side++) {
        PfVec out = pf_vec_polar(1, 90 * side), on = pf_vec_polar(1, 90 * side + 90);
        double reach = figure->size[side % 2] / 2;
        double half = figure->size[1 - side % 2] / 2 - figure->radius;
        if (is_near(pf_vec_dot(a, out), reach) && is_near(pf_vec_dot(b, out), reach) &&
            is_near(pf_vec_dot(a, on), -half) && is_near(pf_vec_dot(b, on), half))
            return TRUE;
    }
    return FALSE;
}

static PfFigure recognise(const PfSketchLoop *loop)
{
    PfBox box = pf_segments_bounds(loop->segments);
    PfVec size = pf_vec_sub(box.max, box.min), centre = pf_vec_middle(box.min, box.max);
    PfFigure figure = {PF_FIGURE_OUTLINE,    loop,  box, {size.x, size.y}, 0,
                       {centre.x, centre.y}, {1, 1}};
    const PfSegment *first = pf_segment_at(loop->segments, 0);
    guint count = loop->segments->len, arcs = 0;
    if (count == 1)
        return (PfFigure){PF_FIGURE_CIRCLE,
                          loop,
                          box,
                          {2 * first->radius, 2 * first->radius},
                          first->radius,
                          {first->centre.x, first->centre.y},
                          {1, 1}};
    for (guint i = 0; i < count; i++) {
        arcs += first[i].sweep != 0;
        figure.radius = fmax(figure.radius, first[i].radius);
    }
    for (guint i = 0; i < count; i++)
        if (!follows_box(&figure, first + i))
            return figure;
    if (count - arcs == 4 && arcs % 4 == 0)
        figure.kind = PF_FIGURE_RECTANGLE;
    else if (count == 4 && arcs == 2 && is_near(2 * figure.radius, fmin(size.x, size.y)))
        figure.kind = PF_FIGURE_SLOT;
    return figure;
}

static int compare_values(double a, double b)
{
    double difference = round(a / PF_TOLERANCE) - round(b / PF_TOLERANCE);
    return (difference > 0) - (difference < 0);
}

/* By depth, and then the largest first. Equal shapes compare the same. */
static int compare_shapes(const PfFigure *a, const PfFigure *b)
{
    const double keys[][2] = {{a->loop->depth, b->loop->depth},
                              {b->size[0], a->size[0]},
                              {b->size[1], a->size[1]},
                              {a->kind, b->kind},
                              {a->radius, b->radius}};
    int order = 0;
    for (gsize i = 0; !order && i < G_N_ELEMENTS(keys); i++)
        order = compare_values(keys[i][0], keys[i][1]);
    return order;
}

/* Equal shapes go row by row. */
static int compare_figures(gconstpointer first, gconstpointer second)
{
    const PfFigure *a = first, *b = second;
    int order = compare_shapes(a, b);
    for (int axis = 1; !order && axis >= 0; axis--)
        order = compare_values(a->centre[axis], b->centre[axis]);
    return order;
}

static gboolean form_grid(const PfFigure *equal, guint count, PfFigure *grid)
{
    *grid = *equal;
    grid->counts[0] = 1;
    while (grid->counts[0] < count &&
           !compare_values(equal[grid->counts[0]].centre[1], equal->centre[1]))
        grid->counts[0]++;
    grid->counts[1] = count / grid->counts[0];
    for (int axis = 0; axis < 2; axis++) {
        double span = equal[count - 1].centre[axis] - equal->centre[axis];
        grid->pitches[axis] = grid->counts[axis] > 1 ? span / (grid->counts[axis] - 1) : 0;
        grid->centre[axis] += span / 2;
    }
    for (guint i = 0; i < count; i++) {
        const guint cell[] = {i % grid->counts[0], i / grid->counts[0]};
        for (int axis = 0; axis < 2; axis++)
            if (fabs(equal->centre[axis] + cell[axis] * grid->pitches[axis] -
                     equal[i].centre[axis]) > PF_IMPORT_EXACT)
                return FALSE;
    }
    return count % grid->counts[0] == 0;
}

static gboolean form_ring(const PfFigure *equal, guint count, PfFigure *ring)
{
    if (count < 3 || equal->kind != PF_FIGURE_CIRCLE)
        return FALSE;
    *ring = *equal;
    ring->counts[0] = count;
    for (int axis = 0; axis < 2; axis++) {
        double sum = 0;
        for (guint i = 0; i < count; i++)
            sum += equal[i].centre[axis];
        ring->centre[axis] = pf_shortest_near(sum / count, PF_IMPORT_ROUNDING / 4);
    }
    double x = equal->centre[0] - ring->centre[0], y = equal->centre[1] - ring->centre[1];
    double radius = hypot(x, y), pitch = 360.0 / count, slack = PF_IMPORT_ROUNDING / 2;
    double degrees_slack = slack / radius * 180 / G_PI;
    double angle = fmod(atan2(y, x) * 180 / G_PI + 360 + degrees_slack, pitch) - degrees_slack;
    ring->ring_diameter = pf_shortest_near(2 * radius, 2 * slack);
    ring->ring_angle = pf_shortest_near(angle, degrees_slack);
    for (guint i = 0; i < count; i++) {
        PfVec at = {equal[i].centre[0] - ring->centre[0], equal[i].centre[1] - ring->centre[1]};
        double steps = round((atan2(at.y, at.x) * 180 / G_PI - ring->ring_angle) / pitch);
        PfVec meant = pf_vec_polar(ring->ring_diameter / 2, ring->ring_angle + steps * pitch);
        if (equal[i].loop->touched || !is_near(pf_vec_length(pf_vec_sub(at, meant)), 0))
            return FALSE;
    }
    return TRUE;
}

GArray *pf_figures_find(const GArray *loops)
{
    g_autoptr(GArray) singles = g_array_new(FALSE, FALSE, sizeof(PfFigure));
    for (guint i = 0; i < loops->len; i++) {
        PfFigure figure = recognise(&g_array_index(loops, PfSketchLoop, i));
        g_array_append_val(singles, figure);
    }
    g_array_sort(singles, compare_figures);
    GArray *figures = g_array_new(FALSE, FALSE, sizeof(PfFigure));
    for (guint first = 0, count; first < singles->len; first += count) {
        const PfFigure *equal = &g_array_index(singles, PfFigure, first);
        for (count = 1; first + count < singles->len && !compare_shapes(equal, equal + count);)
            count++;
        PfFigure pattern;
        if (equal->kind != PF_FIGURE_OUTLINE &&
            (form_grid(equal, count, &pattern) || form_ring(equal, count, &pattern)))
            g_array_append_val(figures, pattern);
        else
            g_array_append_vals(figures, equal, count);
    }
    return figures;
}
