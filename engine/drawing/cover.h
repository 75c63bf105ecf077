/* Which parts of a line the solid hides. Points are on paper, with z toward the eye. */
#pragma once

#include "engine/drawing/subject.h"

typedef struct PfCover PfCover;

/* From 0 at a line's start to 1 at its end. */
typedef struct {
    double from, to;
} PfStretch;

PfCover *pf_cover_new(const PfSubject *subject, const PfFrame *to_paper);
void pf_cover_free(PfCover *cover);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCover, pf_cover_free)

/* Returns the hidden PfStretches, apart and in order. They last until the next call. */
const GArray *pf_cover_find(PfCover *cover, PfVec from, PfVec to);
