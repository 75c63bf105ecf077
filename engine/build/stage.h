/* What is known once a step has run. Stages never change, so that builds can share them. */
#pragma once

#include "engine/build/deeds.h"
#include "engine/build/rivals.h"
#include "engine/build/tilt.h"

typedef enum {
    PF_MODE_JOIN = PF_BOOLEAN_JOIN,
    PF_MODE_CUT = PF_BOOLEAN_CUT,
    PF_MODE_INTERSECT = PF_BOOLEAN_INTERSECT,
    PF_MODE_NEW,
} PfMode;

/* A shape whose centre, as people mean it, is not the middle of its bounds: a triangle, say. */
typedef struct {
    PfVec middle, centre;
    PfVec normal; /* of its sketch */
} PfCentre;

/* Where a named face is: square to the axes, and then turned. */
typedef struct {
    PfVec outward; /* away from the material */
    PfBox box;     /* flat across @outward */
    PfFrame turn;
    gboolean turned; /* by its step, even if by no angle */
    gboolean hollow; /* @outward is into what the step made */
    double girth;    /* of what the step made, along @outward, if that side has no flat face */
} PfSite;

/* Returns @site taken through @motion, which may scale. */
PfSite pf_site_move(PfSite site, const PfFrame *motion);

/* What a step added or took away. Faces are named on this, so later steps cannot move them. */
typedef struct {
    GPtrArray *tools; /* PfShape */
    PfMode mode;
    PfVec direction;     /* before a tool's turn */
    GArray *turns;       /* PfFrame: how each tool is turned. Empty if none is */
    gboolean tilted;     /* top, left and the other sides turn with the tools */
    gboolean leans;      /* it meets the face that it was sketched on at an angle */
    gboolean open_ended; /* it went through, so it has no floor */
    GArray *ends;        /* PfSite: the start and the end of each sweep. Empty for other steps */
} PfFeature;

typedef struct {
    char *key; /* the step's commands with their values */
    PfShape *solid;
    double volume;
    gboolean combined; /* the solid is the one before, with tools joined, cut or intersected */
    PfFeature feature;
    GArray *copies;  /* guint: how many there are of each shape that the step placed */
    GArray *centres; /* PfCentre, for this step and those before it */
    gboolean moved;  /* the step took the whole part through @motion */
    PfFrame motion;
    GArray *picked;  /* PfEdgeInfo: the edges that it rounded or chamfered, as they were */
    GArray *repeats; /* PfFrame: where it did steps again, unless its tools say all that it did */
    GArray *deeds;   /* PfDeed */
    GArray *candidates; /* PfCandidate: what its names chose among */
    GPtrArray *doubts;  /* char *: what the user should know about this step */
} PfStage;

/* @previous is NULL for the first step. */
PfStage *pf_stage_new(const char *key, const PfStage *previous);
PfStage *pf_stage_ref(PfStage *stage);
void pf_stage_unref(PfStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfStage, pf_stage_unref)

/* The centre that people mean by @middle, the middle of some bounds, seen along @normal. */
PfVec pf_stage_true_centre(const PfStage *stage, PfVec middle, PfVec normal);

/* How tool number @tool is turned. */
PfFrame pf_feature_turn(const PfFeature *feature, guint tool);
/* Takes a tool, or the NULL of a call that failed, and returns whether it was a shape. */
gboolean pf_feature_add(PfFeature *feature, PfShape *tool, const PfFrame *turn);

/* How the stages after @step have moved and scaled the part. */
PfFrame pf_stages_motion(const GPtrArray *stages, int step);
/* Returns the tools of stage @step, moved to where the last of @stages has the part. */
GPtrArray *pf_stages_tools(const GPtrArray *stages, int step, GError **error);

/* Returns the PfCandidates of every stage. */
GBytes *pf_stages_candidates(const GPtrArray *stages);
