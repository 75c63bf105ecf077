/* Turns input into changes of the selection. */
#include "ui/picking.h"

#define BUTTONS (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)
#define CLICK_SLACK 4 /* logical pixels that a click may move */

static void on_motion(GtkEventController *motion, double x, double y, PfScene *scene)
{
    gboolean dragging = (gtk_event_controller_get_current_event_state(motion) & BUTTONS) != 0;
    pf_scene_hover(scene, dragging ? NULL : pf_scene_pick(scene, x, y).element);
}

static void on_leave(PfScene *scene)
{
    pf_scene_hover(scene, NULL);
}

static void on_press(PfScene *scene)
{
    gtk_widget_grab_focus(GTK_WIDGET(scene));
}

static void on_release(GtkGestureDrag *drag, double dx, double dy, PfScene *scene)
{
    GtkEventController *controller = GTK_EVENT_CONTROLLER(drag);
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    double x, y;
    if (!event || gdk_event_get_event_type(event) == GDK_BUTTON_PRESS ||
        hypot(dx, dy) > CLICK_SLACK ||
        gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag)) != GDK_BUTTON_PRIMARY ||
        !gtk_gesture_drag_get_start_point(drag, &x, &y))
        return;
    PfHit hit = pf_scene_pick(scene, x + dx, y + dy);
    GdkModifierType adding = gtk_event_controller_get_current_event_state(controller) &
                             (GDK_CONTROL_MASK | GDK_SHIFT_MASK);
    pf_selection_pick(pf_scene_selection(scene), hit.element, hit.point, adding != 0);
}

/* Page Down and Page Up move the last pick through the faces, and then the edges. With Shift, it
 * stays and the next is added. */
static gboolean on_key(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state,
                       PfScene *scene)
{
    PfSelection *selection = pf_scene_selection(scene);
    const PfPreview *preview = pf_selection_preview(selection);
    int way = (key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up);
    if (!way || !preview || !preview->mesh->n_elements)
        return GDK_EVENT_PROPAGATE;
    const GArray *picks = pf_selection_picks(selection);
    const PfElement *all = preview->mesh->elements,
                    *last =
                        picks->len ? g_array_index(picks, PfPicked, picks->len - 1).element : NULL;
    gssize n = preview->mesh->n_elements, from = last ? last - all : -(way > 0);
    const PfElement *next = all + (from + way + n) % n;
    if (last && !(state & GDK_SHIFT_MASK))
        pf_selection_pick(selection, last, (PfVec){0}, TRUE);
    pf_selection_pick(selection, next, pf_vec_middle(next->box.min, next->box.max), TRUE);
    return GDK_EVENT_STOP;
}

void pf_picking_attach(PfScene *scene)
{
    GtkWidget *widget = GTK_WIDGET(scene);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), scene);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), scene);
    gtk_widget_add_controller(widget, motion);

    GtkGesture *press = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(press), 0);
    g_signal_connect_swapped(press, "drag-begin", G_CALLBACK(on_press), scene);
    g_signal_connect(press, "drag-end", G_CALLBACK(on_release), scene);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(press));

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), scene);
    gtk_widget_add_controller(widget, keys);
}
