/* Offers a source view the words that may come next in a plan. */
#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

#define PF_TYPE_COMPLETION (pf_completion_get_type())
G_DECLARE_FINAL_TYPE(PfCompletion, pf_completion, PF, COMPLETION, GObject)

G_END_DECLS
