/* The job that turns pictures into a part. Its results are PfPictured. */
#pragma once

#include "ui/document/job.h"
#include "ui/document/picture-fit.h"
#include "ui/document/preview.h"

G_BEGIN_DECLS

/* A partial result has only @device. */
typedef struct {
    char *device; /* what runs the network, with any notice about it */
    PfPreview *preview;
    PfPictureFit *fit;
} PfPictured;

/* @paths is as for pf_reconstruct(), and @size as in PfReconstructOptions. */
PfJob *pf_reconstruction_start(const char *const *paths, double size, const PfJobListener *listener,
                               gpointer owner);

G_END_DECLS
