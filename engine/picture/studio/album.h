/* Folders of pictures with their rows and masks, for training and for measuring. */
#pragma once

#include "engine/error.h"

typedef struct {
    const char *folder; /* is made, and must not have an index yet */
    guint32 seed;       /* the same seed gives the same pictures */
    int side;           /* 0 for the encoder's squares, or else of whole pictures with STEP files */
    PfProgressFunc progress; /* may be NULL */
    gpointer user_data;
} PfAlbumOptions;

/* Writes two pictures of each of @count random parts. */
gboolean pf_album_invent(const PfAlbumOptions *options, int count, GError **error);

/* The same for each DeepCAD design in the folder @designs. For each that cannot be drawn, a message
 * is added to the strings in @skipped. */
gboolean pf_album_import(const PfAlbumOptions *options, const char *designs, GPtrArray *skipped,
                         GError **error);
