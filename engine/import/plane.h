/* An imported sketch's plane, as a plan says it: a base plane, moved and perhaps tilted. */
#pragma once

#include "engine/import/deepcad.h"

/* Finds the plane of each of the PfExtrusions, and restates its frame, curves and distances in
 * that. */
void pf_planes_adopt(GArray *extrusions);
