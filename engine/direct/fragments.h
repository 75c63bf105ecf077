/* The stages of a Boolean: two solids' faces are split where they meet, each fragment is found to
 * be in or out of the other solid, and those that are kept are merged. Any stage may give up. */
#pragma once

#include "engine/brep/topology.h"

typedef enum {
    PF_PLACE_UNKNOWN,
    PF_PLACE_OUTSIDE,
    PF_PLACE_INSIDE,
    PF_PLACE_ALONG,   /* on a face of the other solid that looks the same way */
    PF_PLACE_AGAINST, /* on one that looks the other way */
} PfPlace;

typedef struct {
    PfFace *face;
    int side;       /* which solid it is from */
    gboolean split; /* or else it is a face of that solid, untouched */
    PfPlace place;
    const PfFace *partner; /* the face that it lies on */
} PfFragment;

typedef struct {
    PfArena *arena;
    const PfShape *solids[2];
    GArray *fragments;  /* PfFragment */
    GHashTable *pieces; /* the set of new PfEdges */
} PfOverlay;

/* Fills in the fragments and the pieces. */
gboolean pf_overlay_split(PfOverlay *overlay);
/* Gives each fragment its place. */
gboolean pf_overlay_classify(PfOverlay *overlay);
/* Merges the split fragments that were kept, in @faces, and adds the results to @solid. */
gboolean pf_overlay_merge(PfOverlay *overlay, const GPtrArray *faces, PfShape *solid);
/* Replaces edges in a row on one line or circle by one edge, in the loops of @faces that have
 * pieces. */
void pf_overlay_fuse(PfOverlay *overlay, GPtrArray *faces);

static inline gboolean pf_overlay_has_piece(const PfOverlay *overlay, const PfLoop *loop)
{
    if (!pf_boxes_touch(&loop->box, &overlay->solids[1]->box))
        return FALSE;
    for (guint i = 0; i < loop->n_uses; i++)
        if (g_hash_table_contains(overlay->pieces, loop->uses[i].edge))
            return TRUE;
    return FALSE;
}

/* Whether @point is in @solid, whose faces @tree holds, or PF_PLACE_UNKNOWN. */
PfPlace pf_solid_place(const PfShape *solid, const PfTree *tree, PfVec point);
