/* What a step did to the solid, in the few terms that every feature-based CAD program has. */
#pragma once

#include "engine/kernel/kernel.h"

typedef enum {
    PF_DEED_JOIN = PF_BOOLEAN_JOIN,
    PF_DEED_CUT = PF_BOOLEAN_CUT,
    PF_DEED_INTERSECT = PF_BOOLEAN_INTERSECT,
    PF_DEED_FILLET,
    PF_DEED_CHAMFER,
    PF_DEED_SHELL,
} PfDeedKind;

typedef struct {
    PfDeedKind kind;
    GArray *tools;  /* PfMaking, of a Boolean */
    GArray *places; /* PfBox: a point on each blended edge, or the bounds of each opened face */
    double size;    /* a shell's is negative inward */
} PfDeed;

GArray *pf_deeds_new(void);
/* Returns the new deed, which is lent until the next one. */
PfDeed *pf_deeds_add(GArray *deeds, PfDeedKind kind, double size);
void pf_deeds_add_boolean(GArray *deeds, PfBoolean kind, const GPtrArray *tools);
void pf_deed_add_edge(PfDeed *deed, PfEdgeInfo edge);
