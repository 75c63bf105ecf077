/* One closed shape in a sketch's own x and y, before it is placed. */
#pragma once

#include "engine/kernel/kernel.h"
#include "engine/plan/command.h"

struct PfOutline {
    GArray *curves; /* PfCurve, head to tail, about the shape's centre */
    GArray *hole;   /* the inner loop of a walled shape, or empty */
    PfVec position; /* of the centre, unless clauses place it */
    PfVec start, pen;
    gboolean radial; /* its centre is not the middle of its bounds, but people mean it */
    double fan_radius, fan_angle; /* of a sector, and otherwise 0 */
    PfBox edges;                  /* what sizes such as "full" are measured on; may be empty */
    char *doubt;                  /* what the user should know about its sizes, or NULL */
};

/* What there is to place a shape by, in the sketch's own x and y. */
typedef struct PfGuide {
    PfBox edges; /* those that "from" and "flush" mean; may be empty */
    /* The way that a named face points, and how far that way it is. */
    gboolean (*find_face)(const struct PfGuide *guide, const PfArgument *face, PfVec *outward,
                          double *level, GError **error);
    /* Takes a snap, such as "centre boss.edges", and returns one or more PfVecs. */
    GArray *(*find_points)(const struct PfGuide *guide, PfArguments *arguments, GError **error);
    /* Whether @edges are the bounds of a circle. */
    gboolean (*is_round)(const struct PfGuide *guide);
    const PfRun *run;
    const struct PfSheet *sheet;
} PfGuide;

PfOutline *pf_outline_new(void);
void pf_outline_free(PfOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfOutline, pf_outline_free)

/* Drawing. A line of no length is skipped. */
void pf_outline_start(PfOutline *outline, PfVec point);
void pf_outline_line(PfOutline *outline, PfVec to);
void pf_outline_arc(PfOutline *outline, PfVec through, PfVec to);
/* An arc from the pen, which is at angle @from of the circle. */
void pf_outline_turn(PfOutline *outline, PfVec centre, double radius, double from, double to);
void pf_outline_close(PfOutline *outline);
void pf_outline_polygon(PfOutline *outline, const PfVec *points, gsize n_points);
void pf_outline_ellipse(PfOutline *outline, double width, double height);

void pf_outline_transform(PfOutline *outline, const PfFrame *frame);
/* Makes the middle of the bounds the shape's centre, and returns where that was. */
PfVec pf_outline_centre(PfOutline *outline);
PfBox pf_outline_bounds(const PfOutline *outline, const PfFrame *placement);
PfVec pf_arc_centre(const PfCurve *arc);

/* Takes and applies the clauses that change a shape: rounded, chamfered, wall and the turns. */
gboolean pf_outline_modify(PfOutline *outline, PfArguments *arguments, GError **error);

/* Takes the placing clauses, and returns a PfFrame for each copy. */
GArray *pf_outline_place(const PfOutline *outline, const PfGuide *guide, PfArguments *arguments,
                         GError **error);
