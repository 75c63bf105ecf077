/* Cuts edges and sections at the points where sections end, so that two solids share a piece
 * wherever they run together. */
#pragma once

#include "engine/brep/topology.h"

typedef struct PfCutter PfCutter;

/* Cuts at the ends of @sections, an array of PfTrack. What it makes belongs to @arena. */
PfCutter *pf_cutter_new(PfArena *arena, const GArray *sections);
void pf_cutter_free(PfCutter *cutter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCutter, pf_cutter_free)

/* These append a PfUse for each piece to @uses. An edge that no cut touches is its own piece, and
 * gives FALSE. */
gboolean pf_cutter_cut_use(PfCutter *cutter, const PfUse *use, GArray *uses);
void pf_cutter_cut_section(PfCutter *cutter, const PfTrack *section, GArray *uses);

/* Whether any cut lies in @box. */
gboolean pf_cutter_reaches(const PfCutter *cutter, const PfBox *box);
/* Whether a cut came too close to something to tell if it was on it. */
gboolean pf_cutter_is_unsure(const PfCutter *cutter);
/* The set of the new PfEdges. */
GHashTable *pf_cutter_pieces(const PfCutter *cutter);
