/* Trims a solid's faces back to the springs of its blends, and puts the blends between them. */
#include "engine/direct/stitch.h"

#include "engine/brep/meet.h"
#include "engine/brep/sound.h"
#include "engine/direct/section.h"

static PfChange *find_change(PfStitch *stitch, PfEdge *edge)
{
    PfChange *change = g_hash_table_lookup(stitch->changes, edge);
    if (!change) {
        change = pf_arena_new0(stitch->arena, PfChange, 1);
        change->strip = g_hash_table_lookup(stitch->blending->by_edge, edge);
        g_hash_table_insert(stitch->changes, edge, change);
    }
    return change;
}

static int side_of(const PfChange *change, const PfUse *use)
{
    return change->strip && use->reversed;
}

static const PfTrack *track_of(const PfChange *change, const PfUse *use)
{
    return change->strip ? &change->strip->springs[use->reversed] : &use->edge->track;
}

/* Finds where a face's two edges now meet, one of them or both being blended. */
static gboolean move_corner(PfStitch *stitch, const PfUse *before, const PfUse *after)
{
    PfChange *a = find_change(stitch, before->edge), *b = find_change(stitch, after->edge);
    const PfVertex *old = pf_use_vertex(after, 0);
    PfVec point = pf_track_point(track_of(a, before), pf_use_parameter(before, 1));
    if (!pf_track_is_simple(track_of(a, before)) || !pf_track_is_simple(track_of(b, after)))
        return FALSE;
    if (!(a->strip && b->strip && pf_edges_run_on(before->edge, after->edge, old)) &&
        !pf_tracks_meet_near(track_of(a, before), track_of(b, after), old->point, &point))
        return FALSE;
    PfVertex **ends[2] = {&a->ends[side_of(a, before)][!before->reversed],
                          &b->ends[side_of(b, after)][after->reversed]};
    PfVertex *vertex = *ends[0]   ? *ends[0]
                       : *ends[1] ? *ends[1]
                                  : pf_vertex_new(stitch->arena, point);
    *ends[0] = *ends[1] = vertex;
    return pf_distance(vertex->point, point) < PF_SAME_DISTANCE;
}

static gboolean move_corners(PfStitch *stitch, const PfStrip *strip)
{
    for (int side = 0; side < 2; side++) {
        const PfLoop *loop = strip->joint->sides[side].loop;
        const PfUse *use = strip->joint->sides[side].use;
        guint i = use - loop->uses, n = loop->n_uses;
        if (!move_corner(stitch, &loop->uses[(i + n - 1) % n], use) ||
            !move_corner(stitch, use, &loop->uses[(i + 1) % n]))
            return FALSE;
    }
    return TRUE;
}

static gboolean make_edges(PfStitch *stitch)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, stitch->changes);
    for (gpointer key, value; g_hash_table_iter_next(&each, &key, &value);) {
        PfEdge *edge = key;
        PfChange *change = value;
        for (int side = 0; side < (change->strip ? 2 : 1); side++) {
            PfVertex **ends = change->ends[side];
            for (int end = 0; end < 2; end++)
                ends[end] = ends[end] ? ends[end] : edge->ends[end];
            PfTrack track = *track_of(change, &(PfUse){edge, side});
            if (!pf_track_trim(&track, ends[0]->point, ends[1]->point))
                return FALSE;
            change->edges[side] = pf_edge_new(stitch->arena, &track, ends[0], ends[1]);
        }
    }
    return TRUE;
}

static PfUse changed_use(const PfStitch *stitch, const PfUse *use)
{
    const PfChange *change = g_hash_table_lookup(stitch->changes, use->edge);
    return (PfUse){change ? change->edges[side_of(change, use)] : use->edge, use->reversed};
}

static PfLoop *change_loop(PfStitch *stitch, PfLoop *loop)
{
    guint first = 0, n = 0;
    while (first < loop->n_uses && !g_hash_table_contains(stitch->changes, loop->uses[first].edge))
        first++;
    if (first == loop->n_uses)
        return loop;
    PfUse *uses = pf_arena_new0(stitch->arena, PfUse, 2 * loop->n_uses);
    for (guint i = 0; i < loop->n_uses; i++) {
        PfUse use = changed_use(stitch, &loop->uses[i]),
              next = changed_use(stitch, &loop->uses[(i + 1) % loop->n_uses]);
        PfEdge *crossing = g_hash_table_lookup(stitch->gaps, pf_use_vertex(&loop->uses[i], 1));
        uses[n++] = use;
        if (crossing && pf_use_vertex(&use, 1) != pf_use_vertex(&next, 0))
            uses[n++] = (PfUse){crossing, crossing->ends[0] != pf_use_vertex(&use, 1)};
    }
    return pf_loop_new(stitch->arena, uses, n);
}

