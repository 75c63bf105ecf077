/* Tells when an edit has moved a name from one face or edge to another.
 *
 * A name such as part.top chooses among rivals, and an edit can change the winner. So a build lists
 * the candidates of each such choice, and the lists from before and after the edit are compared. */
#pragma once

#include "engine/kernel/vector.h"
#include "engine/plan/plan.h"

typedef enum {
    PF_CANDIDATE_FLAT_FACE,
    PF_CANDIDATE_ROUND_SIDE,
    PF_CANDIDATE_POINT,
    PF_CANDIDATE_LINE,
    PF_CANDIDATE_CURVE,
    PF_CANDIDATE_PIECES, /* how many a step made is its box's min.x, and its copies are min.y */
} PfCandidateKind;

/* Plain data, so that it can be sent between processes. One name's are listed together. */
typedef struct {
    guint step, command, argument; /* where the name is written */
    PfCandidateKind kind;
    gboolean chosen;
    PfBox box; /* as fractions of the bounds of what the name chooses from */
} PfCandidate;

/* Adds a sentence to @doubts for each name in @plan that has moved. @before and @after hold the
 * PfCandidates of two plans that differ only in their values. */
void pf_rivals_compare(const PfPlan *plan, GBytes *before, GBytes *after, GStrvBuilder *doubts);

/* Whether @doubt is such a sentence. */
gboolean pf_rivals_gave(const char *doubt);
