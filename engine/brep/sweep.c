/* Solids swept out by a region of lines and arcs, along a line or round an axis. */
#include "engine/brep/chart.h"
#include "engine/brep/make.h"

/* What a vertex of the region sweeps out. On the axis, that is no edge. */
typedef struct {
    PfVertex *ends[2];
    PfEdge *edge;
} Rail;

typedef struct {
    PfArena *arena;
    PfShape *solid;
    GHashTable *rails;  /* by vertex, which loops may share */
    PfFrame motions[2]; /* to where the sweep begins and stops */
    PfFrame axis;       /* its z is the direction, or the axis */
    double radians;     /* 0 along a line */
    gboolean whole;
    gboolean unsure;
} Sweep;

static PfVec heading_at(const Sweep *sweep, PfVec point)
{
    return sweep->radians ? pf_vec_cross(sweep->axis.z, pf_vec_sub(point, sweep->axis.origin))
                          : sweep->axis.z;
}

static gboolean is_on_axis(Sweep *sweep, PfVec point)
{
    return pf_is_nothing(pf_vec_length(heading_at(sweep, point)), &sweep->unsure);
}

static const Rail *find_rail(Sweep *sweep, PfVertex *vertex)
{
    Rail *rail = g_hash_table_lookup(sweep->rails, vertex);
    if (rail)
        return rail;
    rail = pf_arena_new0(sweep->arena, Rail, 1);
    g_hash_table_insert(sweep->rails, vertex, rail);
    PfVec from = pf_frame_point(&sweep->motions[0], vertex->point),
          to = pf_frame_point(&sweep->motions[1], vertex->point);
    rail->ends[0] = rail->ends[1] = pf_vertex_new(sweep->arena, from);
    sweep->unsure |= vertex->tolerance > PF_TOLERANCE;
    if (is_on_axis(sweep, from))
        return rail;
    if (!sweep->whole)
        rail->ends[1] = pf_vertex_new(sweep->arena, to);
    PfVec centre = pf_vec_sub(from, pf_across(pf_vec_sub(from, sweep->axis.origin), sweep->axis.z));
    PfTrack track =
        sweep->radians ? pf_track_arc(centre, sweep->axis.z, from, to) : pf_track_line(from, to);
    rail->edge = pf_edge_new(sweep->arena, &track, rail->ends[0], rail->ends[1]);
    return rail;
}

static PfSurface side_surface(Sweep *sweep, const PfUse *use)
{
    const PfTrack *track = &use->edge->track;
    PfVec middle = pf_track_middle(track),
          along = pf_track_direction(track, (track->from + track->to) / 2);
    PfVec outward = pf_vec_unit(
        pf_vec_cross(pf_vec_scale(along, use->reversed ? -1 : 1), heading_at(sweep, middle)));
    PfSurface surface;
    if (sweep->radians) {
        sweep->unsure |= !pf_surface_turn(&sweep->axis, track, &surface);
        /* An arc that reaches the axis between its ends pinches the surface. */
        PfVec inmost = pf_vec_along(
            track->origin,
            pf_vec_unit(pf_across(pf_vec_sub(middle, sweep->axis.origin), sweep->axis.z)),
            -surface.minor);
        sweep->unsure |= surface.kind == PF_SURFACE_TORUS &&
                         surface.radius < surface.minor + PF_CLEAR_DISTANCE &&
                         pf_track_spans(track, inmost, -PF_CLEAR_DISTANCE);
    } else {
        surface = pf_surface_extrude(track, sweep->axis.z);
    }
    pf_surface_orient(&surface, middle, outward);
    return surface;
}

/* @rims are one use of the region where the sweep begins and where it stops. */
static void add_side(Sweep *sweep, const PfUse rims[2], const Rail *tail, const Rail *head)
{
    PfSurface surface = side_surface(sweep, rims);
    gboolean ring = sweep->whole && surface.kind == PF_SURFACE_PLANE;
    PfUse all[4] = {rims[0], {head->edge}, {rims[1].edge, !rims[1].reversed}, {tail->edge, TRUE}},
          uses[4];
    guint n = 0;
    for (int i = 0; i < 4; i++)
        if (all[i].edge && (i % 2 || !ring))
            uses[n++] = all[i];
    PfLoop *loops[2] = {pf_loop_new(sweep->arena, uses, ring ? 1 : n)};
    guint n_loops = ring ? n : 1;
    if (n_loops == 2) {
        gboolean swap = pf_loop_charted_area(&surface, loops[0]) < 0;
        loops[swap] = loops[0];
        loops[!swap] = pf_loop_new(sweep->arena, uses + 1, 1);
    }
    pf_shape_add(sweep->solid, pf_face_new(sweep->arena, &surface, loops, n_loops, NULL));
}

