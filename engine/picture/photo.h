/* Pictures in memory, and their files. */
#pragma once

#include "engine/error.h"

enum {
    PF_PHOTO_SIDE = 1600,  /* pixels; larger pictures are reduced as they are read */
    PF_ENCODER_SIDE = 168, /* of the square that the encoder sees */
    PF_MASK_SIDE = 84,     /* of the decoder's mask of the part in that square */
};

/* The square is this many times the longer side of the part's outline, and centred on it. */
#define PF_ENCODER_MARGIN 1.1

typedef struct {
    int width, height;
    guint8 pixels[]; /* [height][width][red, green, blue], from the top left */
} PfPhoto;

/* In pixels, where the first spans 0 to 1. */
typedef struct {
    double x, y, side;
} PfSquare;

/* Returns a black picture. */
PfPhoto *pf_photo_new(int width, int height);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPhoto, g_free)

/* Reads a PNG or JPEG, upright by its rotation tag. What is transparent becomes white, or black
 * behind a pale part. Errors name the file, and @error may not be NULL. */
PfPhoto *pf_photo_load(const char *path, GError **error);
/* Writes a JPEG if @path ends in .jpg, and otherwise a PNG. */
gboolean pf_photo_save(const PfPhoto *photo, const char *path, GError **error);

/* Returns @square at @side pixels, averaged over each. Past its edge a picture repeats that edge.
 */
PfPhoto *pf_photo_crop(const PfPhoto *photo, PfSquare square, int side);
