/* Turns input into camera moves. Sizes here are logical pixels, so the display's scale drops out.
 */
#include "ui/navigation.h"

#include "ui/settings.h"

#define ZOOM_STEP 1.2      /* for one click of the wheel, or one key */
#define TOUCHPAD_STEP 25.0 /* pixels of scrolling that count as a click */
#define KEY_STEP 0.12      /* view units */
#define DRAG_ZOOM 8.0      /* steps for a view unit */

#define LEFT GDK_BUTTON1_MASK
#define MIDDLE GDK_BUTTON2_MASK
#define RIGHT GDK_BUTTON3_MASK
#define SHIFT GDK_SHIFT_MASK
#define CONTROL GDK_CONTROL_MASK

typedef enum {
    ORBIT,
    PAN,
    ZOOM,
    N_MOTIONS,
} Motion;

typedef struct {
    const char *name;
    int wheel; /* 1 if turning it away from the user zooms in, and -1 if out */
    gboolean scrolling_pans;
    GdkModifierType chords[N_MOTIONS][3]; /* buttons and keys, all held down */
} Preset;

static const Preset presets[] = {
    {"planform", 1, FALSE, {{LEFT}, {MIDDLE, RIGHT, SHIFT | LEFT}}},
    {"freecad",
     1,
     FALSE,
     {{MIDDLE | LEFT, MIDDLE | RIGHT, SHIFT | RIGHT},
      {MIDDLE, CONTROL | RIGHT},
      {CONTROL | SHIFT | RIGHT}}},
    {"solidworks", -1, FALSE, {{MIDDLE}, {CONTROL | MIDDLE}, {SHIFT | MIDDLE}}},
    {"onshape", 1, FALSE, {{RIGHT}, {MIDDLE, CONTROL | RIGHT}}},
    {"touchpad", 1, TRUE, {{LEFT}, {SHIFT | LEFT}}},
};

typedef struct {
    PfScene *scene;
    graphene_point_t pointer; /* view units */
    double pinch;             /* the scale that has been applied */
} Navigation;

static const Preset *find_preset(void)
{
    const char *name = pf_settings_choice("navigation");
    const Preset *preset = presets + G_N_ELEMENTS(presets) - 1;
    while (preset > presets && !g_str_equal(preset->name, name))
        preset--;
    return preset;
}

static void zoom(const Navigation *navigation, double factor, graphene_point_t at)
{
    PfCamera camera = *pf_scene_camera(navigation->scene);
    pf_camera_zoom(&camera, factor, at.x, at.y);
    pf_scene_set_camera(navigation->scene, &camera);
}

static void move(const Navigation *navigation, Motion motion, double dx, double dy)
{
    PfCamera camera = *pf_scene_camera(navigation->scene);
    if (motion == ZOOM)
        pf_camera_zoom(&camera, pow(ZOOM_STEP, DRAG_ZOOM * dy), 0, 0);
    else
        (motion == PAN ? pf_camera_pan : pf_camera_orbit)(&camera, dx, dy);
    pf_scene_set_camera(navigation->scene, &camera);
}

static void on_enter(GtkEventController *controller, double x, double y, Navigation *navigation)
{
    navigation->pointer = pf_scene_to_view(navigation->scene, x, y);
}

/* Not a drag gesture, which ends when a second button goes down. */
static void on_motion(GtkEventController *controller, double x, double y, Navigation *navigation)
{
    GdkModifierType held = gtk_event_controller_get_current_event_state(controller) &
                           (LEFT | MIDDLE | RIGHT | SHIFT | CONTROL);
    graphene_point_t from = navigation->pointer;
    on_enter(controller, x, y, navigation);
    const Preset *preset = find_preset();
    for (Motion motion = 0; held && motion < N_MOTIONS; motion++)
        for (gsize i = 0; i < G_N_ELEMENTS(preset->chords[motion]); i++)
            if (preset->chords[motion][i] == held)
                move(navigation, motion, navigation->pointer.x - from.x,
                     navigation->pointer.y - from.y);
}

static gboolean on_scroll(GtkEventController *scroll, double dx, double dy, Navigation *navigation)
{
    const Preset *preset = find_preset();
    gboolean wheel = gtk_event_controller_scroll_get_unit(GTK_EVENT_CONTROLLER_SCROLL(scroll)) ==
                     GDK_SCROLL_UNIT_WHEEL;
    double clicks = wheel ? 1 : 1 / TOUCHPAD_STEP,
           units = clicks * TOUCHPAD_STEP / pf_scene_pixels_per_unit(navigation->scene);
    if (preset->scrolling_pans && !(gtk_event_controller_get_current_event_state(scroll) & CONTROL))
        move(navigation, PAN, -dx * units, dy * units);
    else
        zoom(navigation, pow(ZOOM_STEP, -dy * clicks * preset->wheel), navigation->pointer);
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(Navigation *navigation)
{
    navigation->pinch = 1;
}

static void on_pinch(Navigation *navigation, double scale)
{
    zoom(navigation, scale / navigation->pinch, navigation->pointer);
    navigation->pinch = scale;
}

static gboolean on_key(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state,
                       Navigation *navigation)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int dy = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    int steps = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
                (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);
    if (dx || dy)
        move(navigation, state & SHIFT ? PAN : ORBIT, dx * KEY_STEP, dy * KEY_STEP);
    else if (steps)
        zoom(navigation, pow(ZOOM_STEP, steps), (graphene_point_t){0});
    return dx || dy || steps;
}

void pf_navigation_attach(PfScene *scene)
{
    GtkWidget *widget = GTK_WIDGET(scene);
    Navigation *navigation = g_new0(Navigation, 1);
    navigation->scene = scene;
    g_object_set_data_full(G_OBJECT(scene), "navigation", navigation, g_free);

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect(motion, "enter", G_CALLBACK(on_enter), navigation);
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), navigation);
    gtk_widget_add_controller(widget, motion);

    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), navigation);
    gtk_widget_add_controller(widget, scroll);

    GtkGesture *pinch = gtk_gesture_zoom_new();
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), navigation);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), navigation);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(pinch));

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), navigation);
    gtk_widget_add_controller(widget, keys);
}
