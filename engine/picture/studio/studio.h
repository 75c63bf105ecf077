/* Pictures of a mesh, drawn without OpenGL, in looks that vary at random. */
#pragma once

#include "engine/kernel/mesh.h"
#include "engine/picture/lens.h"
#include "engine/picture/photo.h"
#include "engine/picture/prisms.h"

typedef enum {
    PF_LOOK_OUTLINED, /* a CAD program's shaded view, with its edges */
    PF_LOOK_SHADED,   /* the same without them */
    PF_LOOK_PHOTO,    /* a photograph of the part on a table */
} PfLook;

/* A part about 1 long, about the origin. */
typedef struct {
    const PfMesh *mesh;     /* with normals and segments; an empty one gives a bare background */
    const PfPrisms *prisms; /* the same part, for seams and unmerged faces; may be NULL */
} PfSubject;

/* Unless it is NULL, @coverage gets [@height][@width] shares of 255: how much of each pixel the
 * part covers. Any thread may call this. */
PfPhoto *pf_studio_draw(const PfSubject *subject, const PfLens *lens, PfLook look, int width,
                        int height, GRand *rand, guint8 *coverage);

/* Sets the scale and place of @lens so that the mesh's outline is centred in @square, and its
 * longer side just fits. */
void pf_studio_frame(const PfMesh *mesh, PfSquare square, PfLens *lens);
