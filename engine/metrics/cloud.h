/* A k-d tree of points, for finding neighbours in about logarithmic time. */
#pragma once

#include "engine/kernel/vector.h"

typedef struct PfCloud PfCloud;

/* Copies the PfVecs of @points. Queries answer with indices into it. */
PfCloud *pf_cloud_new(const GArray *points);
void pf_cloud_free(PfCloud *cloud);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCloud, pf_cloud_free)

/* Makes @found the guint indices of the points in @box, or within @margin of it on every axis. */
void pf_cloud_find(const PfCloud *cloud, PfBox box, double margin, GArray *found);

/* The distance from @point to the nearest one, or @limit if that is less. */
double pf_cloud_distance(const PfCloud *cloud, PfVec point, double limit);

/* Returns, for each of @points, the index of the first one that it is within @reach of. */
guint *pf_points_weld(const GArray *points, double reach);
