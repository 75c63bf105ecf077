/* Each vertex goes to where its faces' new surfaces meet, and the edges follow. */
#include "engine/direct/resurface.h"

#include "engine/brep/joints.h"
#include "engine/brep/meet.h"
#include "engine/brep/sound.h"
#include "engine/direct/section.h"

typedef struct Corner {
    const PfSurface *surfaces[PF_MAX_SURFACES];
    int n_surfaces;
    PfVertex *moved;
    struct Corner *merged; /* what it has become one with */
} Corner;

/* What becomes of an edge. */
typedef struct Course {
    guint faces[2];
    gboolean collapses;
    struct Course *twin; /* the edge across a vanished face, which stands for this one too */
    gboolean against_twin;
    PfEdge *moved;
} Course;

typedef struct {
    PfArena *arena;
    const PfRefit *refits;
    const PfJoints *joints;
    GHashTable *corners; /* by vertex */
    Course *courses;     /* by joint */
} Job;

static Corner *find_corner(Job *job, PfVertex *vertex)
{
    Corner *corner = g_hash_table_lookup(job->corners, vertex);
    if (!corner)
        g_hash_table_insert(job->corners, vertex, corner = pf_arena_new0(job->arena, Corner, 1));
    while (corner->merged)
        corner = corner->merged;
    return corner;
}

static Course *find_course(const Job *job, const PfUse *use)
{
    return &job->courses[pf_joints_index(job->joints, use->edge)];
}

/* The arcs across a round shrink to points, and the two edges along it become one. */
static gboolean collapse(Job *job, const PfFace *face)
{
    const PfSurface *surface = &face->surface;
    const PfUse *along[2];
    guint n = 0;
    PF_FOR_EACH_USE (use, face) {
        const PfTrack *track = &use->edge->track;
        gboolean across = track->kind == PF_TRACK_CIRCLE &&
                          (surface->kind != PF_SURFACE_TORUS ||
                           fabs(pf_vec_dot(pf_track_axis(track), surface->frame.z)) < 0.5);
        gboolean smooth =
            pf_joint_bend(job->joints,
                          pf_joint_at(job->joints, pf_joints_index(job->joints, use->edge))) ==
            PF_BEND_SMOOTH;
        if (!smooth && (!across || surface->kind == PF_SURFACE_SPHERE))
            return FALSE;
        Corner *from = find_corner(job, use->edge->ends[0]),
               *to = find_corner(job, use->edge->ends[1]);
        find_course(job, use)->collapses |= across;
        if (across && from != to)
            from->merged = to;
        if (!across && n++ < 2)
            along[n - 1] = use;
    }
    if (n != 2)
        return n == 0;
    Course *first = find_course(job, along[0]), *second = find_course(job, along[1]);
    second->twin = first;
    second->against_twin = along[0]->reversed == along[1]->reversed;
    first->faces[along[0]->reversed] = second->faces[!along[1]->reversed];
    return !job->refits[first->faces[0]].vanishes && !job->refits[first->faces[1]].vanishes;
}

static gboolean add_corners(Job *job, const PfFace *face, const PfSurface *surface)
{
    PF_FOR_EACH_USE (use, face) {
        Corner *corner = find_corner(job, pf_use_vertex(use, 0));
        if (corner->n_surfaces == PF_MAX_SURFACES || !pf_track_is_simple(&use->edge->track))
            return FALSE;
        if (!corner->n_surfaces || corner->surfaces[corner->n_surfaces - 1] != surface)
            corner->surfaces[corner->n_surfaces++] = surface;
    }
    return TRUE;
}

static PfVertex *move_vertex(Job *job, PfVertex *vertex)
{
    Corner *corner = find_corner(job, vertex);
    PfVec point = vertex->point;
    if (!corner->moved && pf_surfaces_settle(corner->surfaces, corner->n_surfaces, &point))
        corner->moved = pf_vertex_new(job->arena, point);
    return corner->moved;
}

