/* Compares a part's faces with a picture, where the edges have nothing to say. */
#pragma once

#include "engine/picture/fit/bulk.h"
#include "engine/picture/lens.h"
#include "engine/picture/see/evidence.h"

/* In pixels. */
typedef struct {
    double uncovered; /* the part is there in only one of the two */
    double misshaded; /* no light would give it that shade, when the other faces have theirs */
    int n_rays;
} PfShading;

PfShading pf_shading_compare(const PfBulk *bulk, const PfLens *lens, const PfEvidence *evidence);
