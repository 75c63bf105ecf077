/* Steps that are added to the picked faces or edges by hand, with no model. */
#pragma once

#include "ui/document/selection.h"

G_BEGIN_DECLS

typedef enum {
    PF_ADD_FILLET,
    PF_ADD_CHAMFER,
    PF_ADD_HOLE,
} PfAddition;

gboolean pf_feature_fits(PfSelection *selection, PfAddition addition);

/* Adds the step, which must fit, with sizes that suit the part. Returns its first parameter's name.
 */
char *pf_feature_add_to(PfSelection *selection, PfAddition addition);

G_END_DECLS
