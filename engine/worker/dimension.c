/* Finds where a parameter shows on the solid, with no knowledge of the commands that use it.
 *
 * The step is built again with the value nudged. A distance or a diameter that equals the value in
 * both solids is that parameter's, and no coincidence. */
#include "engine/build/inspect.h"
#include "engine/build/select.h"
#include "engine/plan/blocks.h"
#include "engine/worker/requests.h"

#define NUDGE 1e-3
#define SAME 1e-5 /* mm */
#define MAX_OWN_MARKS 256
#define MAX_WAYS 12

/* An end of an edge, or a circle's centre: as it is, and after the nudge. */
typedef struct {
    PfVec at[2];
    double radius[2]; /* 0 for an end */
    PfVec axis, toward_rim;
    gboolean own; /* the step made its edge */
} Mark;

typedef struct {
    GArray *marks;
    double values[2];
    PfDimension found;
    double cost; /* of the places found */
} Finder;

static const Mark *mark_at(const Finder *finder, guint i)
{
    return &g_array_index(finder->marks, Mark, i);
}

static void offer(Finder *finder, PfDimensionKind kind, PfDimensionPlace place, double cost)
{
    PfDimension *found = &finder->found;
    if (cost < finder->cost - SAME) {
        finder->cost = cost;
        found->kind = kind;
        found->n_places = 0;
    }
    for (guint i = 0; i < found->n_places; i++)
        if (pf_vec_same(pf_vec_middle(found->places[i].ends[0], found->places[i].ends[1]),
                        pf_vec_middle(place.ends[0], place.ends[1])))
            return;
    if (cost < finder->cost + SAME && kind == found->kind &&
        found->n_places < PF_MAX_DIMENSION_PLACES)
        found->places[found->n_places++] = place;
}

static gboolean is_value(const Finder *finder, double now, double nudged)
{
    return fabs(now - finder->values[0]) < SAME && fabs(nudged - finder->values[1]) < SAME;
}

static void try_circle(Finder *finder, const Mark *mark)
{
    PfVec rim = pf_vec_along(mark->at[0], mark->toward_rim, mark->radius[0]),
          opposite = pf_vec_along(mark->at[0], mark->toward_rim, -mark->radius[0]);
    if (is_value(finder, 2 * mark->radius[0], 2 * mark->radius[1]))
        offer(finder, PF_DIMENSION_DIAMETER,
              (PfDimensionPlace){{opposite, rim}, mark->toward_rim, mark->axis}, 0);
    if (is_value(finder, mark->radius[0], mark->radius[1]))
        offer(finder, PF_DIMENSION_RADIUS,
              (PfDimensionPlace){{mark->at[0], rim}, mark->toward_rim, mark->axis}, 0);
}

/* The circle through the step's first centre, about the mean of them all. */
static void try_bolt_circle(Finder *finder)
{
    Mark circle = {0};
    const Mark *first = NULL;
    guint n = 0;
    for (guint i = 0; i < finder->marks->len; i++) {
        const Mark *mark = mark_at(finder, i);
        if (!mark->own || !mark->radius[0])
            continue;
        first = first ? first : mark;
        if (fabs(pf_vec_dot(pf_vec_sub(mark->at[0], first->at[0]), first->axis)) > SAME)
            continue;
        n++;
        for (int state = 0; state < 2; state++)
            circle.at[state] = pf_vec_along(circle.at[state],
                                            pf_vec_sub(mark->at[state], circle.at[state]), 1.0 / n);
    }
    if (n < 3)
        return;
    for (int state = 0; state < 2; state++)
        circle.radius[state] = pf_vec_length(pf_vec_sub(first->at[state], circle.at[state]));
    circle.axis = first->axis;
    circle.toward_rim = pf_vec_unit(pf_vec_sub(first->at[0], circle.at[0]));
    try_circle(finder, &circle);
}

/* A circle is measured to its centre (@side 0), or to either side. */
static PfVec point_of(const Mark *mark, int state, PfVec way, int side)
{
    return pf_vec_along(mark->at[state], way, side * mark->radius[state]);
}

static int count_sides(const Mark *mark, PfVec way)
{
    return mark->radius[0] && fabs(pf_vec_dot(mark->axis, way)) < SAME;
}

static double girth(const Mark *mark, PfVec way)
{
    return fabs(pf_vec_dot(mark->axis, way)) > 1 - SAME ? mark->radius[0] : 0;
}

