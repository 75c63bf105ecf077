/* Casts a grid of parallel rays through a mesh. */
#pragma once

#include "engine/metrics/survey.h"

typedef struct {
    PfFrame view; /* takes a point to its column, row and depth; it may stretch, but not reflect */
    int width, height;
} PfRaster;

typedef struct {
    guint ray;    /* row * width + column */
    guint corner; /* the triangle's first */
    double depth;
    gboolean entering;
} PfRasterHit;

typedef void PfRasterFunc(const PfRasterHit *hit, gpointer user_data);

/* Calls @each for every crossing, in no order. Rays pass through the middles of the cells. */
void pf_raster_cast(const PfRaster *raster, const PfSurvey *survey, PfRasterFunc *each,
                    gpointer user_data);

/* Returns a raster that looks through @view, scaled evenly and moved so that @box just fits with
 * @margin cells round it. */
PfRaster pf_raster_fit(PfFrame view, PfBox box, int width, int height, double margin);
