/* From a prompt to a part: the model writes a plan, and the kernel builds each step at once. */
#pragma once

#include "engine/build/part.h"

G_BEGIN_DECLS

/* The loaded model. One thread at a time may use it. */
typedef struct PfGenerator PfGenerator;

typedef struct {
    const PfPlan *from;    /* the plan that the prompt asks to change, or NULL for a new part */
    const char *selection; /* the name of its face or edges that the user has picked, or NULL */
    GCancellable *cancellable;
    /* The callbacks may be NULL, and run on the calling thread. */
    PfProgressFunc progress;
    /* The part so far, after each step. The result may differ, if a later attempt does better.
     * Take a reference to keep it. */
    void (*step_built)(PfPart *part, gpointer user_data);
    gpointer user_data;
    /* If set, and the result is in doubt, this gets up to three PfParts that the model also
     * thought of, the likeliest first. The caller owns them. */
    GPtrArray *alternatives;
} PfGenerateOptions;

/* Returns the folder of @model: a folder, a name on the hub, or NULL for our own backbone. What is
 * not in the cache is downloaded. */
char *pf_model_fetch(const char *model, const PfGenerateOptions *options, GError **error);

/* @model is as above. @options may be NULL. */
PfGenerator *pf_generator_new(const char *model, const PfGenerateOptions *options, GError **error);
void pf_generator_free(PfGenerator *generator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfGenerator, pf_generator_free)

/* What runs the model, and why a GPU that is present does not, or NULL. */
const char *pf_generator_device(const PfGenerator *generator);
const char *pf_generator_notice(const PfGenerator *generator);

/* Finds the faults of a prompt that need no model to find, so that none is fetched in vain. */
gboolean pf_prompt_check(const char *prompt, GError **error);

/* Returns the best part found. It is in doubt when pf_part_doubts() is not empty. The same prompt
 * gives the same part. @options may be NULL. */
PfPart *pf_generate(PfGenerator *generator, const char *prompt, const PfGenerateOptions *options,
                    GError **error);

G_END_DECLS