static void try_pair(Finder *finder, const Mark *a, const Mark *b, PfVec way)
{
    for (int i = -count_sides(a, way); i <= count_sides(a, way); i++) {
        for (int j = -count_sides(b, way); j <= count_sides(b, way); j++) {
            PfVec from = point_of(a, 0, way, i), to = point_of(b, 0, way, j);
            PfVec nudged = pf_vec_sub(point_of(b, 1, way, j), point_of(a, 1, way, i));
            double along = pf_vec_dot(pf_vec_sub(to, from), way);
            if (!is_value(finder, fabs(along), fabs(pf_vec_dot(nudged, way))))
                continue;
            PfDimensionPlace place = {{from, to},
                                      pf_vec_scale(way, copysign(1, along)),
                                      .girths = {girth(a, way), girth(b, way)}};
            offer(finder, PF_DIMENSION_LINEAR, place,
                  pf_vec_length(pf_vec_along(pf_vec_sub(to, from), way, -along)) +
                      fabs(place.girths[0] - place.girths[1]));
        }
    }
}

/* An offset may be from the middle of the part, where there is no edge. */
static void try_way(Finder *finder, PfVec way, const Mark *middle)
{
    guint n_own = 0;
    for (guint i = 0; i < finder->marks->len && n_own < MAX_OWN_MARKS; i++) {
        const Mark *own = mark_at(finder, i);
        n_own += own->own;
        for (guint j = 0; own->own && !middle && j < finder->marks->len; j++)
            try_pair(finder, own, mark_at(finder, j), way);
        if (own->own && middle)
            try_pair(finder, middle, own, way);
    }
}

