/* How a part fitted the pictures that it was read from. It never changes. */
#pragma once

#include "engine/picture/photo.h"

G_BEGIN_DECLS

typedef struct {
    double share;     /* of the edges that agree, from 0 to 1 */
    PfPhoto *overlay; /* as in PfReconstruction */
    int n_pictures;
} PfPictureFit;

/* Takes @overlay. */
PfPictureFit *pf_picture_fit_new(double share, PfPhoto *overlay, int n_pictures);
PfPictureFit *pf_picture_fit_ref(PfPictureFit *fit);
void pf_picture_fit_unref(PfPictureFit *fit);

G_END_DECLS
