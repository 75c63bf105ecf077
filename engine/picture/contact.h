/* Which prisms hold together. One picture cannot tell a boss from a block that floats before it. */
#pragma once

#include "engine/picture/bulk.h"

/* How many groups the outer loops of the prisms that join make, where those of a group overlap or
 * share some face. */
int pf_bulk_count_groups(const PfBulk *bulk);
