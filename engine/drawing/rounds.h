/* The holes and the outside diameters of the solid, in a machinist's words. */
#pragma once

#include "engine/drawing/subject.h"

typedef struct {
    char *text;    /* such as "Ø5.5 THRU", with a line more for each counterbore or countersink */
    PfVec ends[2]; /* of its axis */
    PfVec axis;    /* a unit vector */
    double radius; /* of the widest circle on the near side */
    gboolean outside;
    gboolean located; /* by its callout, so that it needs no ordinates */
} PfRound;

/* Returns PfRounds, and owns their text. A size that is not certain is left out of it. */
GArray *pf_rounds_find(const PfSubject *subject);
