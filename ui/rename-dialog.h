/* Asks for a parameter's new name. */
#pragma once

#include "ui/document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* @document must last as long as @parent. */
void pf_rename_dialog_show(GtkWindow *parent, PfDocument *document, const char *parameter);

G_END_DECLS
