/* Writes a fillet, a chamfer or a hole as a step of the plan. */
#include "ui/document/features.h"

#include "engine/plan/amend.h"
#include "engine/plan/rename.h"
#include "ui/document/amounts.h"

/* A click that is within this part of a face's size of its middle means the middle. */
#define CENTRE_SNAP 0.06

typedef struct {
    const PfPlan *plan;
    gboolean inches;
    GString *text;
    char *step, *first;
} Draft;

gboolean pf_feature_fits(PfSelection *selection, PfAddition addition)
{
    const GArray *picks = pf_selection_picks(selection);
    gboolean fits =
        pf_selection_is_named(selection) && (addition != PF_ADD_HOLE || picks->len == 1);
    for (guint i = 0; fits && i < picks->len; i++) {
        const PfPicked *pick = &g_array_index(picks, PfPicked, i);
        fits = pf_element_is_edge(pick->element) != (addition == PF_ADD_HOLE) &&
               pick->naming->indices->len;
    }
    return fits;
}

static void begin_step(Draft *draft, const char *name, const char *sentence)
{
    draft->step = pf_plan_free_name(draft->plan, name);
    g_string_printf(draft->text, "step %s \"%s\"\n", draft->step, sentence);
}

/* Returns the parameter's name. */
static char *add_length(Draft *draft, const char *role, double mm)
{
    g_autofree char *stem = g_strjoin("_", draft->step, role, NULL);
    g_autofree char *value = pf_amount_length(mm, draft->inches);
    char *name = pf_plan_free_name(draft->plan, stem);
    g_string_append_printf(draft->text, "  %s = %s\n", name, value);
    draft->first = draft->first ? draft->first : g_strdup(name);
    return name;
}

/* The shortest side of a face's bounds that is not its thickness. */
static double breadth(const PfElement *face)
{
    PfVec size = pf_vec_sub(face->box.max, face->box.min);
    const double sides[] = {size.x, size.y, size.z};
    double least = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        least = sides[axis] > 1e-3 * pf_box_diagonal(face->box) ? fmin(least, sides[axis]) : least;
    return least;
}

static void write_blend(Draft *draft, const GArray *picks, const PfMesh *mesh, gboolean round)
{
    double room = INFINITY;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < picks->len; i++) {
        const PfPicked *pick = &g_array_index(picks, PfPicked, i);
        for (int side = 0; side < 2; side++)
            room = fmin(room, breadth(&mesh->elements[pick->element->faces[side]]));
        if (!g_ptr_array_find_with_equal_func(names, pick->naming->name, g_str_equal, NULL))
            g_ptr_array_add(names, pick->naming->name);
    }
    begin_step(draft, round ? "fillet" : "chamfer", round ? "Fillet" : "Chamfer");
    g_autofree char *size = add_length(draft, round ? "radius" : "size",
                                       pf_amount_round_step(fmin(room / 5, 2), draft->inches));
    g_autofree char *edges = g_strjoinv(" ", (char **)names->pdata);
    g_string_append_printf(draft->text, "  %s %s %s\n", round ? "fillet" : "chamfer", size, edges);
}

static void write_hole(Draft *draft, const PfPicked *pick)
{
    const PfFrame *sketch = &pick->naming->sketch;
    double room = breadth(pick->element), grid = pf_amount_round_step(room / 40, draft->inches);
    begin_step(draft, "hole", "Hole");
    g_autofree char *diameter =
        add_length(draft, "diameter", pf_amount_round_step(room / 5, draft->inches));
    g_auto(GStrv) place = g_new0(char *, 3);
    for (int axis = 0; axis < 2; axis++) {
        double offset =
            pf_vec_dot(pf_vec_sub(pick->point, sketch->origin), axis ? sketch->y : sketch->x);
        place[axis] =
            add_length(draft, axis ? "y" : "x",
                       fabs(offset) < CENTRE_SNAP * room ? 0 : grid * round(offset / grid));
    }
    g_string_append_printf(draft->text,
                           "  sketch %s\n  circle %s at %s %s\n  extrude through_wall cut\n",
                           pick->naming->name, diameter, place[0], place[1]);
}

char *pf_feature_add_to(PfSelection *selection, PfAddition addition)
{
    g_return_val_if_fail(pf_feature_fits(selection, addition), NULL);
    PfDocument *document = pf_selection_document(selection);
    const GArray *picks = pf_selection_picks(selection);
    g_autoptr(GString) text = g_string_new(NULL);
    Draft draft = {pf_document_plan(document), pf_plan_is_in_inches(pf_document_plan(document)),
                   text};
    if (addition == PF_ADD_HOLE)
        write_hole(&draft, &g_array_index(picks, PfPicked, 0));
    else
        write_blend(&draft, picks, pf_selection_preview(selection)->mesh,
                    addition == PF_ADD_FILLET);
    g_autoptr(PfPlan) plan = pf_plan_amend(draft.plan, text->str, NULL);
    pf_document_change(document, plan, draft.first);
    pf_selection_select_step(selection, draft.step);
    g_free(draft.step);
    return draft.first;
}
