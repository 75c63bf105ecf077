/* A description of a sketch-and-extrude part, from which it can be rebuilt in place. */
#pragma once

#include "engine/build/part.h"
#include "engine/dataset/retell.h"

/* Uses the fewest digits with which the description's own steps rebuild every vertex, edge and face
 * of @part, as the metrics match them. If none do, it uses few, and sets @faithful to FALSE. With
 * no
 * @faithful, nothing is rebuilt. */
PfTelling *pf_describe(const PfPart *part, gboolean *faithful, GError **error);
