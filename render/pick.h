/* Finds the face or the edge under the pointer. Needs no OpenGL. */
#pragma once

#include "render/renderer.h"

G_BEGIN_DECLS

typedef struct {
    const PfElement *element; /* of the mesh, or NULL */
    PfVec point;              /* on it */
} PfHit;

/* @x, @y and @slack are in view units. A visible edge within @slack wins over a face. */
PfHit pf_pick(const PfMesh *mesh, const PfCamera *camera, const PfSection *section, double x,
              double y, double slack);

G_END_DECLS
