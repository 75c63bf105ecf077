/* A fit's lifetime. */
#include "ui/document/picture-fit.h"

PfPictureFit *pf_picture_fit_new(double share, PfPhoto *overlay, int n_pictures)
{
    PfPictureFit *fit = g_atomic_rc_box_new(PfPictureFit);
    *fit = (PfPictureFit){share, overlay, n_pictures};
    return fit;
}

PfPictureFit *pf_picture_fit_ref(PfPictureFit *fit)
{
    return g_atomic_rc_box_acquire(fit);
}

static void fit_clear(gpointer fit)
{
    g_free(((PfPictureFit *)fit)->overlay);
}

void pf_picture_fit_unref(PfPictureFit *fit)
{
    g_atomic_rc_box_release_full(fit, fit_clear);
}