static GArray *list_ways(const PfShape *solid, int step)
{
    GArray *ways = g_array_new(FALSE, FALSE, sizeof(PfVec));
    g_array_append_vals(ways, (PfVec[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 3);
    g_autoptr(GArray) faces = pf_shape_faces(solid, step, NULL);
    for (guint i = 0; i < faces->len && ways->len < MAX_WAYS; i++) {
        const PfFaceInfo *face = &g_array_index(faces, PfFaceInfo, i);
        gboolean is_new = face->planar;
        for (guint j = 0; j < ways->len; j++)
            is_new &= fabs(pf_vec_dot(face->normal, g_array_index(ways, PfVec, j))) < 1 - SAME;
        if (is_new)
            g_array_append_val(ways, face->normal);
    }
    return ways;
}

static Mark mark_centre(const PfEdgeInfo *const edges[2], gboolean own)
{
    Mark mark = {.own = own};
    for (int state = 0; state < 2; state++) {
        mark.at[state] = pf_edge_centre(edges[state]);
        mark.radius[state] = pf_vec_length(pf_vec_sub(edges[state]->points[1], mark.at[state]));
    }
    mark.axis = edges[0]->direction;
    mark.toward_rim = pf_vec_unit(pf_vec_sub(edges[0]->points[1], mark.at[0]));
    return mark;
}

/* The edges that a step made, or those round a blend's faces. */
static GArray *list_own_edges(const PfBuild *build, int step)
{
    const PfStage *stage = pf_build_stages(build)->pdata[step];
    if (!stage->picked->len)
        return pf_shape_edges(stage->solid, step, NULL);
    g_autofree gboolean *blended =
        pf_shape_find_blended(stage->solid, pf_build_solid_after(build, step - 1), stage->solid);
    g_autoptr(GArray) all = pf_shape_edges(stage->solid, PF_WHOLE_PART, NULL);
    GArray *own = g_array_new(FALSE, FALSE, sizeof(PfEdgeInfo));
    for (const PfEdgeInfo *edge = (PfEdgeInfo *)all->data;
         edge < (PfEdgeInfo *)all->data + all->len; edge++)
        if (blended[edge->faces[0]] || blended[edge->faces[1]])
            g_array_append_vals(own, edge, 1);
    return own;
}

/* Edges come in the same order in both solids, unless the nudge changed their number. */
static void add_marks(GArray *marks, const GArray *now, const GArray *nudged, gboolean own)
{
    for (guint i = 0; i < now->len && now->len == nudged->len; i++) {
        const PfEdgeInfo *edges[] = {&g_array_index(now, PfEdgeInfo, i),
                                     &g_array_index(nudged, PfEdgeInfo, i)};
        if (edges[0]->round && edges[1]->round)
            g_array_append_vals(marks, (Mark[]){mark_centre(edges, own)}, 1);
        for (int end = 0; end <= 2 && edges[0]->vertices[0] != edges[0]->vertices[1]; end += 2)
            g_array_append_vals(
                marks, &(Mark){{edges[0]->points[end], edges[1]->points[end]}, .own = own}, 1);
    }
}

static void find_distance(Finder *finder, const PfShape *solid, int step)
{
    g_autoptr(GArray) ways = list_ways(solid, step);
    for (guint i = 0; i < ways->len; i++)
        try_way(finder, g_array_index(ways, PfVec, i), NULL);
    PfBox box;
    if (finder->found.n_places || !pf_shape_bounds(solid, &box, NULL))
        return;
    PfVec middles[] = {pf_vec_middle(box.min, box.max), {0}};
    for (int which = 0; which < 2 && !finder->found.n_places; which++)
        for (int axis = 0; axis < 3; axis++)
            try_way(finder, pf_vec_axis(axis), &(Mark){{middles[which], middles[which]}});
}

static void find_length(Finder *finder, const PfBuild *const builds[2], int step)
{
    g_autoptr(GArray) now = list_own_edges(builds[0], step);
    g_autoptr(GArray) nudged = list_own_edges(builds[1], step);
    add_marks(finder->marks, now, nudged, TRUE);
    for (guint i = 0; i < finder->marks->len; i++)
        try_circle(finder, mark_at(finder, i));
    if (!finder->found.n_places)
        try_bolt_circle(finder);
    if (finder->found.n_places)
        return;
    if (step) {
        g_autoptr(GArray) before =
            pf_shape_edges(pf_build_solid_after(builds[0], step - 1), PF_WHOLE_PART, NULL);
        add_marks(finder->marks, before, before, FALSE);
    }
    find_distance(finder, pf_build_solid_after(builds[0], step), step);
}

static gboolean values_differ(const PfStep *a, const PfStep *b)
{
    for (guint i = 0; i < a->commands->len; i++) {
        const GArray *first = ((PfCommand *)a->commands->pdata[i])->arguments,
                     *second = ((PfCommand *)b->commands->pdata[i])->arguments;
        for (guint j = 0; j < first->len; j++)
            if (g_array_index(first, PfArgument, j).value !=
                g_array_index(second, PfArgument, j).value)
                return TRUE;
    }
    return FALSE;
}

/* Returns the plan with @parameter nudged, up to the first step that this changes. */
static PfPlan *nudge(const PfPlan *plan, const PfParameter *parameter, GError **error)
{
    PfParameter changed = *parameter;
    changed.value += fmax(fabs(parameter->value), 1) * copysign(NUDGE, -parameter->value);
    g_autofree char *text = pf_parameter_format(&changed);
    g_autoptr(PfPlan) nudged = pf_plan_set(plan, parameter->name, text, error);
    for (guint i = 0; nudged && i < plan->steps->len; i++)
        if (values_differ(plan->steps->pdata[i], nudged->steps->pdata[i]))
            return pf_plan_first_steps(nudged, i + 1);
    if (nudged)
        g_set_error(error, PF_ERROR, PF_ERROR_PLAN, "%s has no effect on the part",
                    parameter->name);
    return NULL;
}

static void note_feature(Finder *finder, const PfBuild *build, int step)
{
    const PfShape *solid = pf_build_solid_after(build, step);
    g_autoptr(GArray) own = list_own_edges(build, step);
    g_autoptr(GArray) edges =
        own->len ? g_steal_pointer(&own) : pf_shape_edges(solid, PF_WHOLE_PART, NULL);
    for (guint i = 0; i < edges->len; i++) {
        PfVec point = g_array_index(edges, PfEdgeInfo, i).points[1];
        offer(finder, PF_DIMENSION_NOTE, (PfDimensionPlace){{point, point}}, 0);
    }
}

static void move_places(PfDimension *dimension, PfFrame motion)
{
    double scale = pf_vec_length(motion.x);
    for (guint i = 0; i < dimension->n_places; i++) {
        PfDimensionPlace *place = &dimension->places[i];
        for (int end = 0; end < 2; end++)
            place->ends[end] = pf_frame_point(&motion, place->ends[end]);
    }
    /* After scaling, the distance is no longer the value. */
    if (fabs(scale - 1) > PF_TOLERANCE)
        dimension->kind = PF_DIMENSION_NOTE;
}

GVariant *pf_answer_dimension(const PfRequest *request, GError **error)
{
    const PfPlan *plan = pf_build_plan(request->build);
    const char *name = g_variant_get_string(request->arguments, NULL);
    const PfParameter *parameter = pf_plan_parameter(plan, name);
    if (!parameter) {
        g_set_error(error, PF_ERROR, PF_ERROR_PLAN, "the plan has no parameter named “%s”", name);
        return NULL;
    }
    g_autoptr(PfPlan) nudged = nudge(plan, parameter, error);
    if (!nudged)
        return NULL;
    int step = (int)nudged->steps->len - 1;
    g_autoptr(PfBuild) other =
        parameter->type == PF_TYPE_LENGTH
            ? pf_build_new(nudged, &(PfBuildOptions){request->build, request->cancellable}, NULL)
            : NULL;
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    Finder finder = {marks,
                     {fabs(parameter->value), fabs(pf_plan_parameter(nudged, name)->value)},
                     {.step = step},
                     INFINITY};
    if (other)
        find_length(&finder, (const PfBuild *[]){request->build, other}, step);
    if (!finder.found.n_places)
        note_feature(&finder, request->build, step);
    move_places(&finder.found, pf_stages_motion(pf_build_stages(request->build), step));
    return pf_variant_new_struct(&finder.found, sizeof finder.found);
}
