/* A queue of builds, the newest first. */
#include "engine/worker/recent.h"

#define MOST_BUILDS 8

PfBuild *pf_recent_find(GQueue *recent, const char *text)
{
    for (GList *link = recent->head; link; link = link->next) {
        if (g_str_equal(pf_build_plan(link->data)->text, text)) {
            g_queue_unlink(recent, link);
            g_queue_push_head_link(recent, link);
            return link->data;
        }
    }
    return NULL;
}

/* Prompts and doubts come first, and do not change the solid. */
static const char *skip_to_steps(const char *text)
{
    const char *first = strstr(text, "\nstep ");
    return first ? first : text;
}

PfBuild *pf_recent_nearest(GQueue *recent, const char *text)
{
    PfBuild *nearest = NULL;
    gsize most = 0;
    const char *steps = skip_to_steps(text);
    for (GList *link = recent->head; link; link = link->next) {
        const char *other = skip_to_steps(pf_build_plan(link->data)->text);
        gsize shared = 0;
        while (steps[shared] && steps[shared] == other[shared])
            shared++;
        if (!nearest || shared > most) {
            nearest = link->data;
            most = shared;
        }
    }
    return nearest;
}

void pf_recent_add(GQueue *recent, PfBuild *build)
{
    g_queue_push_head(recent, build);
    if (recent->length > MOST_BUILDS)
        pf_build_free(g_queue_pop_tail(recent));
}
