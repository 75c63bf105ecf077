/* Reads DeepCAD's JSON: sketches, and extrusions of their profiles. */
#pragma once

#include "engine/build/stage.h"
#include "engine/import/segment.h"
#include "engine/nn/json.h"

typedef struct {
    int axis;        /* across the base plane */
    int first_axis;  /* of the tilts */
    double tilts[3]; /* degrees, about that axis and then about each of the next two */
    guint system; /* planes that are square to each other share this and their tilts; 0 for none */
} PfSketchPlane;

/* A feature's profiles from one sketch. Lengths are in mm. */
typedef struct {
    char *name, *sketch_name; /* without the second, its step is named for what it does */
    PfFrame frame;            /* of the sketch; its z may be against the cross product of x and y */
    GArray *segments;         /* PfSegment, profile after profile; empty if there is no profile */
    double from, to;          /* along z; one is 0, or they are on either side of it */
    gboolean folded;          /* it has two sides, and both go the same way */
    gboolean new_body;        /* the design asked for one */
    PfMode mode;              /* never PF_MODE_NEW, since a new body is joined to the others */
    PfSketchPlane plane;      /* once plane.c has found it */
} PfExtrusion;

typedef struct {
    GArray *extrusions; /* PfExtrusion */
    PfBox box;          /* as the design's own program measured it, or empty */
} PfDesign;

/* A box in space that holds it, if it has a profile. */
PfBox pf_extrusion_bounds(const PfExtrusion *extrusion);

/* It owns the names and segments of the extrusions that are added. */
PfDesign *pf_design_new(void);
/* Errors name the feature. */
PfDesign *pf_design_read(const cJSON *json, GError **error);
void pf_design_free(PfDesign *design);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDesign, pf_design_free)
