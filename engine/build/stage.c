/* What is known once a step has run. */
#include "engine/build/stage.h"

PfStage *pf_stage_new(const char *key, const PfStage *previous)
{
    PfStage *stage = g_atomic_rc_box_new0(PfStage);
    stage->key = g_strdup(key);
    stage->feature.tools = pf_shapes_new();
    stage->feature.turns = g_array_new(FALSE, FALSE, sizeof(PfFrame));
    stage->copies = g_array_new(FALSE, FALSE, sizeof(guint));
    stage->feature.ends = g_array_new(FALSE, FALSE, sizeof(PfSite));
    stage->picked = g_array_new(FALSE, FALSE, sizeof(PfEdgeInfo));
    stage->repeats = g_array_new(FALSE, FALSE, sizeof(PfFrame));
    stage->deeds = pf_deeds_new();
    stage->candidates = g_array_new(FALSE, FALSE, sizeof(PfCandidate));
    stage->doubts = g_ptr_array_new_with_free_func(g_free);
    stage->centres =
        previous ? g_array_copy(previous->centres) : g_array_new(FALSE, FALSE, sizeof(PfCentre));
    return stage;
}

PfStage *pf_stage_ref(PfStage *stage)
{
    return g_atomic_rc_box_acquire(stage);
}

static void stage_clear(gpointer data)
{
    PfStage *stage = data;
    g_free(stage->key);
    g_clear_pointer(&stage->solid, pf_shape_unref);
    g_ptr_array_unref(stage->feature.tools);
    g_array_unref(stage->feature.turns);
    g_array_unref(stage->feature.ends);
    g_array_unref(stage->picked);
    g_array_unref(stage->repeats);
    g_array_unref(stage->deeds);
    g_array_unref(stage->candidates);
    g_array_unref(stage->copies);
    g_array_unref(stage->centres);
    g_ptr_array_unref(stage->doubts);
}

void pf_stage_unref(PfStage *stage)
{
    g_atomic_rc_box_release_full(stage, stage_clear);
}

PfVec pf_stage_true_centre(const PfStage *stage, PfVec middle, PfVec normal)
{
    for (guint i = 0; i < stage->centres->len; i++) {
        const PfCentre *known = &g_array_index(stage->centres, PfCentre, i);
        if (pf_vec_same(pf_vec_cross(pf_vec_sub(known->middle, middle), normal), (PfVec){0}) &&
            pf_vec_same(pf_vec_cross(known->normal, normal), (PfVec){0}))
            return pf_vec_along(known->centre, normal,
                                pf_vec_dot(pf_vec_sub(middle, known->centre), normal));
    }
    return middle;
}

PfFrame pf_feature_turn(const PfFeature *feature, guint tool)
{
    return tool < feature->turns->len ? g_array_index(feature->turns, PfFrame, tool) : PF_NO_TURN;
}

gboolean pf_feature_add(PfFeature *feature, PfShape *tool, const PfFrame *turn)
{
    if (feature->tilted || feature->turns->len || !pf_turn_same(turn, &PF_NO_TURN)) {
        while (feature->turns->len < feature->tools->len)
            g_array_append_vals(feature->turns, &PF_NO_TURN, 1);
        g_array_append_vals(feature->turns, turn, 1);
    }
    return pf_shapes_add(feature->tools, tool);
}

PfSite pf_site_move(PfSite site, const PfFrame *motion)
{
    double scale = pf_vec_length(motion->x);
    PfFrame turn = {{0}, pf_vec_unit(motion->x), pf_vec_unit(motion->y), pf_vec_unit(motion->z)};
    site.turn = pf_frame_compose(&turn, &site.turn);
    PfFrame back = pf_frame_invert(&site.turn);
    PfVec shift = pf_frame_direction(&back, motion->origin);
    site.box =
        (PfBox){pf_vec_along(shift, site.box.min, scale), pf_vec_along(shift, site.box.max, scale)};
    return site;
}

PfFrame pf_stages_motion(const GPtrArray *stages, int step)
{
    PfFrame motion = PF_NO_TURN;
    for (guint i = step + 1; i < stages->len; i++) {
        const PfStage *later = stages->pdata[i];
        if (later->moved)
            motion = pf_frame_compose(&later->motion, &motion);
    }
    return motion;
}

GPtrArray *pf_stages_tools(const GPtrArray *stages, int step, GError **error)
{
    GPtrArray *made = ((PfStage *)stages->pdata[step])->feature.tools;
    PfFrame motion = pf_stages_motion(stages, step);
    if (pf_turn_same(&motion, &PF_NO_TURN) && pf_vec_length(motion.origin) == 0)
        return g_ptr_array_ref(made);
    g_autoptr(GPtrArray) tools = pf_shapes_new();
    for (guint i = 0; i < made->len; i++)
        if (!pf_shapes_add(tools, pf_shape_transform(made->pdata[i], &motion, error)))
            return NULL;
    return g_steal_pointer(&tools);
}
