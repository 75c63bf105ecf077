/* Measures each turned face from its edges, and unites the pieces of one wall. */
#include "engine/drawing/bores.h"

#include "engine/brep/chart.h"
#include "engine/drawing/cluster.h"

/* Of a turn: more than a slot's end has, and less than a bore with a keyway. */
#define MOSTLY 0.7
#define N_SECTORS 64

typedef struct {
    double axis[6]; /* its direction times the solid's size, and its foot */
    const PfFace *face;
} Turned;

typedef struct {
    double kind[3]; /* what pieces of one wall share: side, slope, and radius at level 0 */
    PfBore bore;
    guint64 sectors;             /* a bit for each that it reaches into */
    double mouths[2], floors[2]; /* how much of a turn each goes */
} Piece;

typedef struct {
    const PfSubject *subject;
    PfProbe *probe;
    PfBoresFunc *take;
    gpointer data;
    PfFrame axis;
    GArray *pieces, *bores;
} Finder;

static PfVec axis_of(const PfFace *face)
{
    /* Toward the front, the top and the right, and square to nothing that a designer would draw. */
    PfVec z = face->surface.frame.z;
    return pf_vec_scale(z, pf_vec_dot(z, pf_vec(0.3137, -0.5419, 0.7793)) < 0 ? -1 : 1);
}

static void add_reach(Piece *piece, const PfFrame *back, const PfTrack *track)
{
    PfBore *bore = &piece->bore;
    int last = -1;
    for (int i = 0; i <= PF_N_STRETCHES; i++) {
        PfVec p =
            pf_frame_point(back, pf_track_point(track, pf_track_split(track, i, PF_N_STRETCHES)));
        double radius = hypot(p.x, p.y);
        for (int end = 0; end < 2; end++) {
            if ((p.z > bore->levels[end]) == end) {
                bore->levels[end] = p.z;
                bore->radii[end] = radius;
            }
        }
        if (radius < PF_CLEAR_DISTANCE)
            continue;
        int sector = (int)((atan2(p.y, p.x) / PF_TURN + 1) * N_SECTORS) % N_SECTORS;
        int ahead = last < 0 ? 0 : (sector - last + N_SECTORS) % N_SECTORS;
        for (int j = 0; j < MIN(ahead, N_SECTORS - ahead); j++)
            piece->sectors |= 1ULL << ((ahead < N_SECTORS / 2 ? last : sector) + j) % N_SECTORS;
        last = sector;
    }
}

static void add_neighbour(const Finder *finder, Piece *piece, const PfFace *face,
                          const PfEdge *edge)
{
    const PfJoints *joints = finder->subject->joints;
    const PfJoint *joint = pf_joint_at(joints, pf_joints_index(joints, edge));
    const PfFace *other = pf_joint_face(joints, joint, pf_joint_face(joints, joint, 0) == face);
    if (other == face)
        return;
    piece->bore.one_wall &= pf_joint_bend(joints, joint) == PF_BEND_CONVEX;
    if (edge->track.kind != PF_TRACK_CIRCLE || other->surface.kind != PF_SURFACE_PLANE)
        return;
    PfVec point = pf_track_middle(&edge->track);
    double level = pf_vec_dot(pf_vec_sub(point, finder->axis.origin), finder->axis.z);
    gboolean up = pf_vec_dot(pf_surface_normal(&other->surface, point), finder->axis.z) > 0;
    for (int end = 0; end < 2; end++)
        if (fabs(level - piece->bore.levels[end]) < PF_CLEAR_DISTANCE)
            (up == end ? piece->mouths : piece->floors)[end] +=
                (edge->track.to - edge->track.from) / PF_TURN;
}

static gboolean faces_outward(const PfFace *face, const PfFrame *axis)
{
    double sum = 0;
    PF_FOR_EACH_USE (use, face) {
        const PfTrack *track = &use->edge->track;
        double t = pf_track_split(track, 1, 2);
        if (track->kind != PF_TRACK_POINT)
            sum +=
                pf_vec_dot(pf_use_normal(face, use, t),
                           pf_across(pf_vec_sub(pf_track_point(track, t), axis->origin), axis->z));
    }
    return sum > 0;
}

static Piece measure(const Finder *finder, const PfFace *face)
{
    PfFrame back = pf_frame_invert(&finder->axis);
    Piece piece = {.bore = {.levels = {INFINITY, -INFINITY},
                            .outside = faces_outward(face, &finder->axis),
                            .one_wall = TRUE}};
    PfBore *bore = &piece.bore;
    PF_FOR_EACH_USE (use, face)
        add_reach(&piece, &back, &use->edge->track);
    PF_FOR_EACH_USE (use, face)
        if (use->edge->track.kind != PF_TRACK_POINT)
            add_neighbour(finder, &piece, face, use->edge);
    if (face->surface.kind == PF_SURFACE_CYLINDER)
        bore->radii[0] = bore->radii[1] = face->surface.radius;
    double slope = (bore->radii[1] - bore->radii[0]) /
                   fmax(bore->levels[1] - bore->levels[0], PF_SAME_DISTANCE);
    memcpy(piece.kind, (double[]){bore->outside, slope, bore->radii[0] - slope * bore->levels[0]},
           sizeof piece.kind);
    return piece;
}

