/* The plan's parameters as a table, a column at a time. */
#pragma once

#include "engine/drawing/blocks.h"

typedef struct {
    const PfDrawingOrder *order;
    guint step, parameter; /* the next to be listed; both begin at 0 */
} PfListing;

/* Lists as many as fit in @column, and says what becomes of the rest. Returns the room taken. */
PfBox pf_listing_draw(PfListing *listing, PfBox column, PfPlotter *plotter);
gboolean pf_listing_is_done(PfListing *listing);
