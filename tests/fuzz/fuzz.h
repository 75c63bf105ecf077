/* What a fuzz target defines, and what they share. */
#pragma once

#include "engine/build/part.h"

#include <stdint.h>

/* Takes one input, which may be refused but must do no harm. Returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Returns the path of a file in memory that holds @data until the next call. */
const char *fuzz_file(const uint8_t *data, size_t size);

/* The example plate, which is never freed. */
PfPlan *fuzz_plate(void);

/* With these, all that comes before a build is done, and the build is cancelled. */
const PfPartOptions *fuzz_without_building(void);

/* There must be a @result or an @error, and not both. */
void fuzz_check(gconstpointer result, const GError *error);