static gboolean move_edge(Job *job, PfEdge *edge, Course *course)
{
    PfVec middle = pf_track_middle(&edge->track);
    const PfSurface *between[2] = {&job->refits[course->faces[0]].surface,
                                   &job->refits[course->faces[1]].surface};
    PfVertex *from = move_vertex(job, edge->ends[0]), *to = move_vertex(job, edge->ends[1]);
    if (!from || !to || !pf_surfaces_settle(between, 2, &middle))
        return FALSE;
    PfTrack track = edge->track.kind == PF_TRACK_LINE ? pf_track_line(from->point, to->point)
                                                      : pf_track_through(&edge->track, middle);
    if (!(pf_vec_dot(track.x, edge->track.x) > 0) || !pf_track_trim(&track, from->point, to->point))
        return FALSE;
    course->moved = pf_edge_new(job->arena, &track, from, to);
    return TRUE;
}

/* NULL if it is no longer sound. */
static PfFace *move_face(Job *job, const PfFace *face, const PfRefit *refit)
{
    PfLoop **loops = pf_arena_new0(job->arena, PfLoop *, face->loops->len);
    for (guint i = 0; i < face->loops->len; i++) {
        const PfLoop *loop = pf_face_loop(face, i);
        PfUse *uses = pf_arena_new0(job->arena, PfUse, loop->n_uses);
        guint n = 0;
        for (const PfUse *use = loop->uses; use < pf_loop_end(loop); use++) {
            const Course *course = find_course(job, use);
            uses[n] = (PfUse){(course->twin ? course->twin : course)->moved,
                              use->reversed != course->against_twin};
            n += uses[n].edge != NULL;
        }
        if (!n)
            return NULL;
        loops[i] = pf_loop_new(job->arena, uses, n);
    }
    PfFace *moved =
        pf_face_new(job->arena, &refit->surface, loops, face->loops->len, refit->origins);
    return pf_face_is_sound(moved) ? moved : NULL;
}

static gboolean move_edges(Job *job)
{
    const PfShape *solid = job->joints->shape;
    guint n_edges = job->joints->joints->len;
    for (guint i = 0; i < n_edges; i++)
        for (int side = 0; side < 2; side++)
            job->courses[i].faces[side] = pf_joint_at(job->joints, i)->sides[side].face;
    for (guint i = 0; i < solid->faces->len; i++)
        if (pf_shape_face_at(solid, i)->foreign ||
            (job->refits[i].vanishes && !collapse(job, pf_shape_face_at(solid, i))))
            return FALSE;
    for (guint i = 0; i < solid->faces->len; i++)
        if (!job->refits[i].vanishes &&
            !add_corners(job, pf_shape_face_at(solid, i), &job->refits[i].surface))
            return FALSE;
    for (guint i = 0; i < n_edges; i++) {
        Course *course = &job->courses[i];
        if (!course->collapses && !course->twin &&
            !move_edge(job, pf_joint_at(job->joints, i)->edge, course))
            return FALSE;
    }
    return TRUE;
}

PfShape *pf_resurface(const PfShape *solid, const PfRefit *refits)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(PfJoints) joints = pf_joints_new(solid);
    g_autoptr(GHashTable) corners = g_hash_table_new(NULL, NULL);
    Job job = {arena, refits, joints, corners, pf_arena_new0(arena, Course, joints->joints->len)};
    if (!move_edges(&job))
        return NULL;
    g_autoptr(PfShape) moved = pf_shape_new(TRUE);
    for (guint i = 0; i < solid->faces->len; i++) {
        if (refits[i].vanishes)
            continue;
        PfFace *face = move_face(&job, pf_shape_face_at(solid, i), &refits[i]);
        if (!face)
            return NULL;
        pf_shape_add(moved, face);
    }
    return pf_shape_check(moved, NULL) && !pf_shape_may_cross(moved, 0) ? g_steal_pointer(&moved)
                                                                        : NULL;
}
