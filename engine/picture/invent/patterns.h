/* Loops inside an outline: a profile's holes, or the footprints of bosses and pockets. */
#pragma once

#include "engine/picture/invent/loops.h"

/* Draws on the face that has @loops, the outer one first. They may not fit there. */
void pf_invent_pattern(PfDoodler *pen, const GArray *loops);

/* Adds holes to the one profile that @pen has drawn. Returns FALSE if none fitted. */
gboolean pf_invent_holes(PfDoodler *pen);
