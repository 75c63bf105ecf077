/* A parameter's field, applied on Enter and on leaving it. */
#include "ui/parameter-row.h"

#include "ui/text.h"

struct _PfParameterRow {
    GtkBox parent_instance;

    GtkLabel *title, *source, *value, *fault;
    GtkEditable *entry;
    GtkOrientable *line;

    PfDocument *document;
    char *name;
    char *applied; /* the text that the document knows of; any other is half-typed */
};

G_DEFINE_FINAL_TYPE(PfParameterRow, pf_parameter_row, GTK_TYPE_BOX)

static const struct {
    const char *name; /* also the tag's style class */
    const char *meaning;
} sources[] = {
    [PF_SOURCE_STATED] = {"stated", "Given in the prompt, or typed by you"},
    [PF_SOURCE_DERIVED] = {"derived", "Calculated from other parameters"},
    [PF_SOURCE_ASSUMED] = {"assumed", "Not in the prompt: check this value"},
};

static void remember_text(PfParameterRow *self, const char *text)
{
    g_free(self->applied);
    self->applied = g_strdup(text);
}

static void show_source(PfParameterRow *self, const PfParameter *parameter)
{
    const char *name = sources[parameter->source].name;
    gtk_label_set_text(self->source, name);
    gtk_widget_set_css_classes(GTK_WIDGET(self->source), (const char *[]){"tag", name, NULL});
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->source), sources[parameter->source].meaning);
}

void pf_parameter_row_update(PfParameterRow *self)
{
    const PfParameter *parameter = pf_plan_parameter(pf_document_plan(self->document), self->name);
    const PfFaults *faults = pf_document_faults(self->document);
    const char *rejected = pf_faults_rejected_text(faults, self->name);
    const char *fault = pf_faults_of_parameter(faults, self->name);

    const char *text = rejected ? rejected : parameter->text;
    if (g_strcmp0(text, self->applied) != 0) {
        remember_text(self, text);
        gtk_editable_set_text(self->entry, text);
        gtk_editable_set_position(self->entry, -1);
    }
    show_source(self, parameter);
    /* A formula that would not fit beside its name gets a line of its own. */
    gboolean fits = g_utf8_strlen(parameter->text, -1) <= gtk_editable_get_width_chars(self->entry);
    gtk_orientable_set_orientation(self->line,
                                   fits ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);

    g_autofree char *value = pf_parameter_format(parameter);
    g_autofree char *equals = g_strconcat("= ", value, NULL);
    pf_label_show(self->value, rejected || g_str_equal(value, text) ? NULL : equals);
    pf_label_show(self->fault, fault);
    if (fault)
        gtk_widget_add_css_class(GTK_WIDGET(self->entry), "error");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self->entry), "error");
}

static void apply(PfParameterRow *self)
{
    if (pf_document_activity(self->document) == PF_ACTIVITY_GENERATING)
        return;
    g_autofree char *typed = g_strdup(gtk_editable_get_text(self->entry));
    remember_text(self, typed);
    pf_document_edit(self->document, self->name, typed);
}

void pf_parameter_row_commit(PfParameterRow *self)
{
    if (g_strcmp0(gtk_editable_get_text(self->entry), self->applied) != 0)
        apply(self);
}

static void on_leave(PfParameterRow *self)
{
    gtk_editable_select_region(self->entry, 0, 0);
    pf_parameter_row_commit(self);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    PfParameterRow *self = PF_PARAMETER_ROW(widget);
    const PfParameter *parameter = pf_plan_parameter(pf_document_plan(self->document), self->name);
    if (g_str_equal(gtk_editable_get_text(self->entry), parameter->text))
        return GDK_EVENT_PROPAGATE;
    gtk_editable_set_text(self->entry, parameter->text);
    gtk_editable_set_position(self->entry, -1);
    apply(self);
    return GDK_EVENT_STOP;
}

const char *pf_parameter_row_name(PfParameterRow *self)
{
    return self->name;
}

GtkWidget *pf_parameter_row_new(PfDocument *document, const char *name)
{
    PfParameterRow *self = g_object_new(PF_TYPE_PARAMETER_ROW, NULL);
    self->document = document;
    self->name = g_strdup(name);
    gtk_label_set_text(self->title, name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
    return GTK_WIDGET(self);
}

static void pf_parameter_row_finalize(GObject *object)
{
    PfParameterRow *self = PF_PARAMETER_ROW(object);
    g_free(self->name);
    g_free(self->applied);
    G_OBJECT_CLASS(pf_parameter_row_parent_class)->finalize(object);
}

static void pf_parameter_row_class_init(PfParameterRowClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = pf_parameter_row_finalize;
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/parameter-row.ui");
    gtk_widget_class_bind_template_child(widget, PfParameterRow, title);
    gtk_widget_class_bind_template_child(widget, PfParameterRow, source);
    gtk_widget_class_bind_template_child(widget, PfParameterRow, value);
    gtk_widget_class_bind_template_child(widget, PfParameterRow, fault);
    gtk_widget_class_bind_template_child(widget, PfParameterRow, entry);
    gtk_widget_class_bind_template_child(widget, PfParameterRow, line);
    gtk_widget_class_bind_template_callback(widget, apply);
    gtk_widget_class_bind_template_callback(widget, on_leave);
    gtk_widget_class_add_binding(widget, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void pf_parameter_row_init(PfParameterRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
