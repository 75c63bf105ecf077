/* The faces that the pictures may show: each contour, traced across the axes that suit it. */
#pragma once

#include "engine/picture/fit/fit.h"
#include "engine/picture/see/tracing.h"

enum {
    PF_ECHOES = 2
};

typedef struct {
    int view;
    const PfContour *contour;
    PfTracing tracing;
    double front; /* 1 if the camera is toward the axis's positive end, and otherwise -1 */
    /* Pixels along the axis to where the contour is seen again: away from the camera, and toward.
     */
    double echoes[2][PF_ECHOES + 1];
    int n_echoes[2];
} PfSeenFace;

typedef struct {
    GArray *faces; /* PfSeenFace, the largest of each picture first */
    GArray *contours[PF_MAX_PICTURES];
} PfSeenFaces;

void pf_seen_faces_find(PfSeenFaces *seen, PfEvidence *const *views, int n_views,
                        const PfLens *lenses);
void pf_seen_faces_clear(PfSeenFaces *seen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfSeenFaces, pf_seen_faces_clear)

/* Adds @face at @level to the last prism of @guess, @with_holes or not. Returns whether it fitted.
 */
gboolean pf_seen_face_draw(const PfSeenFaces *seen, const PfSeenFace *face, double level,
                           gboolean with_holes, PfGuess *guess);
