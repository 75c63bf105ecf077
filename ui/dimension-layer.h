/* Lies over a scene, and shows the focused parameter's dimension with a field for its value. */
#pragma once

#include "ui/scene.h"

G_BEGIN_DECLS

#define PF_TYPE_DIMENSION_LAYER (pf_dimension_layer_get_type())
G_DECLARE_FINAL_TYPE(PfDimensionLayer, pf_dimension_layer, PF, DIMENSION_LAYER, GtkWidget)

/* @scene is bound already, has the layer's size, and must outlive it. */
void pf_dimension_layer_bind(PfDimensionLayer *self, PfScene *scene);

/* Applies half-typed text. */
void pf_dimension_layer_commit(PfDimensionLayer *self);

G_END_DECLS
