/* Finds the faces and edges that a plan names. */
#pragma once

#include "engine/build/run.h"

/* Where a named face is: square to the axes, and then turned. */
typedef struct {
    PfVec outward; /* away from the material */
    PfBox box;     /* flat across @outward */
    PfFrame turn;
    gboolean turned; /* by its step, even if by no angle */
} PfSite;

/* The feature of the step that @reference names, or NULL for the whole part. */
const PfFeature *pf_select_feature(const PfRun *run, const PfReference *reference);
/* Whether @pick turns with the feature's tools. */
gboolean pf_select_turns(const PfFeature *feature, PfPick pick);

/* Returns a PfSite for each piece of the step that @face names. */
GArray *pf_select_sites(const PfRun *run, const PfArgument *face, GError **error);

/* These add the kernel's indices in the part so far to @indices, and fail if there are none. */
gboolean pf_select_faces(const PfRun *run, const PfArgument *face, GArray *indices, GError **error);
gboolean pf_select_edges(const PfRun *run, const PfArgument *name, GArray *indices, GError **error);

/* Adds @index unless it is there already. */
void pf_indices_add(GArray *indices, int index);

/* Before any turn: the way that a step went, or up for the whole part. */
PfVec pf_select_axis(const PfRun *run, const PfReference *reference);
/* The way that @pick points: one of the six sides, or the start or end of the step. */
PfVec pf_select_direction(const PfRun *run, const PfReference *reference, PfPick pick);
