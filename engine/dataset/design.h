/* Random sketch-and-extrude designs, like those that people draw in DeepCAD. */
#pragma once

#include "engine/import/deepcad.h"

/* It has one to four extrusions, and need not make one solid. */
PfDesign *pf_design_draw(GRand *rand);
