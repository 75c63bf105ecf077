/* The solid's cylinders and cones, gathered by axis. */
#pragma once

#include "engine/drawing/probe.h"

/* A wall that goes most of the way round its axis. Pairs are for its low end and its high end. */
typedef struct {
    double radii[2], levels[2];
    gboolean outside;  /* of a shaft or a boss, and not of a hole */
    gboolean mouth[2]; /* it opens there onto a face square to the axis */
    gboolean floor[2]; /* such a face closes or narrows it there */
    gboolean one_wall; /* it is one piece, and each of its edges leads out into the open */
} PfBore;

static inline gboolean pf_bore_is_cone(const PfBore *bore)
{
    return bore->radii[0] != bore->radii[1];
}

/* The z of @axis points toward the viewer, if it points along a view. */
typedef void PfBoresFunc(const PfFrame *axis, const PfBore *bores, guint n_bores, gpointer data);

/* Calls @take for each axis. Cylinders of one size with nothing between them are one bore, and a
 * hollow one that has anything in it, as a D or an annular groove has, is left out. */
void pf_bores_find(const PfSubject *subject, PfProbe *probe, PfBoresFunc *take, gpointer data);
