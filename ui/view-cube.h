/* A cube that turns with a scene. A click on a face, an edge or a corner looks from there. */
#pragma once

#include "ui/scene.h"

G_BEGIN_DECLS

/* Draws it in @area from now on. @scene must last as long as it does. */
void pf_view_cube_attach(GtkDrawingArea *area, PfScene *scene);

G_END_DECLS
