/* Draws the axis indicator with Cairo. */
#include "ui/axes.h"

#include <stdlib.h>

#define TIP_RADIUS 9.0 /* logical pixels */

typedef struct {
    double x, y, nearness;
    int index;
} Axis;

static int compare_nearness(const void *a, const void *b)
{
    double difference = ((const Axis *)a)->nearness - ((const Axis *)b)->nearness;
    return (difference > 0) - (difference < 0);
}

static void draw_axis(GtkWidget *widget, cairo_t *cairo, const Axis *axis)
{
    static const GdkRGBA colours[] = {
        {0.88F, 0.22F, 0.24F, 1}, {0.13F, 0.60F, 0.37F, 1}, {0.21F, 0.50F, 0.89F, 1}};
    static const char *const names[] = {"<small><b>X</b></small>", "<small><b>Y</b></small>",
                                        "<small><b>Z</b></small>"};

    gdk_cairo_set_source_rgba(cairo, &colours[axis->index]);
    cairo_move_to(cairo, 0, 0);
    cairo_line_to(cairo, axis->x, axis->y);
    cairo_stroke(cairo);
    cairo_arc(cairo, axis->x, axis->y, TIP_RADIUS, 0, 2 * G_PI);
    cairo_fill(cairo);

    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
    PangoRectangle ink;
    pango_layout_set_markup(layout, names[axis->index], -1);
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_move_to(cairo, axis->x - ink.x - ink.width / 2.0, axis->y - ink.y - ink.height / 2.0);
    pango_cairo_show_layout(cairo, layout);
    cairo_new_path(cairo);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer scene)
{
    PfCameraAxes view = pf_camera_axes(pf_scene_camera(scene));
    double length = MIN(width, height) / 2.0 - TIP_RADIUS;
    Axis axes[3];
    for (int i = 0; i < 3; i++)
        axes[i] = (Axis){view.right[i] * length, -view.up[i] * length, view.toward_eye[i], i};
    qsort(axes, 3, sizeof(Axis), compare_nearness);

    cairo_translate(cairo, width / 2.0, height / 2.0);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    for (int i = 0; i < 3; i++)
        draw_axis(GTK_WIDGET(area), cairo, &axes[i]);
}

void pf_axes_attach(GtkDrawingArea *area, PfScene *scene)
{
    gtk_drawing_area_set_draw_func(area, draw, scene, NULL);
    g_signal_connect_object(scene, "moved", G_CALLBACK(gtk_widget_queue_draw), area,
                            G_CONNECT_SWAPPED);
}
