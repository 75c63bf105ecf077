/* Finds the part in a picture. */
#pragma once

#include "engine/picture/reader.h"
#include "engine/picture/see/grey.h"

typedef struct {
    PfPhoto *photo;   /* a square round the part, a few hundred pixels wide */
    PfGrey *mask;     /* 1 on the part, and 0 off it */
    gboolean plain;   /* the background is one colour or a gradient, so the mask is exact */
    gboolean cut_off; /* the part reaches the edge of the picture */
} PfCutout;

/* Fills @cutout, and leaves @reader looking at it. Fails if there is no part. */
gboolean pf_cutout_find(PfCutout *cutout, PfReader *reader, const PfPhoto *photo, GError **error);
void pf_cutout_clear(PfCutout *cutout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfCutout, pf_cutout_clear)
