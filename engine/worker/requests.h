/* What the worker can be asked. These run in planform-kernel, never in the program. */
#pragma once

#include "engine/build/build.h"
#include "engine/worker/message.h"

typedef struct {
    const PfBuild *build; /* of the request's plan, or NULL if it has none */
    GVariant *arguments;
    GCancellable *cancellable;
    GBytes **blocks; /* the answer's PF_MESSAGE_BLOCKS, to be set to new references */
} PfRequest;

/* Returns a floating value, or NULL with @error set. */
typedef GVariant *PfAnswerFunc(const PfRequest *request, GError **error);

PfAnswerFunc pf_answer_png, pf_answer_drawing;
PfAnswerFunc pf_answer_outline, pf_answer_step, pf_answer_measure_step;
PfAnswerFunc pf_answer_scene, pf_answer_names, pf_answer_name_element, pf_answer_dimension,
    pf_answer_native;

/* Answers with the row called @name. */
GVariant *pf_request_answer(const char *name, const PfRequest *request, GError **error);
