/* The dialog that starts a part from pictures. */
#pragma once

#include "ui/document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Shows the pictures at @paths and asks for their size, or says why they cannot be used. There is
 * at least one. @document must outlive @parent. */
void pf_picture_dialog_show(GtkWindow *parent, PfDocument *document, const char *const *paths);

G_END_DECLS
