/* A part while it is being invented, and the rules that each new extrusion must keep. */
#pragma once

#include "engine/picture/invent/loops.h"
#include "engine/picture/prisms.h"

typedef struct {
    int axis;
    double from, to;
    gboolean cuts;
    GArray *loops; /* PfSegment; the first loop is an outer one */
} PfLayer;

typedef struct {
    PfDoodler pen;
    PfLayer layers[PF_MAX_PRISMS];
    int n_layers;
} PfDraft;

/* Adds a layer of what the pen has drawn, and clears the pen. */
void pf_draft_add(PfDraft *draft, int axis, double from, double to, gboolean cuts);
/* Keeps the first @n_layers, and clears the pen. */
void pf_draft_keep(PfDraft *draft, int n_layers);

PfBox pf_layer_bounds(const PfLayer *layer);
PfBox pf_draft_bounds(const PfDraft *draft);
gboolean pf_draft_contains(const PfDraft *draft, PfVec point);
/* The share of the pen's profile, by its rim, that is in the part at @level along @axis. */
double pf_draft_cover(const PfDraft *draft, int axis, double level);

/* Whether the last layer changes the part, could not be drawn in an earlier one's sketch, and if it
 * cuts, stays within the bounds and leaves them as they were. */
gboolean pf_draft_is_sound(const PfDraft *draft);

/* Adds a boss or a cut. Returns FALSE, and changes nothing, if the one that it tried was unsound.
 */
gboolean pf_draft_add_feature(PfDraft *draft, gboolean cuts);
