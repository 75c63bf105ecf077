/* Puts a solid's faces on other surfaces, keeping its corners sharp and its edges the same. */
#pragma once

#include "engine/brep/topology.h"

typedef struct {
    PfSurface surface;
    GArray *origins;
    gboolean vanishes; /* it is a round that has shrunk to a sharp edge or corner */
} PfRefit;

/* @refits has an item for each face. NULL if the faces no longer bound a solid in the same way. */
PfShape *pf_resurface(const PfShape *solid, const PfRefit *refits);
