/* The builds that the worker made last, which spare it from making them again. */
#pragma once

#include "engine/build/build.h"

/* Returns the build of @text and makes it the newest, or returns NULL. It is lent. */
PfBuild *pf_recent_find(GQueue *recent, const char *text);

/* Returns the build that is likely to share most leading steps with @text, or NULL. It is lent. */
PfBuild *pf_recent_nearest(GQueue *recent, const char *text);

/* Takes @build, and forgets the oldest if there are too many. */
void pf_recent_add(GQueue *recent, PfBuild *build);
