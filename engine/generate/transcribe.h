/* Writes a known reply as the model would: to train on, or for it to read before a follow-up. */
#pragma once

#include "engine/generate/script.h"

/* These append a reply and its end to *@script, which has just been asked, and build as they go. */
gboolean pf_transcribe_plan(PfScript **script, const PfPlan *plan, GCancellable *cancellable,
                            GError **error);
/* @reply is steps, changes as in amend.h, or a refusal. It must be one that the model could write.
 */
gboolean pf_transcribe_reply(PfScript **script, const char *reply, GError **error);
