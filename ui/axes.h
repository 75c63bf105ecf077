/* The small X, Y and Z that show which way a scene is turned. */
#pragma once

#include "ui/scene.h"

G_BEGIN_DECLS

/* Draws them in @area from now on. @scene must last as long as it does. */
void pf_axes_attach(GtkDrawingArea *area, PfScene *scene);

G_END_DECLS
