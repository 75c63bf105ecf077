/* A parameter's field, applied on Enter and on leaving it. Dragging its name changes it too. */
#include "ui/parameter-row.h"

#include "ui/document/amounts.h"
#include "ui/text.h"

#define DRAG_PITCH 5.0 /* logical pixels to a step */

struct _PfParameterRow {
    GtkBox parent_instance;

    GtkLabel *title, *source, *value, *fault;
    GtkEditable *entry;
    GtkOrientable *line;
    GtkWidget *heading;

    PfSelection *selection;
    PfDocument *document;
    char *name;
    char *applied; /* the text that the document knows of; any other is half-typed */
    char *dragged; /* the value when the drag began */
    guint gesture;

    /* What it last showed. */
    char *shown_text;
    double shown_value;
    PfSource shown_source;
    gboolean was_plain;
};

G_DEFINE_FINAL_TYPE(PfParameterRow, pf_parameter_row, GTK_TYPE_BOX)

static const struct {
    const char *name; /* also the tag's style class */
    const char *meaning;
} sources[] = {
    [PF_SOURCE_STATED] = {"stated", "Given in the prompt, or typed by you"},
    [PF_SOURCE_DERIVED] = {"derived", "Calculated from other parameters"},
    [PF_SOURCE_ASSUMED] = {"assumed", "Not in the prompt: check this value"},
    [PF_SOURCE_ESTIMATED] = {"estimated", "Measured in a picture: check it on the part"},
};

static void remember_text(PfParameterRow *self, const char *text)
{
    g_free(self->applied);
    self->applied = g_strdup(text);
}

static void show_source(PfParameterRow *self, const PfParameter *parameter)
{
    const char *name = sources[parameter->source].name;
    if (g_str_equal(gtk_label_get_text(self->source), name))
        return;
    gtk_label_set_text(self->source, name);
    gtk_widget_set_css_classes(GTK_WIDGET(self->source), (const char *[]){"tag", name, NULL});
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->source), sources[parameter->source].meaning);
}

/* Under the field goes what a formula comes to, and what a follow-up has just replaced. */
static void show_value(PfParameterRow *self, const PfParameter *parameter)
{
    const PfPlan *baseline = pf_document_baseline(self->document);
    const PfParameter *was = baseline ? pf_plan_parameter(baseline, self->name) : NULL;
    gboolean changed = was && !g_str_equal(was->text, parameter->text);
    gboolean inches =
        parameter->type == PF_TYPE_LENGTH && pf_plan_is_in_inches(pf_document_plan(self->document));
    g_autofree char *value =
        inches ? pf_amount_length(parameter->value, TRUE) : pf_parameter_format(parameter);
    g_autofree char *plain = inches && g_str_has_suffix(parameter->text, " in")
                                 ? pf_amount_nudge(parameter->text, 0)
                                 : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    if (changed)
        g_string_printf(text, "was %s", was->text);
    if (!plain && !g_str_equal(value, parameter->text))
        g_string_append_printf(text, "%s= %s", changed ? ", now " : "", value);
    gboolean hidden = pf_faults_rejected_text(pf_document_faults(self->document), self->name) ||
                      !gtk_widget_get_visible(self->heading);
    pf_label_show(self->value, hidden ? NULL : text->str);
    pf_widget_set_class(self->entry, "accent", changed);
}

/* A long plan has a thousand rows, and an edit changes few. A @plain one has no fault and no
 * earlier value to show. Returns whether there is anything new to show. */
static gboolean note_change(PfParameterRow *self, const PfParameter *parameter, const char *text,
                            gboolean plain)
{
    if (plain && self->was_plain && self->shown_value == parameter->value &&
        self->shown_source == parameter->source && g_str_equal(text, self->applied) &&
        g_str_equal(text, self->shown_text))
        return FALSE;
    self->was_plain = plain;
    self->shown_value = parameter->value;
    self->shown_source = parameter->source;
    g_free(self->shown_text);
    self->shown_text = g_strdup(text);
    return TRUE;
}

void pf_parameter_row_update(PfParameterRow *self)
{
    const PfParameter *parameter = pf_plan_parameter(pf_document_plan(self->document), self->name);
    const PfFaults *faults = pf_document_faults(self->document);
    const char *rejected = pf_faults_rejected_text(faults, self->name);
    const char *fault = pf_faults_of_parameter(faults, self->name);

    const char *text = rejected ? rejected : parameter->text;
    if (!note_change(self, parameter, text, !fault && !pf_document_baseline(self->document)))
        return;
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

    show_value(self, parameter);
    pf_label_show(self->fault, fault);
    pf_widget_set_class(self->entry, "error", fault != NULL);
}

