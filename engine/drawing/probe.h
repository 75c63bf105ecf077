/* Tries a round pin in the solid, to see whether a drill of its size would cut anything. */
#pragma once

#include "engine/drawing/subject.h"

typedef struct PfProbe PfProbe;

PfProbe *pf_probe_new(const PfSubject *subject);
void pf_probe_free(PfProbe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfProbe, pf_probe_free)

/* Whether no face enters the pin that runs along the z of @axis, between two heights that may be
 * infinite. A face that only touches one of its ends does not. */
gboolean pf_probe_fits(PfProbe *probe, const PfFrame *axis, double radius, double from, double to);