/* @loop runs anticlockwise about the heading. @caps gets its copies at the two ends. */
static void sweep_loop(Sweep *sweep, const PfLoop *loop, PfLoop *caps[2])
{
    guint n = loop->n_uses;
    PfUse *first = pf_arena_new0(sweep->arena, PfUse, n),
          *last = pf_arena_new0(sweep->arena, PfUse, n);
    for (guint i = 0; i < n; i++) {
        const PfUse *use = &loop->uses[i];
        const PfEdge *edge = use->edge;
        const Rail *rails[2] = {find_rail(sweep, edge->ends[0]), find_rail(sweep, edge->ends[1])};
        gboolean still = edge->track.kind == PF_TRACK_LINE && !rails[0]->edge && !rails[1]->edge;
        PfUse rims[2];
        for (int end = 0; end < 2; end++) {
            PfTrack track = pf_track_transform(&edge->track, &sweep->motions[end]);
            rims[end] = end && (still || sweep->whole)
                            ? rims[0]
                            : (PfUse){pf_edge_new(sweep->arena, &track, rails[0]->ends[end],
                                                  rails[1]->ends[end]),
                                      use->reversed};
        }
        if (!still)
            add_side(sweep, rims, rails[use->reversed], rails[!use->reversed]);
        first[n - 1 - i] = (PfUse){rims[0].edge, !use->reversed};
        last[i] = rims[1];
    }
    caps[0] = pf_loop_new(sweep->arena, first, n);
    caps[1] = pf_loop_new(sweep->arena, last, n);
}

static PfVec inner_point(const PfFace *face)
{
    PfVec sum = {0};
    const PfLoop *loop = pf_face_loop(face, 0);
    for (guint i = 0; i < loop->n_uses; i++)
        sum = pf_vec_along(sum, pf_track_middle(&loop->uses[i].edge->track), 1.0 / loop->n_uses);
    return sum;
}

static void sweep_face(Sweep *sweep, const PfFace *face)
{
    PfVec inside = inner_point(face), heading = pf_vec_unit(heading_at(sweep, inside));
    double agreement = pf_vec_dot(pf_surface_normal(&face->surface, inside), heading);
    sweep->unsure |= !(pf_vec_length(pf_vec_cross(face->surface.frame.z, heading)) < PF_SAME_ANGLE);
    guint n = face->loops->len;
    PfLoop **caps = pf_arena_new0(sweep->arena, PfLoop *, 2 * n);
    for (guint i = 0; i < n && !sweep->unsure; i++) {
        PfLoop *loop = pf_face_loop(face, i), *ends[2];
        sweep_loop(sweep, agreement > 0 ? loop : pf_loop_reverse(sweep->arena, loop), ends);
        caps[i] = ends[0];
        caps[n + i] = ends[1];
    }
    for (guint end = 0; end < 2 && !sweep->whole && !sweep->unsure; end++) {
        const PfFrame *motion = &sweep->motions[end];
        PfSurface plane =
            pf_surface_plane(pf_frame_point(motion, inside),
                             pf_vec_scale(pf_frame_direction(motion, heading), end ? 1 : -1));
        pf_shape_add(sweep->solid,
                     pf_face_new(sweep->arena, &plane, end ? caps + n : caps, n, NULL));
    }
}

static PfShape *sweep_region(Sweep *sweep, const PfShape *region)
{
    g_autoptr(PfArena) arena = sweep->arena = pf_arena_new();
    g_autoptr(PfShape) solid = sweep->solid = pf_shape_new(TRUE);
    g_autoptr(GHashTable) rails = sweep->rails = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < region->faces->len && !sweep->unsure; i++) {
        const PfFace *face = pf_shape_face_at(region, i);
        PF_FOR_EACH_USE (use, face)
            if (face->foreign || !pf_track_is_simple(&use->edge->track))
                return NULL;
        sweep_face(sweep, face);
    }
    return sweep->unsure ? NULL : g_steal_pointer(&solid);
}

PfShape *pf_region_extrude(const PfShape *region, PfVec from, PfVec to)
{
    Sweep sweep = {.motions = {pf_frame_at(from), pf_frame_at(to)},
                   .axis = pf_frame_about(from, pf_vec_unit(pf_vec_sub(to, from)))};
    return sweep_region(&sweep, region);
}

PfShape *pf_region_revolve(const PfShape *region, PfVec origin, PfVec axis, double radians)
{
    if (pf_shape_is_empty(region))
        return NULL;
    Sweep sweep = {.axis = pf_frame_about(origin, axis),
                   .radians = radians,
                   .whole = radians > PF_TURN - PF_SAME_ANGLE};
    /* A whole turn begins where every other one about this axis has its seam. */
    PfVec offset = pf_vec_sub(inner_point(pf_shape_face_at(region, 0)), origin);
    double start = -atan2(pf_vec_dot(offset, sweep.axis.y), pf_vec_dot(offset, sweep.axis.x));
    sweep.motions[0] =
        sweep.whole ? pf_frame_rotate(origin, axis, start / G_PI * 180) : pf_frame_at((PfVec){0});
    sweep.motions[1] =
        sweep.whole ? sweep.motions[0] : pf_frame_rotate(origin, axis, radians / G_PI * 180);
    return sweep_region(&sweep, region);
}
