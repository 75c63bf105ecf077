/* Keeps deeds, with a reference to each tool's region. */
#include "engine/build/deeds.h"

static void making_clear(gpointer making)
{
    g_clear_pointer(&((PfMaking *)making)->region, pf_shape_unref);
}

static void deed_clear(gpointer data)
{
    PfDeed *deed = data;
    g_array_unref(deed->tools);
    g_array_unref(deed->places);
}

GArray *pf_deeds_new(void)
{
    GArray *deeds = g_array_new(FALSE, FALSE, sizeof(PfDeed));
    g_array_set_clear_func(deeds, deed_clear);
    return deeds;
}

PfDeed *pf_deeds_add(GArray *deeds, PfDeedKind kind, double size)
{
    PfDeed deed = {kind, g_array_new(FALSE, FALSE, sizeof(PfMaking)),
                   g_array_new(FALSE, FALSE, sizeof(PfBox)), size};
    g_array_set_clear_func(deed.tools, making_clear);
    return &g_array_index(g_array_append_val(deeds, deed), PfDeed, deeds->len - 1);
}

void pf_deeds_add_boolean(GArray *deeds, PfBoolean kind, const GPtrArray *tools)
{
    PfDeed *deed = pf_deeds_add(deeds, (PfDeedKind)kind, 0);
    for (guint i = 0; i < tools->len; i++) {
        PfMaking making = pf_shape_making(tools->pdata[i]);
        if (making.region)
            pf_shape_ref(making.region);
        g_array_append_val(deed->tools, making);
    }
}

void pf_deed_add_edge(PfDeed *deed, PfEdgeInfo edge)
{
    g_array_append_vals(deed->places, &(PfBox){edge.points[1], edge.points[1]}, 1);
}