static gboolean is_hollow(const Finder *finder, const PfBore *bore, double from, double to)
{
    return pf_probe_fits(finder->probe, &finder->axis, bore->radii[0], from, to);
}

/* Makes @next, which begins no lower, part of @piece if they are one wall. */
static gboolean absorb(const Finder *finder, Piece *piece, const Piece *next)
{
    PfBore *bore = &piece->bore;
    gboolean apart = next->bore.levels[0] > bore->levels[1] + PF_CLEAR_DISTANCE;
    /* The pin goes on into @next, since only there would it meet that one's floor. */
    if (apart && !bore->outside &&
        (pf_bore_is_cone(bore) || !is_hollow(finder, bore, bore->levels[1], next->bore.levels[1])))
        return FALSE;
    piece->sectors |= next->sectors;
    bore->one_wall &= next->bore.one_wall && !apart;
    for (int end = 0; end < 2; end++) {
        double beyond = (next->bore.levels[end] - bore->levels[end]) * (end ? 1 : -1);
        if (beyond > PF_CLEAR_DISTANCE) {
            bore->levels[end] = next->bore.levels[end];
            bore->radii[end] = pf_bore_is_cone(bore) ? next->bore.radii[end] : bore->radii[end];
            piece->mouths[end] = piece->floors[end] = 0;
        }
        if (beyond > -PF_CLEAR_DISTANCE) {
            piece->mouths[end] += next->mouths[end];
            piece->floors[end] += next->floors[end];
        }
    }
    return TRUE;
}

static void keep(Finder *finder, const Piece *piece)
{
    PfBore bore = piece->bore;
    for (int end = 0; end < 2; end++) {
        bore.mouth[end] = piece->mouths[end] > MOSTLY;
        bore.floor[end] = piece->floors[end] > MOSTLY;
    }
    if (__builtin_popcountll(piece->sectors) > MOSTLY * N_SECTORS &&
        (bore.outside || pf_bore_is_cone(&bore) ||
         is_hollow(finder, &bore, bore.levels[0], bore.levels[1])))
        g_array_append_val(finder->bores, bore);
}

static int compare_starts(gconstpointer a, gconstpointer b)
{
    return pf_compare_doubles(((const Piece *)a)->bore.levels, ((const Piece *)b)->bore.levels);
}

static void take_surface(gpointer items, guint n_pieces, gpointer finder)
{
    Piece *pieces = items, *current = pieces;
    qsort(pieces, n_pieces, sizeof *pieces, compare_starts);
    for (guint i = 1; i < n_pieces; i++) {
        if (!absorb(finder, current, &pieces[i])) {
            keep(finder, current);
            current = &pieces[i];
        }
    }
    keep(finder, current);
}

static void take_axis(gpointer items, guint n_faces, gpointer data)
{
    Finder *finder = data;
    const Turned *faces = items;
    finder->axis = pf_frame_about(faces->face->surface.frame.origin, axis_of(faces->face));
    Piece *pieces = (Piece *)g_array_set_size(finder->pieces, n_faces)->data;
    for (guint i = 0; i < n_faces; i++)
        pieces[i] = measure(finder, faces[i].face);
    g_array_set_size(finder->bores, 0);
    pf_cluster(pieces, n_faces,
               &(PfClustering){sizeof(Piece), 3, PF_CLEAR_DISTANCE, take_surface, finder});
    finder->take(&finder->axis, (PfBore *)finder->bores->data, finder->bores->len, finder->data);
}

void pf_bores_find(const PfSubject *subject, PfProbe *probe, PfBoresFunc *take, gpointer data)
{
    const PfShape *solid = subject->solid;
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(Turned));
    for (guint i = 0; i < solid->faces->len; i++) {
        const PfFace *face = pf_shape_face_at(solid, i);
        if (face->surface.kind != PF_SURFACE_CYLINDER && face->surface.kind != PF_SURFACE_CONE)
            continue;
        PfVec way = pf_vec_scale(axis_of(face), pf_box_diagonal(solid->box));
        PfVec foot =
            pf_across(pf_vec_sub(face->surface.frame.origin, solid->box.min), axis_of(face));
        g_array_append_vals(faces, &(Turned){{way.x, way.y, way.z, foot.x, foot.y, foot.z}, face},
                            1);
    }
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(GArray) bores = g_array_new(FALSE, FALSE, sizeof(PfBore));
    Finder finder = {subject, probe, take, data, .pieces = pieces, .bores = bores};
    pf_cluster(faces->data, faces->len,
               &(PfClustering){sizeof(Turned), 6, PF_CLEAR_DISTANCE, take_axis, &finder});
}
