/* Reads the values and the curves of DeepCAD's JSON, whose lengths are in metres. */
#pragma once

#include "engine/import/segment.h"
#include "engine/nn/json.h"

/* Each reads the member @key of @object, and its error names that. */
gboolean pf_deepcad_number(const cJSON *object, const char *key, double factor, double *value,
                           GError **error);
gboolean pf_deepcad_vector(const cJSON *object, const char *key, double factor, PfVec *vector,
                           GError **error);
/* Returns the index of the member's text in the NULL-terminated @known, or -1. */
int pf_deepcad_choice(const cJSON *object, const char *key, const char *const *known,
                      GError **error);

#define PF_MM_PER_METRE 1000.0

/* Appends the curves of all the loops of @profile to @segments, as the next profile. */
gboolean pf_deepcad_profile(const cJSON *profile, GArray *segments, GError **error);
