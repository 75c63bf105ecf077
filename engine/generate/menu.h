/* What a pointer may point at: a dictionary of parameters, the steps, or a step's faces or edges.
 */
#pragma once

#include "engine/generate/script.h"

/* Facts about an item, each of which has a learned vector. */
enum {
    PF_TAG_NONE,
    PF_TAG_UNUSED,                    /* a parameter of this step, by its rank among such: 0 to 3 */
    PF_TAG_USED = PF_TAG_UNUSED + 4,  /* one that this step has pointed at */
    PF_TAG_EARLIER,                   /* a parameter of an earlier step */
    PF_TAG_RECENT,                    /* a step, by how many came after it: 0 to 3 */
    PF_TAG_FIRST = PF_TAG_RECENT + 4, /* step */
    PF_TAG_PART,
    PF_TAG_SELECTOR,                              /* by its PfPick */
    PF_TAG_FILTER = PF_TAG_SELECTOR + PF_N_PICKS, /* the same */
    PF_N_TAGS = PF_TAG_FILTER + PF_N_PICKS,
    PF_ITEM_TAGS = 3,
};

typedef struct {
    char *word;
    GArray *tokens; /* gint32, of @word */
    int defined_at; /* the position of the symbol after its name was written, or -1 */
    int tags[PF_ITEM_TAGS];
    int group;         /* the first item that gives the same geometry */
    int order;         /* of a parameter in its dictionary, or -1 */
    double value;      /* of a parameter, in metres, degrees or as a plain number */
    GVariant *members; /* "au": its elements in the script's scene, or NULL */
} PfItem;

struct PfMenu {
    GArray *items; /* PfItem. The first is the usual choice, so that it can be guessed */
};

/* The menu of a pointing @label that comes after @script, which owns it. It may be empty. */
const PfMenu *pf_script_menu(PfScript *script, int label);
void pf_menu_free(PfMenu *menu);

/* Where @word is in that menu, or -1. For an entity, @word is its whole name, and another name
 * with the same edges will do. */
int pf_script_find(PfScript *script, int label, const char *word);

static inline const PfItem *pf_menu_item(const PfMenu *menu, guint i)
{
    return &g_array_index(menu->items, PfItem, i);
}

/* What the last symbol of @script points at, or NULL. */
const PfItem *pf_script_item(const PfScript *script);
