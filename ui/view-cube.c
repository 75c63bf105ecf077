/* Draws each face that looks at the eye through its own Cairo matrix, in which it runs from -1 to
 * 1. The inverse finds the pointer on it. */
#include "ui/view-cube.h"

#define BORDER 0.6     /* where a face ends and its edges' regions begin */
#define LABEL_SCALE 26 /* logical pixels of text to the unit */

typedef struct {
    const char *name;
    PfVec normal, right, up;
} Face;

static const Face faces[] = {
    {"Front", {0, -1, 0}, {1, 0, 0}, {0, 0, 1}}, {"Back", {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
    {"Right", {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},  {"Left", {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
    {"Top", {0, 0, 1}, {1, 0, 0}, {0, 1, 0}},    {"Bottom", {0, 0, -1}, {1, 0, 0}, {0, -1, 0}},
};

typedef struct {
    GtkWidget *area;
    PfScene *scene;
    PfVec hovered; /* a direction to look from, or zero */
} Cube;

static double along(PfVec v, const double axis[3])
{
    return pf_vec_dot(v, pf_vec(axis[0], axis[1], axis[2]));
}

/* Returns how squarely the face looks at the eye, or 0 if it is hidden. */
static double place_face(const Cube *cube, const Face *face, cairo_matrix_t *matrix)
{
    PfCameraAxes view = pf_camera_axes(pf_scene_camera(cube->scene));
    double middle = gtk_widget_get_width(cube->area) / 2.0, size = (middle - 1) / sqrt(3);
    cairo_matrix_init(matrix, size * along(face->right, view.right),
                      -size * along(face->right, view.up), -size * along(face->up, view.right),
                      size * along(face->up, view.up),
                      middle + size * along(face->normal, view.right),
                      middle - size * along(face->normal, view.up));
    double facing = along(face->normal, view.toward_eye);
    return facing > 0.01 ? facing : 0;
}

static void trace_hovered(const Cube *cube, const Face *face, cairo_t *cairo)
{
    static const double stops[] = {-1, -BORDER, BORDER, 1};
    int column = 1 + (int)pf_vec_dot(cube->hovered, face->right),
        row = 1 - (int)pf_vec_dot(cube->hovered, face->up);
    if (pf_vec_dot(cube->hovered, face->normal) > 0)
        cairo_rectangle(cairo, stops[column], stops[row], stops[column + 1] - stops[column],
                        stops[row + 1] - stops[row]);
}

static void draw_face(const Cube *cube, const Face *face, cairo_t *cairo)
{
    cairo_matrix_t matrix;
    double facing = place_face(cube, face, &matrix);
    if (!facing)
        return;
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    double grey = (dark ? 0.22 : 0.82) + 0.14 * facing, ink = dark ? 0.92 : 0.2;
    cairo_save(cairo);
    cairo_transform(cairo, &matrix);
    cairo_rectangle(cairo, -1, -1, 2, 2);
    cairo_set_source_rgb(cairo, grey, grey, grey);
    cairo_fill(cairo);
    trace_hovered(cube, face, cairo);
    cairo_set_source_rgba(cairo, 0.21, 0.52, 0.89, 0.5);
    cairo_fill(cairo);

    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(cube->area, face->name);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_scale(cairo, 1.0 / LABEL_SCALE, 1.0 / LABEL_SCALE);
    cairo_move_to(cairo, -width / 2.0, -height / 2.0);
    pango_cairo_layout_path(cairo, layout);
    cairo_set_source_rgb(cairo, ink, ink, ink);
    cairo_fill(cairo);
    cairo_rectangle(cairo, -LABEL_SCALE, -LABEL_SCALE, 2 * LABEL_SCALE, 2 * LABEL_SCALE);
    cairo_restore(cairo);
    cairo_set_source_rgb(cairo, 0.55, 0.55, 0.55);
    cairo_stroke(cairo);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer cube)
{
    cairo_set_line_width(cairo, 1);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (gsize i = 0; i < G_N_ELEMENTS(faces); i++)
        draw_face(cube, &faces[i], cairo);
}

static void on_motion(Cube *cube, double x, double y)
{
    cube->hovered = (PfVec){0};
    for (const Face *face = faces; face < faces + G_N_ELEMENTS(faces); face++) {
        cairo_matrix_t matrix;
        double u = x, v = y;
        if (!place_face(cube, face, &matrix) ||
            cairo_matrix_invert(&matrix) != CAIRO_STATUS_SUCCESS)
            continue;
        cairo_matrix_transform_point(&matrix, &u, &v);
        if (fabs(u) <= 1 && fabs(v) <= 1)
            cube->hovered = pf_vec_along(pf_vec_along(face->normal, face->right, trunc(u / BORDER)),
                                         face->up, -trunc(v / BORDER));
    }
    gtk_widget_queue_draw(cube->area);
}

static void on_leave(Cube *cube)
{
    on_motion(cube, -1, -1);
}

static void on_click(Cube *cube, int n_presses, double x, double y)
{
    on_motion(cube, x, y);
    if (pf_vec_length(cube->hovered) > 0)
        pf_scene_look_from(cube->scene, cube->hovered);
    on_leave(cube);
}

void pf_view_cube_attach(GtkDrawingArea *area, PfScene *scene)
{
    Cube *cube = g_memdup2(&(Cube){GTK_WIDGET(area), scene}, sizeof(Cube));
    gtk_drawing_area_set_draw_func(area, draw, cube, g_free);
    g_signal_connect_object(scene, "moved", G_CALLBACK(gtk_widget_queue_draw), area,
                            G_CONNECT_SWAPPED);

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), cube);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), cube);
    gtk_widget_add_controller(cube->area, motion);

    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_click), cube);
    gtk_widget_add_controller(cube->area, GTK_EVENT_CONTROLLER(click));
}
