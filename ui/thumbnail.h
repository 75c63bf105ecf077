/* Photos as GTK draws them. */
#pragma once

#include "engine/picture/photo.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Returns one of the @n_panels that lie side by side in @photo, reduced to at most @side pixels
 * each way. Any thread may call it. */
GdkTexture *pf_thumbnail_new(const PfPhoto *photo, int panel, int n_panels, int side);

G_END_DECLS
