/* Joins the renderer and the camera to a GtkGLArea, whichever kind of context GTK gives it. */
#include "ui/scene.h"

#include "render/renderer.h"

#define EDGE_WIDTH 1.4F /* logical pixels */

struct _PfScene {
    GtkGLArea parent_instance;

    PfRenderer *renderer; /* NULL without OpenGL */
    PfPreview *preview;
    graphene_box_t bounds;
    gboolean uploaded;

    PfCamera camera;
    gboolean keep_fitted; /* through resizes, until the user moves the camera or edits the part */
};

G_DEFINE_FINAL_TYPE(PfScene, pf_scene, GTK_TYPE_GL_AREA)

static double aspect(PfScene *self)
{
    int width = gtk_widget_get_width(GTK_WIDGET(self));
    int height = gtk_widget_get_height(GTK_WIDGET(self));
    return width > 0 && height > 0 ? (double)width / height : 1;
}

const PfCamera *pf_scene_camera(PfScene *self)
{
    return &self->camera;
}

void pf_scene_set_camera(PfScene *self, const PfCamera *camera)
{
    self->camera = *camera;
    self->keep_fitted = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "moved");
}

void pf_scene_fit(PfScene *self)
{
    PfCamera camera = self->camera;
    if (self->preview)
        pf_camera_fit(&camera, &self->bounds, aspect(self));
    pf_scene_set_camera(self, &camera);
    self->keep_fitted = TRUE;
}

void pf_scene_show(PfScene *self, PfPreview *preview, gboolean edit)
{
    if (preview == self->preview)
        return;
    gboolean follow = edit && preview && self->preview;
    graphene_box_t before = self->bounds;
    pf_preview_assign(&self->preview, preview);
    self->uploaded = FALSE;
    if (preview)
        pf_mesh_bounds(preview->mesh, &self->bounds);

    if (follow) {
        PfCamera camera = self->camera;
        pf_camera_follow(&camera, &before, &self->bounds, aspect(self));
        pf_scene_set_camera(self, &camera);
    } else {
        pf_scene_fit(self);
    }
}

static gboolean pf_scene_render(GtkGLArea *area, GdkGLContext *context)
{
    PfScene *self = PF_SCENE(area);
    GtkWidget *widget = GTK_WIDGET(area);
    if (!self->uploaded)
        pf_renderer_set_mesh(self->renderer, self->preview ? self->preview->mesh : NULL);
    self->uploaded = TRUE;

    int scale = gtk_widget_get_scale_factor(widget);
    PfDrawOptions options = {
        .width = gtk_widget_get_width(widget) * scale,
        .height = gtk_widget_get_height(widget) * scale,
        .edge_width = EDGE_WIDTH * scale,
        .face_colour = {0.58F, 0.71F, 0.87F},
        .edge_colour = {0.07F, 0.11F, 0.18F},
    };
    pf_renderer_draw(self->renderer, &self->camera, &options);
    return TRUE;
}

static void pf_scene_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    PfScene *self = PF_SCENE(widget);
    GTK_WIDGET_CLASS(pf_scene_parent_class)->size_allocate(widget, width, height, baseline);
    if (self->keep_fitted && self->preview)
        pf_camera_fit(&self->camera, &self->bounds, aspect(self));
}

/* GTK 4.8's own version insists on desktop OpenGL, even where there is only OpenGL ES. */
static GdkGLContext *pf_scene_create_context(GtkGLArea *area)
{
    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(area)));
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkGLContext) context = gdk_surface_create_gl_context(surface, &error);
    if (context && gdk_gl_context_realize(context, &error))
        return g_steal_pointer(&context);
    gtk_gl_area_set_error(area, error);
    return NULL;
}

static void pf_scene_realize(GtkWidget *widget)
{
    PfScene *self = PF_SCENE(widget);
    GtkGLArea *area = GTK_GL_AREA(widget);
    GTK_WIDGET_CLASS(pf_scene_parent_class)->realize(widget);
    if (gtk_gl_area_get_error(area))
        return;

    g_autoptr(GError) error = NULL;
    gtk_gl_area_make_current(area);
    self->renderer = pf_renderer_new(&error);
    self->uploaded = FALSE;
    gtk_gl_area_set_error(area, error);
}

static void pf_scene_unrealize(GtkWidget *widget)
{
    PfScene *self = PF_SCENE(widget);
    if (self->renderer)
        gtk_gl_area_make_current(GTK_GL_AREA(widget));
    g_clear_pointer(&self->renderer, pf_renderer_free);
    GTK_WIDGET_CLASS(pf_scene_parent_class)->unrealize(widget);
}

static void pf_scene_finalize(GObject *object)
{
    pf_preview_assign(&PF_SCENE(object)->preview, NULL);
    G_OBJECT_CLASS(pf_scene_parent_class)->finalize(object);
}

static void pf_scene_class_init(PfSceneClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pf_scene_finalize;
    GTK_WIDGET_CLASS(klass)->realize = pf_scene_realize;
    GTK_WIDGET_CLASS(klass)->unrealize = pf_scene_unrealize;
    GTK_WIDGET_CLASS(klass)->size_allocate = pf_scene_size_allocate;
    GTK_GL_AREA_CLASS(klass)->create_context = pf_scene_create_context;
    GTK_GL_AREA_CLASS(klass)->render = pf_scene_render;
    g_signal_new("moved", PF_TYPE_SCENE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void pf_scene_init(PfScene *self)
{
    self->camera = pf_camera_default();
}
