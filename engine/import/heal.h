/* Restores the contacts between a design's outlines that rounding has broken. */
#pragma once

#include "engine/import/write.h"

/* Where a corner of one loop lies on a curve of another, to within the file's rounding, moves it
 * onto that exactly. Otherwise two steps that share a round or slanted face would be left with a
 * hairline gap between them. @steps holds PfImportSteps. */
void pf_import_heal(GArray *steps);
