/* What is known once a step has run. Stages never change, so that builds can share them. */
#pragma once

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

/* What a step added or took away. Faces are named on this, so later steps cannot move them. */
typedef struct {
    GPtrArray *tools; /* PfShape */
    PfMode mode;
    PfVec direction;     /* before a tool's turn */
    GArray *turns;       /* PfFrame: how each tool is turned. Empty if none is */
    gboolean tilted;     /* top, left and the other sides turn with the tools */
    gboolean leans;      /* it meets the face that it was sketched on at an angle */
    gboolean open_ended; /* it went through, so it has no floor */
} PfFeature;

typedef struct {
    char *key; /* the step's commands with their values */
    PfShape *solid;
    double volume;
    PfFeature feature;
    GArray *copies;  /* guint: how many there are of each shape that the step placed */
    GArray *centres; /* PfCentre, for this step and those before it */
    gboolean moved;  /* the step took the whole part through @motion */
    PfFrame motion;
    GPtrArray *doubts; /* char *: what the user should know about this step */
} PfStage;

/* @previous is NULL for the first step. */
PfStage *pf_stage_new(const char *key, const PfStage *previous);
PfStage *pf_stage_ref(PfStage *stage);
void pf_stage_unref(PfStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfStage, pf_stage_unref)

/* How tool number @tool is turned. */
PfFrame pf_feature_turn(const PfFeature *feature, guint tool);
/* Takes a tool, or the NULL of a call that failed, and returns whether it was a shape. */
gboolean pf_feature_add(PfFeature *feature, PfShape *tool, const PfFrame *turn);

/* Returns the tools of stage @step, moved to where the last of @stages has the part. */
GPtrArray *pf_stages_tools(const GPtrArray *stages, int step, GError **error);
