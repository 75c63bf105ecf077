/* Where lines and circles meet, and where surfaces meet in lines and circles. The ends of tracks
 * do not count. Each sets *@unsure when things nearly touch or are nearly parallel. */
#pragma once

#include "engine/brep/geometry.h"

#define PF_MEET_SAME (-1)    /* they are one curve, or one surface */
#define PF_MEET_UNKNOWN (-2) /* in something else than lines and circles, or not at all */

/* Returns the number of @points, or PF_MEET_SAME. */
int pf_tracks_meet(const PfTrack *a, const PfTrack *b, PfVec points[2], gboolean *unsure);

/* Returns the number of @tracks, or one of the two above. Lines have their origins close to @near.
 */
int pf_surfaces_meet(const PfSurface *a, const PfSurface *b, PfVec near, PfTrack tracks[2],
                     gboolean *unsure);

/* Finds the point where the tracks meet that is closest to @near. */
gboolean pf_tracks_meet_near(const PfTrack *a, const PfTrack *b, PfVec near, PfVec *point);

#define PF_MAX_SURFACES 8
/* Moves @point by the shortest way onto all of @surfaces. Fails if they have no point near it. */
gboolean pf_surfaces_settle(const PfSurface *const *surfaces, int n_surfaces, PfVec *point);
