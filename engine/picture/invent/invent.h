/* Random parts like the sketch-and-extrude designs that people make, to train on. */
#pragma once

#include "engine/picture/prisms.h"

/* The part is normalised and fits the decoder's rows. The same state of @rand gives the same part.
 *
 * A shape is built in one way where that is simple to arrange. What one extrusion can make is one
 * prism. A box goes along the side that is unlike its other two, or else its shortest. A prism
 * comes after the one that it stands on, and wider ones come first. */
void pf_prisms_invent(GRand *rand, PfPrisms *prisms);
