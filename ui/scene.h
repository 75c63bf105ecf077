/* The OpenGL surface of the viewport. It emits "moved" whenever its camera does. */
#pragma once

#include "render/pick.h"
#include "ui/document/selection.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_SCENE (pf_scene_get_type())
G_DECLARE_FINAL_TYPE(PfScene, pf_scene, PF, SCENE, GtkGLArea)

/* Shows the solid of @selection, which must outlive the widget. */
void pf_scene_bind(PfScene *self, PfSelection *selection);
PfSelection *pf_scene_selection(PfScene *self);

void pf_scene_fit(PfScene *self);
const PfCamera *pf_scene_camera(PfScene *self);
void pf_scene_set_camera(PfScene *self, const PfCamera *camera);
/* Swings the camera round to look from @direction, or from its first place if that is zero. */
void pf_scene_look_from(PfScene *self, PfVec direction);

/* Cuts away what lies along @normal, at a @share of the way across the part. */
void pf_scene_set_section(PfScene *self, PfVec normal, double share);

/* Positions are in the widget's logical pixels. */
double pf_scene_pixels_per_unit(PfScene *self);
graphene_point_t pf_scene_to_view(PfScene *self, double x, double y);
/* Its z is toward the eye, in the same pixels. */
PfVec pf_scene_to_screen(PfScene *self, PfVec point);
PfHit pf_scene_pick(PfScene *self, double x, double y);
/* Lights up an element of the solid on show, or none. */
void pf_scene_hover(PfScene *self, const PfElement *element);

G_END_DECLS
