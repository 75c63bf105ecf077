/* A conversation in the layout that a model was tuned on: ChatML, or Llama 3's headers. */
#pragma once

#include "engine/nn/tokenizer.h"

G_BEGIN_DECLS

typedef enum {
    PF_SPEAKER_SYSTEM,
    PF_SPEAKER_USER,
    PF_SPEAKER_ASSISTANT,
} PfSpeaker;

typedef struct {
    PfSpeaker speaker;
    const char *text; /* stays text, even where it spells a special token */
} PfTurn;

/* Returns a new array of gint32: @turns, then the opening of the assistant's answer. A model that
 * can think aloud first is asked not to. Returns NULL with @error set if the tokenizer has the
 * special tokens of neither layout. */
GArray *pf_chat_encode(const PfTokenizer *tokenizer, const PfTurn *turns, int n_turns,
                       GError **error);

/* The token with which the model ends its answer, or PF_NO_TOKEN if there is no layout. */
gint32 pf_chat_end_token(const PfTokenizer *tokenizer);

G_END_DECLS
