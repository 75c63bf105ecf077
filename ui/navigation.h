/* Moving a scene's camera with the pointer and the keyboard. */
#pragma once

#include "ui/scene.h"

G_BEGIN_DECLS

/* Adds the controllers, which last as long as @scene. */
void pf_navigation_attach(PfScene *scene);

G_END_DECLS
