/* Puts a solid's faces on other surfaces, keeping its corners sharp and its edges the same. */
#include "engine/brep/joints.h"
#include "engine/brep/meet.h"
#include "engine/brep/sound.h"
#include "engine/direct/direct.h"
#include "engine/direct/section.h"

typedef struct {
    const PfSurface *surfaces[PF_MAX_SURFACES];
    int n_surfaces;
    PfVertex *moved;
} Corner;

typedef struct {
    PfArena *arena;
    PfSurface *surfaces; /* by face */
    GHashTable *corners; /* by vertex */
    GHashTable *edges;   /* the moved ones, by the old */
} Offset;

static gboolean add_corners(Offset *offset, const PfFace *face, const PfSurface *surface)
{
    PF_FOR_EACH_USE (use, face) {
        PfVertex *vertex = pf_use_vertex(use, 0);
        Corner *corner = g_hash_table_lookup(offset->corners, vertex);
        if (!corner)
            g_hash_table_insert(offset->corners, vertex,
                                corner = pf_arena_new0(offset->arena, Corner, 1));
        if (corner->n_surfaces == PF_MAX_SURFACES || !pf_track_is_simple(&use->edge->track))
            return FALSE;
        corner->surfaces[corner->n_surfaces++] = surface;
    }
    return TRUE;
}

static PfVertex *move_vertex(Offset *offset, PfVertex *vertex)
{
    Corner *corner = g_hash_table_lookup(offset->corners, vertex);
    PfVec point = vertex->point;
    if (!corner->moved && pf_surfaces_settle(corner->surfaces, corner->n_surfaces, &point))
        corner->moved = pf_vertex_new(offset->arena, point);
    return corner->moved;
}

static gboolean move_edge(Offset *offset, const PfJoint *joint)
{
    PfEdge *edge = joint->edge;
    PfVec middle = pf_track_middle(&edge->track);
    Corner between = {
        {&offset->surfaces[joint->sides[0].face], &offset->surfaces[joint->sides[1].face]}, 2};
    PfVertex *from = move_vertex(offset, edge->ends[0]), *to = move_vertex(offset, edge->ends[1]);
    if (!from || !to || !pf_surfaces_settle(between.surfaces, 2, &middle))
        return FALSE;
    PfTrack track = edge->track.kind == PF_TRACK_LINE ? pf_track_line(from->point, to->point)
                                                      : pf_track_through(&edge->track, middle);
    if (!(pf_vec_dot(track.x, edge->track.x) > 0) || !pf_track_trim(&track, from->point, to->point))
        return FALSE;
    g_hash_table_insert(offset->edges, edge, pf_edge_new(offset->arena, &track, from, to));
    return TRUE;
}

static PfFace *move_face(Offset *offset, const PfFace *face, const PfSurface *surface,
                         GArray *origins)
{
    PfLoop **loops = pf_arena_new0(offset->arena, PfLoop *, face->loops->len);
    for (guint i = 0; i < face->loops->len; i++) {
        const PfLoop *loop = pf_face_loop(face, i);
        PfUse *uses = pf_arena_new0(offset->arena, PfUse, loop->n_uses);
        for (guint j = 0; j < loop->n_uses; j++)
            uses[j] = (PfUse){g_hash_table_lookup(offset->edges, loop->uses[j].edge),
                              loop->uses[j].reversed};
        loops[i] = pf_loop_new(offset->arena, uses, loop->n_uses);
    }
    return pf_face_new(offset->arena, surface, loops, face->loops->len, origins);
}

/* The arrays have an item for each face. */
static PfShape *resurface(const PfShape *solid, PfSurface *surfaces, GArray *const *origins)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GHashTable) corners = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) edges = g_hash_table_new(NULL, NULL);
    Offset offset = {arena, surfaces, corners, edges};
    for (guint i = 0; i < solid->faces->len; i++)
        if (pf_shape_face_at(solid, i)->foreign ||
            !add_corners(&offset, pf_shape_face_at(solid, i), &surfaces[i]))
            return NULL;
    g_autoptr(PfJoints) joints = pf_joints_new(solid);
    for (guint i = 0; i < joints->joints->len; i++)
        if (!move_edge(&offset, pf_joint_at(joints, i)))
            return NULL;
    g_autoptr(PfShape) moved = pf_shape_new(TRUE);
    for (guint i = 0; i < solid->faces->len; i++) {
        pf_shape_add(moved,
                     move_face(&offset, pf_shape_face_at(solid, i), &surfaces[i], origins[i]));
        if (!pf_face_is_sound(pf_shape_face_at(moved, i)))
            return NULL;
    }
    return pf_shape_may_cross(moved, 0) ? NULL : g_steal_pointer(&moved);
}

PfShape *pf_direct_offset(const PfShape *solid, const GArray *open, double distance, int step)
{
    g_autofree PfSurface *surfaces = g_new0(PfSurface, solid->faces->len);
    g_autofree GArray **origins = g_new0(GArray *, solid->faces->len);
    g_autoptr(GArray) own = pf_origins_new(step);
    for (guint i = 0; i < solid->faces->len; i++) {
        const PfFace *face = pf_shape_face_at(solid, i);
        gboolean stays = FALSE;
        for (guint j = 0; j < open->len; j++)
            stays |= g_array_index(open, int, j) == (int)i;
        surfaces[i] = face->surface;
        origins[i] = stays ? face->origins : own;
        if (!stays && !pf_surface_offset(&surfaces[i], distance))
            return NULL;
    }
    return resurface(solid, surfaces, origins);
}

PfShape *pf_direct_taper(const PfShape *prism, PfVec base, PfVec direction, double radians)
{
    g_autofree PfSurface *surfaces = g_new0(PfSurface, prism->faces->len);
    g_autofree GArray **origins = g_new0(GArray *, prism->faces->len);
    for (guint i = 0; i < prism->faces->len; i++) {
        const PfSurface *side = &pf_shape_face_at(prism, i)->surface;
        PfVec foot =
            pf_vec_along(base, pf_across(pf_vec_sub(side->frame.origin, base), direction), 1);
        if (side->kind == PF_SURFACE_CYLINDER)
            surfaces[i] = (PfSurface){PF_SURFACE_CONE, pf_frame_about(foot, direction),
                                      side->radius, .slope = side->reversed ? radians : -radians,
                                      .reversed = side->reversed};
        else if (side->kind == PF_SURFACE_PLANE &&
                 fabs(pf_vec_dot(side->frame.z, direction)) < PF_SAME_ANGLE)
            surfaces[i] = pf_surface_plane(
                foot, pf_vec_along(pf_vec_scale(pf_surface_normal(side, foot), cos(radians)),
                                   direction, sin(radians)));
        else
            surfaces[i] = *side;
    }
    return fabs(radians) > PF_CLEAR_ANGLE ? resurface(prism, surfaces, origins) : NULL;
}
