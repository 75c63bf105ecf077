/* An independent check of a Boolean: OpenCASCADE can return a valid solid that is the wrong one. */
#pragma once

#include "engine/kernel/kernel.h"

/* Whether some point is in @result that should not be, or the other way round. */
gboolean pf_boolean_is_refuted(PfBoolean kind, const PfShape *solid, const GPtrArray *tools,
                               const PfShape *result);
