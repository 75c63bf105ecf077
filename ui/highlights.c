/* From the faintest to the strongest: the selected step, what the picks' names also find, the
 * hovered element, and the picks. */
#include "ui/highlights.h"

static const float step_colour[] = {0.62F, 0.86F, 0.84F}, kin_colour[] = {1.0F, 0.80F, 0.45F},
                   hovered_face[] = {0.76F, 0.86F, 0.98F}, hovered_edge[] = {0.10F, 0.45F, 0.95F},
                   picked_face[] = {1.0F, 0.72F, 0.30F}, picked_edge[] = {1.0F, 0.47F, 0.0F};

static void add(GArray *highlights, const PfElement *element, const float *colour)
{
    g_array_append_vals(highlights, &(PfHighlight){element, colour}, 1);
}

static void add_kin(GArray *highlights, const PfMesh *mesh, const PfPicked *pick)
{
    g_autoptr(GHashTable) found = g_hash_table_new(g_int_hash, g_int_equal);
    for (guint i = 0; i < pick->naming->indices->len; i++)
        g_hash_table_add(found, &g_array_index(pick->naming->indices, int, i));
    for (const PfElement *at = mesh->elements; at < mesh->elements + mesh->n_elements; at++)
        if (pf_element_is_edge(at) == pf_element_is_edge(pick->element) &&
            g_hash_table_contains(found, &at->index))
            add(highlights, at, kin_colour);
}

GArray *pf_highlights_new(PfSelection *selection, const PfElement *hovered)
{
    GArray *highlights = g_array_new(FALSE, FALSE, sizeof(PfHighlight));
    const PfPreview *preview = pf_selection_preview(selection);
    const GArray *picks = pf_selection_picks(selection);
    const char *name = pf_selection_step(selection);
    const PfStep *step =
        preview && name && !picks->len ? pf_plan_step(pf_part_plan(preview->part), name) : NULL;
    for (guint i = 0; step && i < preview->mesh->n_elements; i++) {
        const PfElement *element = &preview->mesh->elements[i];
        if (element->step == step->index && !pf_element_is_edge(element))
            add(highlights, element, step_colour);
    }
    for (guint i = 0; preview && i < picks->len; i++)
        if (g_array_index(picks, PfPicked, i).naming)
            add_kin(highlights, preview->mesh, &g_array_index(picks, PfPicked, i));
    if (hovered)
        add(highlights, hovered, pf_element_is_edge(hovered) ? hovered_edge : hovered_face);
    for (guint i = 0; i < picks->len; i++) {
        const PfElement *element = g_array_index(picks, PfPicked, i).element;
        add(highlights, element, pf_element_is_edge(element) ? picked_edge : picked_face);
    }
    return highlights;
}