/* A row may outlast its parameter, while it is being removed. */
static gboolean can_edit(PfParameterRow *self)
{
    return pf_document_is_editable(self->document) &&
           pf_plan_parameter(pf_document_plan(self->document), self->name);
}

static void apply(PfParameterRow *self)
{
    if (!can_edit(self))
        return;
    g_autofree char *typed = g_strdup(gtk_editable_get_text(self->entry));
    remember_text(self, typed);
    pf_document_edit(self->document, self->name, typed, 0);
}

void pf_parameter_row_commit(PfParameterRow *self)
{
    if (g_strcmp0(gtk_editable_get_text(self->entry), self->applied) != 0)
        apply(self);
}

static void nudge(PfParameterRow *self, const char *from, int steps)
{
    g_autofree char *text = pf_amount_nudge(from, steps);
    if (text && can_edit(self))
        pf_document_edit(self->document, self->name, text, self->gesture);
}

static void on_enter(PfParameterRow *self)
{
    self->gesture = pf_document_begin_gesture(self->document);
    pf_selection_focus_parameter(self->selection, self->name);
}

static void on_drag_begin(PfParameterRow *self)
{
    gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->entry));
    pf_parameter_row_commit(self);
    on_enter(self);
    g_free(self->dragged);
    self->dragged = g_strdup(self->applied);
}

static void on_drag(PfParameterRow *self, double dx)
{
    nudge(self, self->dragged, (int)(dx / DRAG_PITCH));
}

/* Up and Down move the value by a step, and with Shift by ten. F2 renames. */
static gboolean on_key(PfParameterRow *self, guint key, guint code, GdkModifierType state)
{
    int way = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (key == GDK_KEY_F2)
        return gtk_widget_activate_action(GTK_WIDGET(self), "win.rename", "s", self->name);
    if (!way || (state & (GDK_ALT_MASK | GDK_CONTROL_MASK)))
        return GDK_EVENT_PROPAGATE;
    pf_parameter_row_commit(self);
    nudge(self, self->applied, state & GDK_SHIFT_MASK ? 10 * way : way);
    return GDK_EVENT_STOP;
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

GtkWidget *pf_parameter_row_new(PfSelection *selection, const char *name, gboolean bare)
{
    PfParameterRow *self = g_object_new(PF_TYPE_PARAMETER_ROW, NULL);
    self->selection = selection;
    self->document = pf_selection_document(selection);
    self->name = g_strdup(name);
    gtk_label_set_text(self->title, name);
    gtk_widget_set_visible(self->heading, !bare);
    pf_widget_set_class(self, "callout", bare);
    if (bare)
        g_object_set(self->entry, "width-chars", 9, "max-width-chars", 9, "xalign", 0.5, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
    return GTK_WIDGET(self);
}

static gboolean pf_parameter_row_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(PF_PARAMETER_ROW(widget)->entry));
}

static void pf_parameter_row_finalize(GObject *object)
{
    PfParameterRow *self = PF_PARAMETER_ROW(object);
    g_free(self->name);
    g_free(self->applied);
    g_free(self->dragged);
    g_free(self->shown_text);
    G_OBJECT_CLASS(pf_parameter_row_parent_class)->finalize(object);
}

static void pf_parameter_row_class_init(PfParameterRowClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = pf_parameter_row_finalize;
    widget->grab_focus = pf_parameter_row_grab_focus;
    gtk_widget_class_set_template_from_resource(widget, "/app/planform/Planform/parameter-row.ui");
    gtk_widget_class_bind_template_child(widget, PfParameterRow, title);
    gtk_widget_class_bind_template_child(widget, PfParameterRow, source);
    gtk_widget_class_bind_template_child(widget, PfParameterRow, value);
    gtk_widget_class_bind_template_child(widget, PfParameterRow, fault);
    gtk_widget_class_bind_template_child(widget, PfParameterRow, entry);
    gtk_widget_class_bind_template_child(widget, PfParameterRow, line);
    gtk_widget_class_bind_template_child(widget, PfParameterRow, heading);
    gtk_widget_class_bind_template_callback(widget, apply);
    gtk_widget_class_bind_template_callback(widget, on_enter);
    gtk_widget_class_bind_template_callback(widget, on_drag_begin);
    gtk_widget_class_bind_template_callback(widget, on_drag);
    gtk_widget_class_bind_template_callback(widget, on_key);
    gtk_widget_class_bind_template_callback(widget, on_leave);
    gtk_widget_class_add_binding(widget, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void pf_parameter_row_init(PfParameterRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->title), "ew-resize");
}
