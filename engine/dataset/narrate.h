/* Puts an assembly into words. The results are drafts, for pf_prompt_finish(). */
#pragma once

#include "engine/dataset/assembly.h"

/* One piece in one of its own wordings, which must give all of its sizes. */
char *pf_narrate_wording(const PfPiece *piece, const char *wording, GError **error);
/* One piece in a frame that holds {say}, {bare} or {tell}. */
char *pf_narrate_piece(PfAssembly *assembly, guint index, const char *frame, GError **error);
/* A base and its features, in some voice. */
char *pf_narrate(PfAssembly *assembly, GError **error);
/* A part in @wording, and then a sentence for each feature. */
char *pf_narrate_part(PfAssembly *assembly, const char *wording, GError **error);
/* Fills the phrase @name, with {request} standing for @request. Without it, returns a copy. */
char *pf_narrate_around(PfDraft *draft, const char *name, const char *request, GError **error);
