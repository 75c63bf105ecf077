/* The edges of a part of prisms that a camera sees, as short pieces that know what moves them. */
#pragma once

#include "engine/picture/fit/bulk.h"
#include "engine/picture/fit/slots.h"
#include "engine/picture/lens.h"

enum {
    PF_SURFACE_SLOTS = 5
};

/* A prism's cap or side, at one point. */
typedef struct {
    PfVec normal; /* of unit length, either way */
    int n_slots;
    int slots[PF_SURFACE_SLOTS];
    float rates[PF_SURFACE_SLOTS]; /* how far it moves along @normal as each of those grows */
} PfPatch;

typedef struct {
    PfVec point;
    PfPatch sides[2];   /* that meet here; the second has no slots where a round side turns away */
    PfVec shifts[2];    /* how the edge moves when either of them moves by 1 */
    float x, y, dx, dy; /* in the picture: its middle, and its direction of unit length */
    float height;       /* toward the camera */
    float length;       /* pixels */
    gboolean faint;     /* the surface is smooth here, so a picture may show a line or not */
} PfWirePiece;

/* Fills @pieces with PfWirePieces about @spacing pixels long. Returns the length, in pixels, of the
 * inside corners that are hidden. */
double pf_wire_find(const PfBulk *bulk, const PfLens *lens, double spacing, GArray *pieces);
