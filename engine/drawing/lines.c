/* Edges come from the solid, so that circles stay circles, and silhouettes from its mesh. */
#include "engine/drawing/lines.h"

#include "engine/brep/chart.h"
#include "engine/drawing/cover.h"
#include "engine/drawing/strokes.h"

/* Unit vectors that differ by less than this are one, and are square if their product is less. */
#define SAME_WAY 1e-3
/* A corner is a cone's tip if it is this much nearer its neighbours' tangent planes than usual. */
#define TIP_RATIO 0.01
#define NO_LINE PF_N_LINES

typedef struct {
    const PfSubject *subject;
    const PfFrame *to_paper;
    PfVec eye; /* the unit vector toward it, in the world */
    gboolean picture;
    PfCover *cover;
    GArray *strokes, *parameters;
} Tracer;

/* On paper. It stands for an arc, if it has a radius. */
typedef struct {
    PfVec ends[2];
    PfLine seen, hidden;
    PfVec centre;
    double radius, angles[2];
} Chord;

static void add_stretch(Tracer *tracer, const Chord *chord, PfLine line, double from, double to)
{
    if (line == NO_LINE || to <= from)
        return;
    if (!chord->radius) {
        pf_strokes_add_line(tracer->strokes, line,
                            pf_vec_between(chord->ends[0], chord->ends[1], from),
                            pf_vec_between(chord->ends[0], chord->ends[1], to));
        return;
    }
    double sweep = chord->angles[1] - chord->angles[0];
    double a = chord->angles[0] + from * sweep, b = chord->angles[0] + to * sweep;
    pf_strokes_add_arc(tracer->strokes, line, chord->centre, chord->radius, fmin(a, b), fmax(a, b));
}

static void add_chord(Tracer *tracer, const Chord *chord)
{
    PfVec way = pf_vec_sub(chord->ends[1], chord->ends[0]);
    if (fabs(way.x) + fabs(way.y) < PF_PAPER_TOLERANCE / 4)
        return;
    const GArray *hidden = pf_cover_find(tracer->cover, chord->ends[0], chord->ends[1]);
    double done = 0;
    for (guint i = 0; i < hidden->len; i++) {
        PfStretch stretch = g_array_index(hidden, PfStretch, i);
        add_stretch(tracer, chord, chord->seen, done, stretch.from);
        add_stretch(tracer, chord, chord->hidden, stretch.from, stretch.to);
        done = stretch.to;
    }
    add_stretch(tracer, chord, chord->seen, done, 1);
}

static Chord new_chord(const Tracer *tracer)
{
    return (Chord){.seen = tracer->picture ? PF_LINE_PICTURE : PF_LINE_VISIBLE,
                   .hidden = tracer->picture ? NO_LINE : PF_LINE_HIDDEN};
}

/* Two equal bores that cross are tangent at one point of a sharp edge, so two are tried. */
static gboolean is_smooth(const PfJoints *joints, const PfJoint *joint)
{
    for (int i = 2; i < 5; i += 2) {
        double t = pf_track_split(&joint->edge->track, i, 7);
        PfVec a = pf_use_normal(pf_joint_face(joints, joint, 0), joint->sides[0].use, t),
              b = pf_use_normal(pf_joint_face(joints, joint, 1), joint->sides[1].use, t);
        if (pf_distance(a, b) > SAME_WAY)
            return FALSE;
    }
    return TRUE;
}

static void add_track(Tracer *tracer, const PfTrack *track, Chord chord)
{
    if (track->kind == PF_TRACK_CIRCLE &&
        pf_vec_length(pf_vec_cross(pf_track_axis(track), tracer->eye)) < PF_CLEAR_ANGLE) {
        chord.centre = pf_frame_point(tracer->to_paper, track->origin);
        chord.radius = pf_track_speed(track) * pf_vec_length(tracer->to_paper->x);
    }
    pf_track_divide(track, tracer->subject->deflection, PF_SUBJECT_RADIANS,
                    g_array_set_size(tracer->parameters, 0));
    for (guint i = 0; i < tracer->parameters->len; i++) {
        PfVec point = pf_frame_point(
            tracer->to_paper, pf_track_point(track, g_array_index(tracer->parameters, double, i)));
        chord.ends[0] = chord.ends[1];
        chord.ends[1] = point;
        if (chord.radius) {
            chord.angles[0] = chord.angles[1];
            chord.angles[1] = pf_angle_near(
                atan2(point.y - chord.centre.y, point.x - chord.centre.x), chord.angles[0]);
        }
        if (i)
            add_chord(tracer, &chord);
    }
}

