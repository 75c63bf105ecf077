/* The changes to a guess that fitting alone cannot make: more or fewer prisms, loops and corners.
 */
#pragma once

#include "engine/picture/fit/faces.h"

typedef enum {
    PF_CHANGE_DROP_PRISM,
    PF_CHANGE_DROP_LOOP,
    PF_CHANGE_DROP_CORNER,
    PF_CHANGE_SPLIT,       /* a line or an arc in two */
    PF_CHANGE_BEND,        /* a line into an arc, or back */
    PF_CHANGE_FREE_LOOP,   /* of its ties to other loops */
    PF_CHANGE_FREE_CORNER, /* of all its ties */
    PF_CHANGE_FREE_LEVEL,
    PF_CHANGE_SET_LEVEL,
    PF_CHANGE_SLIDE, /* a prism along the line of sight; its holes are the cuts that follow it */
    PF_CHANGE_TIE,
    PF_CHANGE_FREE_VIEW,
    PF_CHANGE_ADD_LOOP, /* a seen face, to a prism */
    PF_CHANGE_REDRAW,   /* a prism's loops, as a seen face with its holes */
    PF_CHANGE_JOIN,     /* a prism from a seen face */
    PF_CHANGE_CUT,
} PfChangeKind;

/* A place along an axis. It follows a slot, which fitting may move before the change is made. */
typedef struct {
    int slot;
    double offset;
} PfLevel;

typedef struct {
    PfChangeKind kind;
    int index; /* of the prism, stroke, slot or view */
    const PfSeenFace *face;
    PfLevel level, other; /* the face's, and the far end's */
    gboolean with_holes;
    PfVec shift;
    double promise; /* lower for those to try first */
} PfChange;

/* Returns whether the change could be made. It may have been listed for an earlier guess. */
gboolean pf_change_apply(const PfChange *change, const PfSeenFaces *seen, PfGuess *guess);

/* Returns the PfChanges that may bring @guess nearer to the pictures, the most promising first. */
GArray *pf_changes_list(PfFitter *fitter, const PfSeenFaces *seen, const PfGuess *guess);
