/* A shaded picture of a solid, drawn with no display or graphics driver. */
#pragma once

#include "engine/metrics/survey.h"

/* Returns a PNG file that shows all of @box, from the front, the right and above. An edge that is
 * not @found is red, and paler where it is hidden. @found may be NULL. */
GBytes *pf_picture_draw(const PfSurvey *survey, PfBox box, const gboolean *found);