static void add_edges(Tracer *tracer)
{
    const PfJoints *joints = tracer->subject->joints;
    for (guint i = 0; i < joints->joints->len; i++) {
        const PfJoint *joint = pf_joint_at(joints, i);
        if (!is_smooth(joints, joint))
            add_track(tracer, &joint->edge->track, new_chord(tracer));
        else if (tracer->picture && joint->sides[0].face != joint->sides[1].face)
            add_track(tracer, &joint->edge->track,
                      (Chord){.seen = PF_LINE_TANGENT, .hidden = NO_LINE});
    }
}

typedef struct {
    PfVec point, normal;
    double facing; /* positive toward the eye */
} Corner;

/* Where the surface turns away between two corners. It is lifted from their chord to the surface,
 * exactly so on a cylinder or a sphere. */
static PfVec find_turn(const Corner *a, const Corner *b)
{
    double t = a->facing / (a->facing - b->facing);
    PfVec normal = pf_vec_between(a->normal, b->normal, t);
    double length = fmax(pf_vec_length(normal), SAME_WAY);
    double bend = pf_vec_dot(pf_vec_sub(b->point, a->point), pf_vec_sub(b->normal, a->normal));
    return pf_vec_along(pf_vec_between(a->point, b->point, t), normal,
                        bend * t * (1 - t) / (1 + length) / length);
}

/* A cone's silhouette runs to its tip, whichever normal the mesh has there. */
static void level_tip(Corner *corners)
{
    for (int i = 0; i < 3; i++) {
        const Corner *a = &corners[(i + 1) % 3], *b = &corners[(i + 2) % 3];
        double off = fabs(pf_vec_dot(pf_vec_sub(corners[i].point, a->point), a->normal)) +
                     fabs(pf_vec_dot(pf_vec_sub(corners[i].point, b->point), b->normal));
        double bend = pf_vec_dot(pf_vec_sub(b->point, a->point), pf_vec_sub(b->normal, a->normal));
        if (pf_distance(a->normal, b->normal) > SAME_WAY && off < TIP_RATIO * fabs(bend))
            corners[i].facing = 0;
    }
}

static void add_silhouette(Tracer *tracer, const guint32 *triangle)
{
    const PfMesh *mesh = tracer->subject->mesh;
    Corner corners[3];
    int n_facing = 0, n_ends = 0;
    for (int i = 0; i < 3; i++) {
        PfVec normal = pf_floats_at(mesh->normals, triangle[i]);
        double facing = pf_vec_dot(normal, tracer->eye);
        corners[i] = (Corner){pf_floats_at(mesh->positions, triangle[i]), normal,
                              fabs(facing) < SAME_WAY ? 0 : facing};
        n_facing += corners[i].facing > 0;
    }
    if (n_facing % 3 == 0)
        return;
    level_tip(corners);
    Chord chord = new_chord(tracer);
    for (int i = 0; i < 3; i++) {
        const Corner *a = &corners[i], *b = &corners[(i + 1) % 3];
        if ((a->facing > 0) != (b->facing > 0))
            chord.ends[n_ends++] = pf_frame_point(tracer->to_paper, find_turn(a, b));
    }
    add_chord(tracer, &chord);
}

void pf_lines_draw(const PfSubject *subject, const PfFrame *to_paper, gboolean picture,
                   PfPlotter *plotter)
{
    g_autoptr(PfCover) cover = pf_cover_new(subject, to_paper);
    g_autoptr(GArray) strokes = pf_strokes_new();
    g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(double));
    PfVec eye = pf_vec_unit(pf_vec(to_paper->x.z, to_paper->y.z, to_paper->z.z));
    Tracer tracer = {subject, to_paper, eye, picture, cover, strokes, parameters};
    add_edges(&tracer);
    for (gsize i = 0; i < subject->mesh->n_triangles; i++)
        add_silhouette(&tracer, subject->mesh->triangles + 3 * i);
    pf_strokes_draw(strokes, plotter);
}
