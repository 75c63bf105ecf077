/* What a pointer may point at. */
#include "engine/generate/menu.h"

#include "engine/plan/command.h"

#define MOST_RANK 3
#define METRES_PER_MM 0.001

static void item_clear(gpointer data)
{
    PfItem *item = data;
    g_free(item->word);
    g_array_unref(item->tokens);
    g_clear_pointer(&item->members, g_variant_unref);
}

void pf_menu_free(PfMenu *menu)
{
    g_array_unref(menu->items);
    g_free(menu);
}

const PfItem *pf_script_item(const PfScript *script)
{
    int label = pf_symbol_label(script->symbol);
    return pf_label_points(label)
               ? pf_menu_item(script->parent->menus[label], pf_symbol_index(script->symbol))
               : NULL;
}

static PfItem *add_item(const PfScript *script, PfMenu *menu, const char *word)
{
    g_autofree char *spaced = g_strconcat(" ", word, NULL);
    PfItem item = {g_strdup(word), pf_tokenizer_encode(script->alphabet->tokenizer, spaced), -1,
                   .group = (int)menu->items->len, .order = -1};
    g_array_append_val(menu->items, item);
    return &g_array_index(menu->items, PfItem, item.group);
}

/* The position of the symbol that last completed the beginning of a line. */
static int find_line(const PfScript *script, const char *before, const char *name,
                     const char *after)
{
    g_autofree char *beginning = g_strconcat(before, name, after, NULL);
    while (script->parent && (!g_str_has_prefix(script->grammar.line, beginning) ||
                              g_str_has_prefix(script->parent->grammar.line, beginning)))
        script = script->parent;
    return script->length - 1;
}

static gboolean is_pointed_at(const PfScript *script, const char *name)
{
    for (; pf_symbol_label(script->symbol) != PF_LABEL_COMMANDS; script = script->parent) {
        const PfItem *item = pf_script_item(script);
        if (item && item->order >= 0 && g_str_equal(item->word, name))
            return TRUE;
    }
    return FALSE;
}

static int compare_tags(gconstpointer a, gconstpointer b)
{
    return ((const PfItem *)a)->tags[0] - ((const PfItem *)b)->tags[0];
}

static void list_parameters(const PfScript *script, PfMenu *menu, PfType type)
{
    const GPtrArray *steps = script->grammar.plan->steps;
    int n_unused = 0;
    for (guint i = 0; i < steps->len; i++) {
        const GPtrArray *parameters = ((PfStep *)steps->pdata[i])->parameters;
        for (guint j = 0; j < parameters->len; j++) {
            const PfParameter *parameter = parameters->pdata[j];
            if (parameter->type != type)
                continue;
            PfItem *item = add_item(script, menu, parameter->name);
            item->defined_at = find_line(script, "  ", parameter->name, " =");
            item->order = item->group;
            item->value = parameter->value * (type == PF_TYPE_LENGTH ? METRES_PER_MM : 1);
            item->tags[0] = i + 1 < steps->len ? PF_TAG_EARLIER
                            : is_pointed_at(script, parameter->name)
                                ? PF_TAG_USED
                                : PF_TAG_UNUSED + MIN(n_unused, MOST_RANK);
            n_unused += item->tags[0] < PF_TAG_USED;
        }
    }
    g_array_sort(menu->items, compare_tags);
    for (guint i = 0; i < menu->items->len; i++) {
        PfItem *item = &g_array_index(menu->items, PfItem, i);
        for (item->group = 0; pf_menu_item(menu, item->group)->value != item->value;)
            item->group++;
    }
}

static void list_steps(const PfScript *script, PfMenu *menu)
{
    const GPtrArray *steps = script->grammar.settled->steps;
    for (guint i = 0; i < steps->len; i++) {
        const char *name = ((PfStep *)steps->pdata[i])->name;
        PfItem *item = add_item(script, menu, name);
        item->defined_at = find_line(script, "step ", name, " \"");
        item->tags[0] = PF_TAG_RECENT + (int)MIN(steps->len - 1 - i, MOST_RANK);
        item->tags[1] = i ? PF_TAG_NONE : PF_TAG_FIRST;
        item->members = pf_scene_faces(script->scene, (int)i);
    }
    if (!steps->len)
        return;
    PfItem *whole = add_item(script, menu, "part");
    whole->tags[0] = PF_TAG_PART;
    whole->members = pf_scene_faces(script->scene, PF_WHOLE_PART);
    whole->group = steps->len > 1 ? whole->group : 0;
}

static void add_entity(const PfScript *script, PfMenu *menu, GVariant *name)
{
    const char *word;
    g_autoptr(GVariant) picks = NULL;
    GVariant *members;
    g_variant_get(name, "(&s@ay@au)", &word, &picks, &members);
    PfItem *item = add_item(script, menu, word);
    item->members = members;
    gsize n_picks;
    const guint8 *pick = g_variant_get_fixed_array(picks, &n_picks, 1);
    for (gsize i = 0; i < n_picks; i++)
        item->tags[i] = (i ? PF_TAG_FILTER : PF_TAG_SELECTOR) + pick[i];
    if (g_variant_n_children(members))
        for (item->group = 0; !g_variant_equal(pf_menu_item(menu, item->group)->members, members);)
            item->group++;
}

/* Returns the place of @wanted, or -1. */
static int list_entities(const PfScript *script, PfMenu *menu, const char *wanted)
{
    PfReferenceKind kind =
        pf_symbol_label(script->symbol) == PF_LABEL_FACE ? PF_REFERENCE_FACE : PF_REFERENCE_EDGES;
    int index = -1;
    g_autoptr(GVariant) names =
        pf_part_names(script->part, pf_script_item(script)->word, kind, wanted, &index, NULL);
    for (gsize i = 0; names && i < g_variant_n_children(names); i++) {
        g_autoptr(GVariant) name = g_variant_get_child_value(names, i);
        add_entity(script, menu, name);
    }
    return index;
}

static PfMenu *start_menu(PfScript *script, int label)
{
    g_assert(!script->menus[label]);
    PfMenu *menu = script->menus[label] = g_new(PfMenu, 1);
    menu->items = g_array_new(FALSE, FALSE, sizeof(PfItem));
    g_array_set_clear_func(menu->items, item_clear);
    return menu;
}

const PfMenu *pf_script_menu(PfScript *script, int label)
{
    if (script->menus[label])
        return script->menus[label];
    PfMenu *menu = start_menu(script, label);
    if (label == PF_LABEL_ENTITY)
        list_entities(script, menu, "");
    else if (label >= PF_LABEL_STEP)
        list_steps(script, menu);
    else
        list_parameters(script, menu, (PfType)(label - PF_LABEL_COUNT));
    return menu;
}

int pf_script_find(PfScript *script, int label, const char *word)
{
    if (label == PF_LABEL_ENTITY)
        return list_entities(script, start_menu(script, label), word);
    const PfMenu *menu = pf_script_menu(script, label);
    for (guint i = 0; i < menu->items->len; i++)
        if (g_str_equal(pf_menu_item(menu, i)->word, word))
            return (int)i;
    return -1;
}
