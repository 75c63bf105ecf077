/* The borders of the patches that a picture's edges enclose. Each may be a face of the part. */
#pragma once

#include "engine/picture/see/evidence.h"

typedef struct {
    GArray *points; /* PfVec, in the picture, about a pixel apart */
    int region;     /* the same for a patch's outer border and its holes */
    double area;    /* enclosed, in pixels; below 0 for a hole */
} PfContour;

/* Returns up to @most PfContours, the largest first. */
GArray *pf_contours_find(const PfEvidence *evidence, guint most);

/* Finds up to @most distances, in pixels along the unit vector @way, at which edges repeat the
 * contour, as an extrusion's far end does. The clearest is first. Returns how many. */
int pf_contour_echoes(const PfContour *contour, const PfGrey *lines, PfVec way, double *distances,
                      int most);
