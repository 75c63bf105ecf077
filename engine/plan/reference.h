/* Names of faces and edges, such as "plate.top" and "plate.top_edges.front". */
#pragma once

#include "engine/plan/plan.h"

#define PF_MAX_FILTERS 4

/* The first six are ordered so that value / 2 is the axis and value % 2 is its positive end. */
typedef enum {
    PF_PICK_LEFT,
    PF_PICK_RIGHT,
    PF_PICK_FRONT,
    PF_PICK_BACK,
    PF_PICK_BOTTOM,
    PF_PICK_TOP,
    PF_PICK_START,
    PF_PICK_END,
    PF_PICK_SIDE,
    PF_PICK_ALL,
    PF_PICK_X,
    PF_PICK_Y,
    PF_PICK_Z,
    PF_PICK_OUTER,
    PF_PICK_INNER,
    PF_PICK_CONVEX,
    PF_PICK_CONCAVE,
    PF_N_PICKS,
} PfPick;

typedef enum {
    PF_REFERENCE_STEP,
    PF_REFERENCE_FACE,
    PF_REFERENCE_EDGES,
} PfReferenceKind;

#define PF_WHOLE_PART (-1)

typedef struct {
    int step;                         /* an index, or PF_WHOLE_PART */
    PfPick picks[1 + PF_MAX_FILTERS]; /* the selector, then its filters */
    int n_picks;
    const PfStep *source; /* the step itself, or NULL */
} PfReference;

/* Reads @word as a step after the plan's last would. */
gboolean pf_reference_read_after(const PfPlan *plan, PfReferenceKind kind, const char *word,
                                 PfReference *reference);

/* Returns what follows the step's name and its dot, such as "top_edges.front". */
char *pf_reference_spell(const PfReference *reference, PfReferenceKind kind);

/* Whether @pick can stand in place number @place of a name's picks. */
gboolean pf_pick_fits(PfPick pick, PfReferenceKind kind, int place);

/* Reads @word as a name of something that a finished step of @plan made. With @partial, succeeds
 * when @word only begins such a name, and @reference means nothing. */
gboolean pf_reference_read(const PfPlan *plan, PfReferenceKind kind, const char *word,
                           gboolean partial, PfReference *reference);
