/* One build as the features of a history-based modeller, with plain numbers in them. */
#pragma once

#include "engine/build/build.h"

#include <cJSON.h>

typedef struct {
    cJSON *node; /* the number, in @parent */
    cJSON *parent;
    PfType type;
} PfSlotted;

typedef struct {
    cJSON *features;
    GArray *numbers; /* PfSlotted: those that may depend on parameters */
    GString
        *outline; /* all the rest. Traces with the same outline have the same numbers in order */
} PfTrace;

/* Fails, and names them, if some steps have no such features. */
PfTrace *pf_trace_new(const PfBuild *build, GError **error);
void pf_trace_free(PfTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTrace, pf_trace_free)

/* For the files that write a trace. @key is NULL where @parent is an array. */
void pf_trace_number(PfTrace *trace, cJSON *parent, const char *key, double value, PfType type);
void pf_trace_point(PfTrace *trace, cJSON *parent, const char *key, PfVec point, int dimensions);
/* These two go into the outline. */
void pf_trace_direction(PfTrace *trace, cJSON *parent, const char *key, PfVec direction);
cJSON *pf_trace_object(PfTrace *trace, cJSON *array, const char *kind);
