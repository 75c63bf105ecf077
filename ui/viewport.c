/* Puts the scene's layers together, and works its standard views and its section. */
#include "ui/viewport.h"

#include "ui/axes.h"
#include "ui/dimension-layer.h"
#include "ui/navigation.h"
#include "ui/picking.h"
#include "ui/readout.h"
#include "ui/selection-bar.h"
#include "ui/view-cube.h"

struct _PfViewport {
    AdwBin parent_instance;

    PfScene *scene;
    PfDimensionLayer *dimensions;
    PfReadout *readout;
    PfSelectionBar *selection_bar;
    GtkDrawingArea *axes, *cube;
    GtkWidget *tools, *no_gl;
    GtkToggleButton *section, *section_x, *section_z, *section_flip;
    GtkAdjustment *section_share;
};

G_DEFINE_FINAL_TYPE(PfViewport, pf_viewport, ADW_TYPE_BIN)

/* By their keys, which are FreeCAD's. */
static const PfVec views[] = {{0},       {0, -1, 0}, {0, 0, 1}, {1, 0, 0},
                              {0, 1, 0}, {0, 0, -1}, {-1, 0, 0}};

void pf_viewport_bind(PfViewport *self, PfSelection *selection)
{
    pf_scene_bind(self->scene, selection);
    pf_dimension_layer_bind(self->dimensions, self->scene);
    pf_readout_bind(self->readout, selection);
    pf_selection_bar_bind(self->selection_bar, selection);
}

void pf_viewport_fit(PfViewport *self)
{
    pf_scene_fit(self->scene);
}

void pf_viewport_commit(PfViewport *self)
{
    pf_dimension_layer_commit(self->dimensions);
}

static void on_look(GtkWidget *widget, const char *name, GVariant *view)
{
    pf_scene_look_from(PF_VIEWPORT(widget)->scene, views[g_variant_get_int32(view)]);
}

/* Unless it is flipped, the side that goes is the one that the camera first looks from. */
static void on_section_changed(PfViewport *self)
{
    PfVec normal = gtk_toggle_button_get_active(self->section_x)   ? pf_vec(1, 0, 0)
                   : gtk_toggle_button_get_active(self->section_z) ? pf_vec(0, 0, 1)
                                                                   : pf_vec(0, -1, 0);
    double sign = !gtk_toggle_button_get_active(self->section)       ? 0
                  : gtk_toggle_button_get_active(self->section_flip) ? -1
                                                                     : 1;
    pf_scene_set_section(self->scene, pf_vec_scale(normal, sign),
                         gtk_adjustment_get_value(self->section_share));
}

static void on_section(GtkWidget *widget, const char *name, GVariant *parameter)
{
    GtkToggleButton *button = PF_VIEWPORT(widget)->section;
    gtk_toggle_button_set_active(button, !gtk_toggle_button_get_active(button));
}

static void on_scene_realized(PfViewport *self)
{
    const GError *error = gtk_gl_area_get_error(GTK_GL_AREA(self->scene));
    if (!error)
        return;
    g_autofree char *description = g_markup_printf_escaped(
        "%s\nYou can still edit the plan and export the part.", error->message);
    adw_status_page_set_description(ADW_STATUS_PAGE(self->no_gl), description);
    gtk_widget_set_visible(self->no_gl, TRUE);
    gtk_widget_set_opacity(GTK_WIDGET(self->scene), 0);
    gtk_widget_set_visible(GTK_WIDGET(self->dimensions), FALSE);
    gtk_widget_set_visible(GTK_WIDGET(self->axes), FALSE);
    gtk_widget_set_visible(self->tools, FALSE);
}

static gboolean pf_viewport_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(PF_VIEWPORT(widget)->scene));
}

static void pf_viewport_class_init(PfViewportClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    widget->grab_focus = pf_viewport_grab_focus;
    g_type_ensure(PF_TYPE_DIMENSION_LAYER);
    g_type_ensure(PF_TYPE_READOUT);
    g_type_ensure(PF_TYPE_SCENE);
    g_type_ensure(PF_TYPE_SELECTION_BAR);
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/viewport.ui");
    gtk_widget_class_bind_template_child(widget, PfViewport, scene);
    gtk_widget_class_bind_template_child(widget, PfViewport, dimensions);
    gtk_widget_class_bind_template_child(widget, PfViewport, readout);
    gtk_widget_class_bind_template_child(widget, PfViewport, selection_bar);
    gtk_widget_class_bind_template_child(widget, PfViewport, axes);
    gtk_widget_class_bind_template_child(widget, PfViewport, cube);
    gtk_widget_class_bind_template_child(widget, PfViewport, tools);
    gtk_widget_class_bind_template_child(widget, PfViewport, no_gl);
    gtk_widget_class_bind_template_child(widget, PfViewport, section);
    gtk_widget_class_bind_template_child(widget, PfViewport, section_x);
    gtk_widget_class_bind_template_child(widget, PfViewport, section_z);
    gtk_widget_class_bind_template_child(widget, PfViewport, section_flip);
    gtk_widget_class_bind_template_child(widget, PfViewport, section_share);
    gtk_widget_class_bind_template_callback(widget, on_section_changed);
    gtk_widget_class_install_action(widget, "view.look", "i", on_look);
    gtk_widget_class_install_action(widget, "view.section", NULL, on_section);
    for (int i = 0; i < (int)G_N_ELEMENTS(views); i++)
        gtk_widget_class_add_binding_action(widget, GDK_KEY_0 + i, 0, "view.look", "i", i);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_s, 0, "view.section", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_p, 0, "settings.perspective", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_g, 0, "settings.grid", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_f, 0, "win.fillet", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_c, 0, "win.chamfer", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_h, 0, "win.hole", NULL);
}

static void pf_viewport_init(PfViewport *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    pf_navigation_attach(self->scene);
    pf_picking_attach(self->scene);
    pf_axes_attach(self->axes, self->scene);
    pf_view_cube_attach(self->cube, self->scene);
    g_signal_connect_object(self->scene, "realize", G_CALLBACK(on_scene_realized), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
