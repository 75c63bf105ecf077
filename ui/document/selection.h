/* What the designer is looking at, which links a document's plan and its solid both ways: the step
 * that the solid is shown after, the focused parameter, and the picked step, faces and edges.
 *
 * None of it is saved or undone. It emits "changed" when any of it differs, the preview included.
 */
#pragma once

#include "engine/build/inspect.h"
#include "ui/document/document.h"

G_BEGIN_DECLS

#define PF_TYPE_SELECTION (pf_selection_get_type())
G_DECLARE_FINAL_TYPE(PfSelection, pf_selection, PF, SELECTION, GObject)

typedef struct {
    const PfElement *element; /* of the preview's mesh */
    PfVec point;              /* where it was clicked */
    PfNaming *naming;         /* NULL until it is known, or if there is none */
} PfPicked;

PfSelection *pf_selection_new(PfDocument *document);
PfDocument *pf_selection_document(PfSelection *self);

/* The solid to show: the document's, or that of its first steps. May be NULL. */
PfPreview *pf_selection_preview(PfSelection *self);
/* How many steps that is to be of, or 0 for all. */
guint pf_selection_n_steps(PfSelection *self);
void pf_selection_show_steps(PfSelection *self, guint n_steps);

/* The selected step's name, or NULL. Selecting one lets go of the picks. */
const char *pf_selection_step(PfSelection *self);
void pf_selection_select_step(PfSelection *self, const char *name);

/* The parameter whose dimension is wanted, or NULL; and that dimension, once it is known. */
const char *pf_selection_parameter(PfSelection *self);
const PfDimension *pf_selection_dimension(PfSelection *self);
void pf_selection_focus_parameter(PfSelection *self, const char *name);

/* PfPicked, in the order of picking. They last as long as the preview does. */
const GArray *pf_selection_picks(PfSelection *self);
/* Picks @element and selects its step, or with NULL clears everything. With @toggle, the other
 * picks stay. */
void pf_selection_pick(PfSelection *self, const PfElement *element, PfVec point, gboolean toggle);
/* Whether names or a dimension are still being found, or a solid built. */
gboolean pf_selection_is_busy(PfSelection *self);
/* Whether the picks are of the present plan's whole solid, and each has a name in it. */
gboolean pf_selection_is_named(PfSelection *self);

G_END_DECLS
