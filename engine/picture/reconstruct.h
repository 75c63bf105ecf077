/* From pictures of a part to its plan. */
#pragma once

#include "engine/picture/estimate.h"
#include "engine/picture/fit/fit.h"

#define PF_UNKNOWN_SIZE 100.0 /* mm */

typedef struct {
    double size;       /* the part's longest side in mm; 0 means PF_UNKNOWN_SIZE, with a doubt */
    gboolean unfitted; /* take the network's likeliest rows as they are, for measuring it */
    GCancellable *cancellable;
    PfProgressFunc progress; /* may be NULL; runs on the calling thread */
    gpointer user_data;
} PfReconstructOptions;

typedef struct {
    PfPart *part; /* every size is marked estimated, and a poor fit is one of its doubts */
    double fit;   /* the share of the pictures' edges and of the part's that agree, from 0 to 1 */
    PfPhoto *overlay; /* the pictures side by side, with the part's edges drawn over them */
} PfReconstruction;

void pf_reconstruction_free(PfReconstruction *reconstruction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfReconstruction, pf_reconstruction_free)

/* @paths is NULL-terminated: one to PF_MAX_PICTURES PNG or JPEG files of one part. The same
 * pictures give the same part. Errors name the file at fault. */
PfReconstruction *pf_reconstruct(PfReader *reader, const char *const *paths,
                                 const PfReconstructOptions *options, GError **error);
