/* One picture for an album: a view and a look drawn at random, framed, and with its labels. */
#pragma once

#include "engine/picture/rows.h"
#include "engine/picture/studio/studio.h"

typedef struct {
    PfLook look;
    PfLens lens;
    PfRows rows; /* none if the picture teaches only the mask */
    PfPhoto *photo;
    guint8 mask[PF_MASK_SIDE * PF_MASK_SIDE / 8]; /* by rows, from the most significant bit */
} PfShot;

static inline void pf_shot_clear(PfShot *shot)
{
    g_clear_pointer(&shot->photo, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfShot, pf_shot_clear)

/* These choose the look and the view. A CAD program's view is isometric if @fixed. */
PfShot pf_shot_choose(PfLook look, gboolean fixed, GRand *rand);
PfShot pf_shot_choose_any(GRand *rand);
PfShot pf_shot_choose_loose(GRand *rand);

/* These draw the photo and the mask. This one is the encoder's square about the part. */
void pf_shot_take_close(PfShot *shot, const PfSubject *subject, GRand *rand);
/* The encoder's square about a whole picture, in which the part is small and off centre. */
void pf_shot_take_loose(PfShot *shot, const PfSubject *subject, GRand *rand);
/* A whole picture of @side pixels, as a user would take it. */
void pf_shot_take_whole(PfShot *shot, const PfSubject *subject, int side, GRand *rand);
