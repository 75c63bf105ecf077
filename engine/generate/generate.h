/* From a prompt to a part: the model writes a plan, and the kernel builds each step at once. */
#pragma once

#include "engine/build/part.h"

G_BEGIN_DECLS

/* The loaded model. One thread at a time may use it. */
typedef struct PfGenerator PfGenerator;

typedef struct {
    GCancellable *cancellable;
    /* The callbacks may be NULL, and run on the calling thread. */
    PfProgressFunc progress;
    /* The part so far, after each step. The result may differ, if a later attempt does better.
     * Take a reference to keep it. */
    void (*step_built)(PfPart *part, gpointer user_data);
    gpointer user_data;
} PfGenerateOptions;

/* Loads the backbone from @model_dir or, when that is NULL, from the cache, downloading it on
 * first use. @options may be NULL. */
PfGenerator *pf_generator_new(const char *model_dir, const PfGenerateOptions *options,
                              GError **error);
void pf_generator_free(PfGenerator *generator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfGenerator, pf_generator_free)

/* Returns the best part found. It is in doubt when pf_part_doubts() is not empty. The same prompt
 * gives the same part. @options may be NULL. */
PfPart *pf_generate(PfGenerator *generator, const char *prompt, const PfGenerateOptions *options,
                    GError **error);

G_END_DECLS