/* NULL if it is no longer sound. */
static PfFace *change_face(PfStitch *stitch, PfFace *face)
{
    PfLoop **loops = pf_arena_new0(stitch->arena, PfLoop *, face->loops->len);
    gboolean changed = FALSE;
    for (guint i = 0; i < face->loops->len; i++) {
        loops[i] = change_loop(stitch, pf_face_loop(face, i));
        changed |= loops[i] != pf_face_loop(face, i);
    }
    if (!changed)
        return face;
    if (face->foreign)
        return NULL;
    PfFace *made =
        pf_face_new(stitch->arena, &face->surface, loops, face->loops->len, face->origins);
    return pf_face_is_sound(made) ? made : NULL;
}

static gboolean blend_surface(const PfStrip *strip, PfSurface *surface)
{
    const PfTrack *edge = &strip->joint->edge->track, *profile = &strip->profile;
    PfVec outward = pf_vec_unit(pf_vec_cross(
        pf_vec_sub(pf_strip_contact(strip, 1), pf_strip_contact(strip, 0)), strip->plane.z));
    if (edge->kind == PF_TRACK_CIRCLE) {
        PfFrame axis = pf_frame_about(edge->origin, pf_track_axis(edge));
        if (!pf_surface_turn(&axis, profile, surface))
            return FALSE;
    } else {
        *surface = pf_surface_extrude(profile, edge->x);
    }
    pf_surface_orient(surface, pf_track_middle(profile), outward);
    return TRUE;
}

static PfFace *make_blend(PfStitch *stitch, const PfStrip *strip)
{
    const PfChange *change = find_change(stitch, strip->joint->edge);
    PfUse uses[4] = {{change->edges[1]},
                     {change->crossings[1], change->crossings[1]->ends[0] != change->ends[1][1]},
                     {change->edges[0], TRUE},
                     {change->crossings[0], change->crossings[0]->ends[0] != change->ends[0][0]}};
    PfLoop *loop = pf_loop_new(stitch->arena, uses, 4);
    PfSurface surface;
    g_autoptr(GArray) origins =
        pf_origins_new(pf_joint_origin(stitch->blending->joints, strip->joint));
    return blend_surface(strip, &surface) ? pf_face_new(stitch->arena, &surface, &loop, 1, origins)
                                          : NULL;
}

static gboolean plan_changes(PfStitch *stitch)
{
    const GPtrArray *strips = stitch->blending->strips;
    for (guint i = 0; i < strips->len; i++)
        if (!move_corners(stitch, strips->pdata[i]))
            return FALSE;
    if (!make_edges(stitch))
        return FALSE;
    for (guint i = 0; i < 2 * strips->len; i++) {
        PfEdge *edge = ((PfStrip *)strips->pdata[i / 2])->joint->edge;
        if (!find_change(stitch, edge)->crossings[i % 2] &&
            !pf_stitch_ends(stitch, edge->ends[i % 2]))
            return FALSE;
    }
    return TRUE;
}

PfShape *pf_blending_stitch(const PfBlending *blending)
{
    const PfShape *solid = blending->joints->shape;
    const GPtrArray *strips = blending->strips;
    int latest = -1;
    for (guint i = 0; i < strips->len; i++)
        latest =
            MAX(latest, pf_joint_origin(blending->joints, ((PfStrip *)strips->pdata[i])->joint));
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GHashTable) changes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) gaps = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) corners = g_ptr_array_new();
    g_autoptr(GArray) origins = pf_origins_new(latest);
    PfStitch stitch = {arena, blending, changes, gaps, corners, origins};
    if (!plan_changes(&stitch))
        return NULL;

    g_autoptr(PfShape) blended = pf_shape_new(TRUE);
    for (guint i = 0; i < solid->faces->len; i++) {
        PfFace *face = change_face(&stitch, pf_shape_face_at(solid, i));
        if (!face)
            return NULL;
        pf_shape_add(blended, face);
    }
    for (guint i = 0; i < strips->len + corners->len; i++) {
        PfFace *face = i < strips->len ? make_blend(&stitch, strips->pdata[i])
                                       : corners->pdata[i - strips->len];
        if (!face || !pf_face_is_sound(face))
            return NULL;
        pf_shape_add(blended, face);
    }
    return pf_shape_check(blended, NULL) && !pf_shape_may_cross(blended, solid->faces->len)
               ? g_steal_pointer(&blended)
               : NULL;
}
