/* Keeps the selection true of the document, and asks the worker about it off the main thread. */
#include "ui/document/selection.h"

#include "engine/plan/blocks.h"
#include "ui/document/inquiry.h"
#include "ui/document/rebuild.h"

struct _PfSelection {
    GObject parent_instance;

    PfDocument *document;
    guint subject;
    PfPreview *whole, *shown;
    guint n_steps;
    char *step, *parameter;
    PfDimension *dimension;
    GArray *picks;
    guint n_asked; /* of the picks, whose names have been looked for */
    PfJob *building, *measuring, *naming;
};

G_DEFINE_FINAL_TYPE(PfSelection, pf_selection, G_TYPE_OBJECT)

static void emit_changed(PfSelection *self)
{
    g_signal_emit_by_name(self, "changed");
}

static void ignore(gpointer owner)
{
}

static void assign(char **slot, const char *text)
{
    g_autofree char *replaced = *slot;
    *slot = g_strdup(text);
}

static void on_measured(gpointer owner, gpointer dimension, const GError *error)
{
    PfSelection *self = owner;
    g_clear_pointer(&self->measuring, pf_job_drop);
    g_free(self->dimension);
    self->dimension = g_memdup2(dimension, dimension ? sizeof(PfDimension) : 0);
    emit_changed(self);
}

/* While a rebuild is due, the worker has better things to do. */
static void measure(PfSelection *self)
{
    static const PfJobListener listener = {ignore, NULL, on_measured};
    g_clear_pointer(&self->measuring, pf_job_drop);
    g_clear_pointer(&self->dimension, g_free);
    if (self->parameter && self->shown && pf_document_activity(self->document) == PF_ACTIVITY_NONE)
        self->measuring = pf_inquiry_dimension(self->shown, self->parameter, &listener, self);
}

static void name_next(PfSelection *self);

static void on_named(gpointer owner, gpointer result, const GError *error)
{
    PfSelection *self = owner;
    g_clear_pointer(&self->naming, pf_job_drop);
    g_array_index(self->picks, PfPicked, self->n_asked++).naming =
        result ? g_steal_pointer((PfNaming **)result) : NULL;
    name_next(self);
    emit_changed(self);
}

static void name_next(PfSelection *self)
{
    static const PfJobListener listener = {ignore, NULL, on_named};
    g_clear_pointer(&self->naming, pf_job_drop);
    if (self->n_asked < self->picks->len)
        self->naming = pf_inquiry_name(self->shown,
                                       g_array_index(self->picks, PfPicked, self->n_asked).element,
                                       &listener, self);
}

static void clear_picks(PfSelection *self)
{
    g_array_set_size(self->picks, self->n_asked = 0);
    name_next(self);
}

static void show(PfSelection *self, PfPreview *preview)
{
    clear_picks(self);
    pf_preview_assign(&self->shown, preview);
    measure(self);
    emit_changed(self);
}

static void on_built(gpointer owner, gpointer preview, const GError *error)
{
    PfSelection *self = owner;
    g_clear_pointer(&self->building, pf_job_drop);
    if (!preview)
        self->n_steps = 0;
    show(self, preview ? preview : self->whole);
}

static void choose_solid(PfSelection *self)
{
    static const PfJobListener listener = {ignore, NULL, on_built};
    const PfPlan *plan = self->whole ? pf_part_plan(self->whole->part) : NULL;
    g_clear_pointer(&self->building, pf_job_drop);
    if (!plan || self->n_steps >= plan->steps->len)
        self->n_steps = 0;
    if (!self->n_steps) {
        show(self, self->whole);
        return;
    }
    g_autoptr(PfPlan) first = pf_plan_first_steps(plan, self->n_steps);
    self->building = pf_rebuild_start(first, &listener, self);
    emit_changed(self);
}

static void on_document_changed(PfSelection *self)
{
    const PfPlan *plan = pf_document_plan(self->document);
    gboolean same_part = plan && self->subject == pf_document_subject(self->document);
    self->subject = pf_document_subject(self->document);
    if (self->step && !(same_part && pf_plan_step(plan, self->step)))
        assign(&self->step, NULL);
    if (self->parameter && !(same_part && pf_plan_parameter(plan, self->parameter)))
        pf_selection_focus_parameter(self, NULL);
    self->n_steps = same_part ? self->n_steps : 0;
    if (self->whole == pf_document_preview(self->document)) {
        emit_changed(self);
        return;
    }
    pf_preview_assign(&self->whole, pf_document_preview(self->document));
    choose_solid(self);
}

