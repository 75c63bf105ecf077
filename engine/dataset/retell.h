/* Retells a sketch-and-extrude plan twice over: in words, and as the shortest steps that use the
 * very numbers of those words. */
#pragma once

#include "engine/plan/plan.h"

typedef struct {
    char *words, *steps;
} PfTelling;

void pf_telling_free(PfTelling *telling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTelling, pf_telling_free)

/* A length with more than five significant digits is rounded to @decimals places of a mm. Fails on
 * any form that an imported design does not use. */
PfTelling *pf_retell(const PfPlan *plan, int decimals, GError **error);
