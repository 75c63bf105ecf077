/* Switches between the cards and the source. The source is made when it is first wanted. */
#include "ui/plan-panel.h"

#include "ui/scrubber.h"
#include "ui/source-view.h"
#include "ui/step-list.h"

struct _PfPlanPanel {
    AdwBin parent_instance;

    GtkStack *pages;
    PfStepList *steps;
    AdwBin *source_page;
    PfScrubber *scrubber;

    PfSelection *selection;
    PfSourceView *source;
};

G_DEFINE_FINAL_TYPE(PfPlanPanel, pf_plan_panel, ADW_TYPE_BIN)

static gboolean shows_source(PfPlanPanel *self)
{
    return gtk_stack_get_visible_child(self->pages) == GTK_WIDGET(self->source_page);
}

static void on_switched(PfPlanPanel *self)
{
    pf_plan_panel_commit(self);
    if (self->source || !shows_source(self))
        return;
    self->source = g_object_new(PF_TYPE_SOURCE_VIEW, NULL);
    pf_source_view_bind(self->source, self->selection);
    adw_bin_set_child(self->source_page, GTK_WIDGET(self->source));
}

void pf_plan_panel_bind(PfPlanPanel *self, PfSelection *selection)
{
    self->selection = selection;
    pf_step_list_bind(self->steps, selection);
    pf_scrubber_bind(self->scrubber, selection);
    g_signal_connect_object(self->pages, "notify::visible-child", G_CALLBACK(on_switched), self,
                            G_CONNECT_SWAPPED);
}

void pf_plan_panel_commit(PfPlanPanel *self)
{
    pf_step_list_commit(self->steps);
    if (self->source)
        pf_source_view_commit(self->source);
}

void pf_plan_panel_switch(PfPlanPanel *self)
{
    GtkWidget *page = shows_source(self) ? GTK_WIDGET(self->steps) : GTK_WIDGET(self->source_page);
    gtk_stack_set_visible_child(self->pages, page);
    if (shows_source(self))
        gtk_widget_grab_focus(GTK_WIDGET(self->source));
    else
        gtk_widget_child_focus(page, GTK_DIR_TAB_FORWARD);
}

void pf_plan_panel_edit(PfPlanPanel *self, const char *parameter)
{
    gtk_stack_set_visible_child(self->pages, GTK_WIDGET(self->steps));
    pf_step_list_edit(self->steps, parameter);
}

static void pf_plan_panel_dispose(GObject *object)
{
    PfPlanPanel *self = PF_PLAN_PANEL(object);
    if (self->pages)
        g_signal_handlers_disconnect_by_data(g_steal_pointer(&self->pages), self);
    G_OBJECT_CLASS(pf_plan_panel_parent_class)->dispose(object);
}

static void pf_plan_panel_class_init(PfPlanPanelClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = pf_plan_panel_dispose;
    g_type_ensure(PF_TYPE_SCRUBBER);
    g_type_ensure(PF_TYPE_STEP_LIST);
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/plan-panel.ui");
    gtk_widget_class_bind_template_child(widget, PfPlanPanel, pages);
    gtk_widget_class_bind_template_child(widget, PfPlanPanel, steps);
    gtk_widget_class_bind_template_child(widget, PfPlanPanel, source_page);
    gtk_widget_class_bind_template_child(widget, PfPlanPanel, scrubber);
}

static void pf_plan_panel_init(PfPlanPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
