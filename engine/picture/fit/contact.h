/* Which prisms hold together, and which do nothing. A picture alone cannot tell either. */
#pragma once

#include "engine/picture/fit/bulk.h"

/* How many groups the outer loops of the prisms that join make, where those of a group overlap or
 * share some face. */
int pf_bulk_count_groups(const PfBulk *bulk);

/* Whether the solid would be the same without one of its prisms. */
gboolean pf_bulk_has_idle_prism(const PfBulk *bulk);
