/* The OpenGL surface of the viewport. It emits "moved" whenever its camera does. */
#pragma once

#include "render/camera.h"
#include "ui/document/preview.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define PF_TYPE_SCENE (pf_scene_get_type())
G_DECLARE_FINAL_TYPE(PfScene, pf_scene, PF, SCENE, GtkGLArea)

/* @preview may be NULL. The camera is fitted to a part that is not an @edit of the last one. */
void pf_scene_show(PfScene *self, PfPreview *preview, gboolean edit);
void pf_scene_fit(PfScene *self);

const PfCamera *pf_scene_camera(PfScene *self);
void pf_scene_set_camera(PfScene *self, const PfCamera *camera);

G_END_DECLS
