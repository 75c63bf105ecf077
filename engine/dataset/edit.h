/* One clause of a follow-up that changes a value, and the lines of the reply that do it. */
#pragma once

#include "engine/dataset/refer.h"

typedef struct {
    char *words, *reply;
} PfEdit;

/* An `edit` recipe that is `on` one of the NULL-terminated @kinds, or NULL. */
const PfRecipe *pf_edit_choose(const PfDraft *draft, const char *const *kinds);

/* Fills @edit, which the caller frees, unless the parameter cannot be told from the others. */
gboolean pf_edit_value(const PfDraft *draft, const PfContext *context, const PfStep *step,
                       const PfParameter *parameter, PfEdit *edit);