PfSelection *pf_selection_new(PfDocument *document)
{
    PfSelection *self = g_object_new(PF_TYPE_SELECTION, NULL);
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    on_document_changed(self);
    return self;
}

PfDocument *pf_selection_document(PfSelection *self)
{
    return self->document;
}

PfPreview *pf_selection_preview(PfSelection *self)
{
    return self->shown;
}

guint pf_selection_n_steps(PfSelection *self)
{
    return self->n_steps;
}

void pf_selection_show_steps(PfSelection *self, guint n_steps)
{
    if (n_steps == self->n_steps)
        return;
    self->n_steps = n_steps;
    choose_solid(self);
}

const char *pf_selection_step(PfSelection *self)
{
    return self->step;
}

void pf_selection_select_step(PfSelection *self, const char *name)
{
    clear_picks(self);
    assign(&self->step, name);
    emit_changed(self);
}

const char *pf_selection_parameter(PfSelection *self)
{
    return self->parameter;
}

const PfDimension *pf_selection_dimension(PfSelection *self)
{
    return self->dimension;
}

void pf_selection_focus_parameter(PfSelection *self, const char *name)
{
    if (g_strcmp0(name, self->parameter) == 0)
        return;
    assign(&self->parameter, name);
    measure(self);
    emit_changed(self);
}

const GArray *pf_selection_picks(PfSelection *self)
{
    return self->picks;
}

void pf_selection_pick(PfSelection *self, const PfElement *element, PfVec point, gboolean toggle)
{
    if (!toggle)
        clear_picks(self);
    guint at = 0;
    while (at < self->picks->len && g_array_index(self->picks, PfPicked, at).element != element)
        at++;
    if (at < self->picks->len) {
        g_array_remove_index(self->picks, at);
        self->n_asked -= at < self->n_asked;
    } else if (element) {
        g_array_append_vals(self->picks, &(PfPicked){element, point}, 1);
    }
    name_next(self);
    const PfPicked *last =
        self->picks->len ? &g_array_index(self->picks, PfPicked, self->picks->len - 1) : NULL;
    const PfStep *step =
        last ? pf_part_plan(self->shown->part)->steps->pdata[last->element->step] : NULL;
    assign(&self->step, step ? step->name : NULL);
    assign(&self->parameter, NULL);
    measure(self);
    emit_changed(self);
}

gboolean pf_selection_is_busy(PfSelection *self)
{
    return self->building || self->measuring || self->naming;
}

gboolean pf_selection_is_named(PfSelection *self)
{
    gboolean named = self->picks->len && self->shown == self->whole &&
                     pf_document_is_built(self->document) &&
                     pf_document_is_editable(self->document);
    for (guint i = 0; i < self->picks->len; i++)
        named &= g_array_index(self->picks, PfPicked, i).naming != NULL;
    return named;
}

static void picked_clear(gpointer picked)
{
    pf_naming_free(((PfPicked *)picked)->naming);
}

static void pf_selection_finalize(GObject *object)
{
    PfSelection *self = PF_SELECTION(object);
    g_clear_pointer(&self->building, pf_job_drop);
    g_clear_pointer(&self->measuring, pf_job_drop);
    g_clear_pointer(&self->naming, pf_job_drop);
    pf_preview_assign(&self->whole, NULL);
    pf_preview_assign(&self->shown, NULL);
    g_array_unref(self->picks);
    g_free(self->step);
    g_free(self->parameter);
    g_free(self->dimension);
    g_object_unref(self->document);
    G_OBJECT_CLASS(pf_selection_parent_class)->finalize(object);
}

static void pf_selection_class_init(PfSelectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = pf_selection_finalize;
    g_signal_new("changed", PF_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void pf_selection_init(PfSelection *self)
{
    self->picks = g_array_new(FALSE, FALSE, sizeof(PfPicked));
    g_array_set_clear_func(self->picks, picked_clear);
}
