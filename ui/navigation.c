/* Turns input into camera moves. Sizes here are logical pixels, so the display's scale drops out.
 */
#include "ui/navigation.h"

#include <math.h>

#define ZOOM_STEP 1.2      /* for one click of the wheel, or one key */
#define TOUCHPAD_STEP 25.0 /* pixels of scrolling that count as a click */
#define KEY_STEP 0.12      /* view units */

typedef struct {
    PfScene *scene;
    double pointer_x, pointer_y; /* view units */
    double drag_x, drag_y;       /* pixels of the drag that have been applied */
} Navigation;

static double pixels_per_unit(const Navigation *navigation)
{
    GtkWidget *widget = GTK_WIDGET(navigation->scene);
    return MAX(MIN(gtk_widget_get_width(widget), gtk_widget_get_height(widget)), 1) / 2.0;
}

static void move(const Navigation *navigation, gboolean pan, double dx, double dy)
{
    PfCamera camera = *pf_scene_camera(navigation->scene);
    if (pan)
        pf_camera_pan(&camera, dx, dy);
    else
        pf_camera_orbit(&camera, dx, dy);
    pf_scene_set_camera(navigation->scene, &camera);
}

static void zoom(const Navigation *navigation, double steps, double x, double y)
{
    PfCamera camera = *pf_scene_camera(navigation->scene);
    pf_camera_zoom(&camera, pow(ZOOM_STEP, steps), x, y);
    pf_scene_set_camera(navigation->scene, &camera);
}

static void on_drag_begin(GtkGestureDrag *drag, double x, double y, Navigation *navigation)
{
    navigation->drag_x = navigation->drag_y = 0;
    gtk_widget_grab_focus(GTK_WIDGET(navigation->scene));
}

static void on_drag_update(GtkGestureDrag *drag, double x, double y, Navigation *navigation)
{
    GdkModifierType state =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag));
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag));
    double unit = pixels_per_unit(navigation);
    move(navigation, button != GDK_BUTTON_PRIMARY || (state & GDK_SHIFT_MASK),
         (x - navigation->drag_x) / unit, (navigation->drag_y - y) / unit);
    navigation->drag_x = x;
    navigation->drag_y = y;
}

static void on_motion(GtkEventControllerMotion *motion, double x, double y, Navigation *navigation)
{
    GtkWidget *widget = GTK_WIDGET(navigation->scene);
    double unit = pixels_per_unit(navigation);
    navigation->pointer_x = (x - gtk_widget_get_width(widget) / 2.0) / unit;
    navigation->pointer_y = (gtk_widget_get_height(widget) / 2.0 - y) / unit;
}

static gboolean on_scroll(GtkEventControllerScroll *scroll, double dx, double dy,
                          Navigation *navigation)
{
    gboolean wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
    zoom(navigation, wheel ? -dy : -dy / TOUCHPAD_STEP, navigation->pointer_x,
         navigation->pointer_y);
    return GDK_EVENT_STOP;
}

static gboolean on_key(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state,
                       Navigation *navigation)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int dy = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    int steps = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
                (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);
    if (dx || dy)
        move(navigation, (state & GDK_SHIFT_MASK) != 0, dx * KEY_STEP, dy * KEY_STEP);
    else if (steps)
        zoom(navigation, steps, 0, 0);
    return dx || dy || steps;
}

void pf_navigation_attach(PfScene *scene)
{
    GtkWidget *widget = GTK_WIDGET(scene);
    Navigation *navigation = g_new0(Navigation, 1);
    navigation->scene = scene;
    g_object_set_data_full(G_OBJECT(scene), "navigation", navigation, g_free);

    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), navigation);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), navigation);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect(motion, "enter", G_CALLBACK(on_motion), navigation);
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), navigation);
    gtk_widget_add_controller(widget, motion);

    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), navigation);
    gtk_widget_add_controller(widget, scroll);

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), navigation);
    gtk_widget_add_controller(widget, keys);
}
