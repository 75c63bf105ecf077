/* The job that turns a prompt into a part. Its results, partial and final, are arrays of
 * PfPreviews: the part, and then any other readings of the prompt. */
#pragma once

#include "engine/plan/plan.h"
#include "ui/document/job.h"

G_BEGIN_DECLS

/* A generator that the first job to need it loads, and that then stays loaded. */
typedef struct PfLazyGenerator PfLazyGenerator;

/* @model_dir is as for pf_generator_new(). */
PfLazyGenerator *pf_lazy_generator_new(const char *model_dir);
void pf_lazy_generator_unref(PfLazyGenerator *lazy);

/* Returns what ran the model last, with any notice about it, or NULL before it is loaded. */
char *pf_lazy_generator_device(PfLazyGenerator *lazy);

/* @from and @selection are as in PfGenerateOptions. */
PfJob *pf_generation_start(PfLazyGenerator *lazy, const char *prompt, PfPlan *from,
                           const char *selection, const PfJobListener *listener, gpointer owner);

G_END_DECLS
