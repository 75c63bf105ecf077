/* Names and measures the picks. */
#include "ui/selection-bar.h"

#include "ui/document/amounts.h"
#include "ui/document/features.h"
#include "ui/document/gauge.h"
#include "ui/text.h"

struct _PfSelectionBar {
    AdwBin parent_instance;

    GtkLabel *name, *measures;
    GtkWidget *fillet, *chamfer, *hole;

    PfSelection *selection;
};

G_DEFINE_FINAL_TYPE(PfSelectionBar, pf_selection_bar, ADW_TYPE_BIN)

static char *name_picks(const GArray *picks)
{
    static const char *const kinds[] = {
        [PF_ELEMENT_PLANE] = "Flat face",
        [PF_ELEMENT_CYLINDER] = "Cylindrical face",
        [PF_ELEMENT_CONE] = "Conical face",
        [PF_ELEMENT_SPHERE] = "Spherical face",
        [PF_ELEMENT_TORUS] = "Toroidal face",
        [PF_ELEMENT_SURFACE] = "Curved face",
        [PF_ELEMENT_LINE] = "Straight edge",
        [PF_ELEMENT_CIRCLE] = "Circular edge",
        [PF_ELEMENT_ARC] = "Arc",
        [PF_ELEMENT_CURVE] = "Curved edge",
    };
    const PfPicked *pick = &g_array_index(picks, PfPicked, 0);
    if (picks->len > 1)
        return g_strdup_printf("%u picked", picks->len);
    if (pick->naming && pick->naming->indices->len > 1)
        return g_strdup_printf("%s (%u %s)", pick->naming->name, pick->naming->indices->len,
                               pf_element_is_edge(pick->element) ? "edges" : "faces");
    return g_strdup(pick->naming ? pick->naming->name : kinds[pick->element->kind]);
}

static void update(PfSelectionBar *self)
{
    const GArray *picks = pf_selection_picks(self->selection);
    gtk_widget_set_visible(GTK_WIDGET(self), picks->len > 0);
    if (!picks->len)
        return;
    const PfPicked *all = (const PfPicked *)picks->data;
    gboolean inches =
        pf_plan_is_in_inches(pf_part_plan(pf_selection_preview(self->selection)->part));
    g_autofree char *name = name_picks(picks);
    g_autofree char *measures = picks->len == 1 ? pf_gauge_element(all[0].element, inches)
                                : picks->len == 2
                                    ? pf_gauge_pair(all[0].element, all[1].element, inches)
                                    : NULL;
    pf_label_show(self->name, name);
    pf_label_show(self->measures, measures);
    gtk_widget_set_visible(self->fillet, pf_feature_fits(self->selection, PF_ADD_FILLET));
    gtk_widget_set_visible(self->chamfer, pf_feature_fits(self->selection, PF_ADD_CHAMFER));
    gtk_widget_set_visible(self->hole, pf_feature_fits(self->selection, PF_ADD_HOLE));
}

void pf_selection_bar_bind(PfSelectionBar *self, PfSelection *selection)
{
    self->selection = selection;
    g_signal_connect_object(selection, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    update(self);
}

static void pf_selection_bar_class_init(PfSelectionBarClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/selection-bar.ui");
    gtk_widget_class_bind_template_child(widget, PfSelectionBar, name);
    gtk_widget_class_bind_template_child(widget, PfSelectionBar, measures);
    gtk_widget_class_bind_template_child(widget, PfSelectionBar, fillet);
    gtk_widget_class_bind_template_child(widget, PfSelectionBar, chamfer);
    gtk_widget_class_bind_template_child(widget, PfSelectionBar, hole);
}

static void pf_selection_bar_init(PfSelectionBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
