/* What a picture shows of its part: the silhouette, and the edges as short marks. */
#pragma once

#include "engine/kernel/vector.h"
#include "engine/picture/see/cutout.h"

#define PF_MARK_SPACING 3 /* pixels */
enum {
    PF_MAX_MARKS = 4096
};

typedef struct {
    float x, y;
    float dx, dy; /* along the edge; shorter than 1 where that is unclear, as at a corner */
    float length; /* pixels of edge that it stands for */
    float weight; /* above 1 on the silhouette, and below for a weak edge */
} PfMark;

typedef struct {
    PfCutout cutout;
    PfGrey *lines;     /* 1 on each pixel of an edge */
    PfGrey *near_part; /* the mask, a few pixels wider */
    PfGrey *shades;    /* the brightness of the faces, and -1 at edges and off the part */
    GArray *marks;     /* PfMark */
    PfBox bounds;      /* of the marks */
    gboolean outlined; /* its edges are drawn, so all of them show */
    double blur;       /* pixels by which a true edge may miss its marks */
} PfEvidence;

/* Takes over @cutout. */
PfEvidence *pf_evidence_new(PfCutout *cutout);
void pf_evidence_free(PfEvidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfEvidence, pf_evidence_free)
