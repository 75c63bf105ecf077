/* A Llama or Qwen model with our adapter merged in, and the token sequences that run on it. */
#pragma once

#include "engine/error.h"

G_BEGIN_DECLS

/* Threads may share a network, each with contexts of its own; their passes take turns. */
typedef struct PfNetwork PfNetwork;
typedef struct PfContext PfContext;

/* All zero is the default. */
typedef struct {
    int n_threads;             /* 0 picks by the number of processors */
    gboolean unquantised;      /* float weights on the processor: exact, large and slow */
    GCancellable *cancellable; /* stops the load */
    int tokenizer_size;        /* if given, a model that knows fewer tokens is refused */
    gboolean cpu_only;         /* as PLANFORM_DEVICE=cpu in the environment */
    const char *gpu_module;    /* for tests: a path to use as the CUDA module, GPU or not */
} PfNetworkOptions;

/* Reads config.json, and model.safetensors or its shards, in @model_dir. @adapter_path and
 * @options may be NULL. Returns NULL with @error set.
 *
 * An adapter is a safetensors file. For every projection P of every layer it holds the floats
 * P.lora_a [rank, in] and P.lora_b [out, rank], whose product is added to P.weight. Its int32
 * "vocabulary" lists, in ascending order, the only tokens that get a logit. Other tensors, such as
 * heads.*, are left to the caller. */
PfNetwork *pf_network_load(const char *model_dir, const char *adapter_path,
                           const PfNetworkOptions *options, GError **error);

/* Free its contexts first. */
void pf_network_free(PfNetwork *network);

/* What runs the network, such as "CPU (AVX2)" or the GPU's name, and a sentence that says why a GPU
 * that is present does not, or NULL. If the GPU fails, the processor takes over within the feed and
 * both change. The strings last for ever, and any thread may ask without waiting. */
const char *pf_network_device(const PfNetwork *network);
const char *pf_network_notice(const PfNetwork *network);

/* The longest sequence that the model was trained for, in tokens. */
int pf_network_max_length(const PfNetwork *network);

/* The token id of each logit, ascending and owned by @network. Any token may still be fed. */
const gint32 *pf_network_vocabulary(const PfNetwork *network, int *n_tokens);

/* The number of floats in an embedding or a state. */
int pf_network_width(const PfNetwork *network);

/* Writes the input embedding of @token to @row [width]. */
void pf_network_embed(const PfNetwork *network, gint32 token, float *row);

/* An empty sequence with room for @capacity tokens. On the processor, only the room in use takes
 * memory. */
PfContext *pf_context_new(PfNetwork *network, int capacity);
void pf_context_free(PfContext *context);

/* Appends @tokens, which must fit, and writes what follows each of the last @n_logits of them to
 * @logits [n_logits, vocabulary]. @n_logits may be 0. On one device the result is the same to
 * the last bit however the sequence was split into calls. */
void pf_context_feed(PfContext *context, const gint32 *tokens, int n_tokens, int n_logits,
                     float *logits);

/* As pf_context_feed(), from the input embeddings @rows [n_rows, width]. For the last @n_outputs of
 * them it writes @logits [n_outputs, vocabulary] and @states [n_outputs, width], which are what the
 * final norm gives the vocabulary head. Either may be NULL, which skips its work. */
void pf_context_feed_rows(PfContext *context, const float *rows, int n_rows, int n_outputs,
                          float *logits, float *states);

int pf_context_length(const PfContext *context);

/* Forgets all but the first @length tokens, at no cost. */
void pf_context_truncate(PfContext *context, int length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfNetwork, pf_network_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfContext, pf_context_free)

G_END_DECLS
