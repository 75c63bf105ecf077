/* Random loops for a design's sketches. */
#pragma once

#include "engine/import/segment.h"

typedef struct {
    GRand *rand;
    double grid;      /* mm that the designer's sizes are multiples of */
    double freehand;  /* the share of them that are not */
    GArray *segments; /* PfSegment, being drawn */
    guint profile;
} PfDoodler;

#define PF_DOODLE_CORNERS 48

typedef struct {
    PfVec at;
    double radius; /* that it is rounded to, if there is room */
    double sweep;  /* of the edge that leaves it, in radians */
} PfDoodleCorner;

void pf_doodle_circle(PfDoodler *doodler, PfVec centre, double diameter);
/* Draws a loop of at most PF_DOODLE_CORNERS. */
void pf_doodle_outline(PfDoodler *doodler, const PfDoodleCorner *corners, int n);

/* A value between the two, as this designer would choose it. */
double pf_doodle_value(const PfDoodler *doodler, double low, double high);
/* Draws one profile that fills @box in x and y, perhaps with inner loops. */
void pf_doodle_profile(PfDoodler *doodler, PfBox box);
/* Draws a few small profiles inside @box. */
void pf_doodle_pattern(PfDoodler *doodler, PfBox box, gboolean as_profiles);
