/* Joins the renderer and the camera to a GtkGLArea, whichever kind of context GTK gives it. */
#include "ui/scene.h"

#include "ui/highlights.h"
#include "ui/settings.h"

#define EDGE_WIDTH 1.4F    /* logical pixels */
#define PICK_SLACK 5.0     /* logical pixels round an edge */
#define SECTION_SHIFT 2e-5 /* of the part's diagonal */
#define SWING_TIME 250     /* ms */

struct _PfScene {
    GtkGLArea parent_instance;

    PfRenderer *renderer; /* NULL without OpenGL */
    PfSelection *selection;
    PfPreview *preview;
    guint subject;
    graphene_box_t bounds;
    gboolean uploaded;
    const PfElement *hovered;
    PfVec section_normal;
    double section_share;

    PfCamera camera;
    gboolean keep_fitted; /* through resizes, until the user moves the camera or edits the part */
    AdwAnimation *swing;
    PfCamera swing_from, swing_to;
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

static void on_swing(double progress, gpointer data)
{
    PfScene *self = data;
    PfCamera camera = self->camera;
    const PfCamera *from = &self->swing_from, *to = &self->swing_to;
    camera.azimuth =
        to->azimuth - (1 - progress) * remainder(to->azimuth - from->azimuth, 2 * G_PI);
    camera.elevation = to->elevation - (1 - progress) * (to->elevation - from->elevation);
    camera.reach = to->reach * pow(from->reach / to->reach, 1 - progress);
    for (int i = 0; i < 3; i++)
        camera.target[i] = to->target[i] - (1 - progress) * (to->target[i] - from->target[i]);
    pf_scene_set_camera(self, &camera);
}

void pf_scene_look_from(PfScene *self, PfVec direction)
{
    self->swing_from = self->camera;
    self->swing_to = pf_camera_default();
    self->swing_to.perspective = self->camera.perspective;
    if (pf_vec_length(direction) > 0)
        pf_camera_look_from(&self->swing_to, direction);
    pf_camera_fit(&self->swing_to, &self->bounds, aspect(self));
    adw_animation_play(self->swing);
}

/* The bounds are the whole part's, so that the camera rests while its steps are shown. */
static void on_selection_changed(PfScene *self)
{
    PfDocument *document = pf_selection_document(self->selection);
    PfPreview *preview = pf_selection_preview(self->selection),
              *whole = pf_document_preview(document);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (preview == self->preview)
        return;
    gboolean follow = self->subject == pf_document_subject(document) && whole && self->preview;
    graphene_box_t before = self->bounds;
    pf_preview_assign(&self->preview, preview);
    self->subject = pf_document_subject(document);
    self->uploaded = FALSE;
    self->hovered = NULL;
    self->bounds = whole ? whole->bounds : before;

    if (follow) {
        PfCamera camera = self->camera;
        pf_camera_follow(&camera, &before, &self->bounds, aspect(self));
        pf_scene_set_camera(self, &camera);
    } else {
        pf_scene_fit(self);
    }
}

static void on_settings_changed(PfScene *self)
{
    self->camera.perspective = pf_settings_flag("perspective");
    if (self->keep_fitted)
        pf_scene_fit(self);
    else
        pf_scene_set_camera(self, &self->camera);
}

void pf_scene_bind(PfScene *self, PfSelection *selection)
{
    self->selection = selection;
    g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(pf_settings(), "action-state-changed", G_CALLBACK(on_settings_changed),
                            self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
    on_settings_changed(self);
}

PfSelection *pf_scene_selection(PfScene *self)
{
    return self->selection;
}

void pf_scene_set_section(PfScene *self, PfVec normal, double share)
{
    self->section_normal = normal;
    self->section_share = share;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* It is a hair off its place, since a face of the part often lies just there. */
static PfSection find_section(PfScene *self)
{
    graphene_point3d_t low, high, at;
    graphene_box_get_min(&self->bounds, &low);
    graphene_box_get_max(&self->bounds, &high);
    graphene_point3d_interpolate(&low, &high, self->section_share, &at);
    PfVec normal = self->section_normal;
    double hair =
        SECTION_SHIFT * graphene_point3d_distance(&low, &high, NULL) * pf_vec_length(normal);
    return (PfSection){normal, pf_vec_dot(normal, pf_vec(at.x, at.y, at.z)) - hair};
}

double pf_scene_pixels_per_unit(PfScene *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    return MAX(MIN(gtk_widget_get_width(widget), gtk_widget_get_height(widget)), 1) / 2.0;
}

graphene_point_t pf_scene_to_view(PfScene *self, double x, double y)
{
    double unit = pf_scene_pixels_per_unit(self);
    return GRAPHENE_POINT_INIT((x - gtk_widget_get_width(GTK_WIDGET(self)) / 2.0) / unit,
                               (gtk_widget_get_height(GTK_WIDGET(self)) / 2.0 - y) / unit);
}

PfVec pf_scene_to_screen(PfScene *self, PfVec point)
{
    double at[3], unit = pf_scene_pixels_per_unit(self);
    pf_camera_project(&self->camera, (double[]){point.x, point.y, point.z}, at);
    return pf_vec(gtk_widget_get_width(GTK_WIDGET(self)) / 2.0 + at[0] * unit,
                  gtk_widget_get_height(GTK_WIDGET(self)) / 2.0 - at[1] * unit, at[2] * unit);
}

PfHit pf_scene_pick(PfScene *self, double x, double y)
{
    graphene_point_t at = pf_scene_to_view(self, x, y);
    PfSection section = find_section(self);
    return self->preview ? pf_pick(self->preview->mesh, &self->camera, &section, at.x, at.y,
                                   PICK_SLACK / pf_scene_pixels_per_unit(self))
                         : (PfHit){0};
}

void pf_scene_hover(PfScene *self, const PfElement *element)
{
    if (element != self->hovered)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->hovered = element;
}

static gboolean pf_scene_render(GtkGLArea *area, GdkGLContext *context)
{
    PfScene *self = PF_SCENE(area);
    GtkWidget *widget = GTK_WIDGET(area);
    if (!self->uploaded)
        pf_renderer_set_mesh(self->renderer, self->preview ? self->preview->mesh : NULL);
    self->uploaded = TRUE;

    int scale = gtk_widget_get_scale_factor(widget);
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    g_autoptr(GArray) highlights = pf_highlights_new(self->selection, self->hovered);
    PfDrawOptions options = {
        .width = gtk_widget_get_width(widget) * scale,
        .height = gtk_widget_get_height(widget) * scale,
        .edge_width = EDGE_WIDTH * scale,
        .face_colour = PF_FACE_COLOUR,
        .edge_colour = PF_EDGE_COLOUR,
        .grid_colour = {dark, dark, dark, pf_settings_flag("grid") ? 0.16F : 0},
        .highlights = (const PfHighlight *)highlights->data,
        .n_highlights = highlights->len,
        .section = find_section(self),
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
    g_object_unref(PF_SCENE(object)->swing);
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
    self->swing = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, SWING_TIME,
                                          adw_callback_animation_target_new(on_swing, self, NULL));
}
