/* The operations' signatures, compiled into one automaton over words. */
#pragma once

#include "engine/plan/command.h"

/* One word that may stand in a command. */
typedef struct PfNode {
    const PfOperation *operation;
    PfSlot slot;
    char *label;     /* for PF_SLOT_LABEL */
    gboolean yields; /* to a parameter or a step with the label's name */
    gboolean last;   /* the command may end here */
    GPtrArray *next; /* the PfNodes that may follow */
} PfNode;

/* The nodes that begin a command, for every operation. They live as long as the program. */
const GPtrArray *pf_signature_starts(void);
