/* Keeps a parameter's row at its dimension. The row stays put while a rebuild hides the lines. */
#include "ui/dimension-layer.h"

#include "ui/dimension-figure.h"
#include "ui/parameter-row.h"

#define GAP 3 /* logical pixels between the row and its anchor */

struct _PfDimensionLayer {
    GtkWidget parent_instance;

    PfScene *scene;
    GtkWidget *row;
    PfDimensionFigure figure;
};

G_DEFINE_FINAL_TYPE(PfDimensionLayer, pf_dimension_layer, GTK_TYPE_WIDGET)

static const PfDimension *find_dimension(PfDimensionLayer *self)
{
    const PfDimension *dimension = pf_selection_dimension(pf_scene_selection(self->scene));
    return dimension && dimension->n_places ? dimension : NULL;
}

static void on_moved(PfDimensionLayer *self)
{
    if (self->row)
        gtk_widget_queue_allocate(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void update(PfDimensionLayer *self)
{
    PfSelection *selection = pf_scene_selection(self->scene);
    const char *name = pf_selection_parameter(selection);
    if (self->row && g_strcmp0(name, pf_parameter_row_name(PF_PARAMETER_ROW(self->row))) != 0)
        g_clear_pointer(&self->row, gtk_widget_unparent);
    if (!self->row && find_dimension(self)) {
        self->row = pf_parameter_row_new(selection, name, TRUE);
        gtk_widget_set_parent(self->row, GTK_WIDGET(self));
    }
    if (self->row)
        pf_parameter_row_update(PF_PARAMETER_ROW(self->row));
    on_moved(self);
}

void pf_dimension_layer_bind(PfDimensionLayer *self, PfScene *scene)
{
    self->scene = scene;
    g_signal_connect_object(pf_scene_selection(scene), "changed", G_CALLBACK(update), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(scene, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
}

void pf_dimension_layer_commit(PfDimensionLayer *self)
{
    if (self->row)
        pf_parameter_row_commit(PF_PARAMETER_ROW(self->row));
}

static void pf_dimension_layer_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    PfDimensionLayer *self = PF_DIMENSION_LAYER(widget);
    if (!self->row)
        return;
    if (find_dimension(self))
        self->figure = pf_dimension_figure(self->scene, find_dimension(self));
    GtkAllocation box;
    gtk_widget_measure(self->row, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &box.width, NULL, NULL);
    gtk_widget_measure(self->row, GTK_ORIENTATION_VERTICAL, box.width, NULL, &box.height, NULL,
                       NULL);
    PfVec out = self->figure.outward;
    PfVec centre = pf_vec_along(self->figure.anchor, out,
                                GAP + (fabs(out.x) * box.width + fabs(out.y) * box.height) / 2);
    box.x = (int)fmax(fmin(centre.x - box.width / 2.0, width - box.width), 0);
    box.y = (int)fmax(fmin(centre.y - box.height / 2.0, height - box.height), 0);
    gtk_widget_size_allocate(self->row, &box, -1);
}

static void pf_dimension_layer_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    PfDimensionLayer *self = PF_DIMENSION_LAYER(widget);
    if (self->row && find_dimension(self)) {
        graphene_rect_t bounds =
            GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
        cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, &bounds);
        pf_dimension_figure_draw(&self->figure, self->scene, cairo);
        cairo_destroy(cairo);
    }
    GTK_WIDGET_CLASS(pf_dimension_layer_parent_class)->snapshot(widget, snapshot);
}

/* The pointer goes through to the scene, except at the row. */
static gboolean pf_dimension_layer_contains(GtkWidget *widget, double x, double y)
{
    return FALSE;
}

static void pf_dimension_layer_dispose(GObject *object)
{
    g_clear_pointer(&PF_DIMENSION_LAYER(object)->row, gtk_widget_unparent);
    G_OBJECT_CLASS(pf_dimension_layer_parent_class)->dispose(object);
}

static void pf_dimension_layer_class_init(PfDimensionLayerClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = pf_dimension_layer_dispose;
    GTK_WIDGET_CLASS(klass)->size_allocate = pf_dimension_layer_size_allocate;
    GTK_WIDGET_CLASS(klass)->snapshot = pf_dimension_layer_snapshot;
    GTK_WIDGET_CLASS(klass)->contains = pf_dimension_layer_contains;
}

static void pf_dimension_layer_init(PfDimensionLayer *self)
{
}
