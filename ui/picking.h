/* Hovering over and picking a scene's faces and edges, with the pointer and the keyboard. */
#pragma once

#include "ui/scene.h"

G_BEGIN_DECLS

/* Adds the controllers, which last as long as @scene. */
void pf_picking_attach(PfScene *scene);

G_END_DECLS
