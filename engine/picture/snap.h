/* Rounds fitted sizes to the values that a designer would have chosen. */
#pragma once

#include "engine/picture/prisms.h"

/* @prisms are in mm, and @box bounds their solid. Moves each size by up to twice @error to a round
 * value or to another's, measured from the nearest side. The solid's longest side becomes exactly
 * @longest, and its middle the origin. */
void pf_prisms_snap(PfPrisms *prisms, PfBox box, double longest, double error);
