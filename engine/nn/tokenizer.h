/* Text to tokens and back: the byte-level BPE that a hub's tokenizer.json describes. */
#pragma once

#include "engine/error.h"

G_BEGIN_DECLS

enum {
    PF_NO_TOKEN = -1
};

/* Immutable, so threads may share it. */
typedef struct PfTokenizer PfTokenizer;

/* Reads the tokenizer.json at @path. Returns NULL with @error set. */
PfTokenizer *pf_tokenizer_load(const char *path, GError **error);
void pf_tokenizer_free(PfTokenizer *tokenizer);

/* Token ids run from 0 to one less than this. A network may have more, as padding. */
int pf_tokenizer_size(const PfTokenizer *tokenizer);

/* Returns a new array of gint32. The names of special tokens are plain text, invalid UTF-8 reads
 * as U+FFFD, and the few bytes that have no token are dropped. */
GArray *pf_tokenizer_encode(const PfTokenizer *tokenizer, const char *text);

/* The token's bytes, NUL-terminated and owned by @tokenizer. They may be part of a character. A
 * special token gives its name, and padding gives "". */
const char *pf_tokenizer_bytes(const PfTokenizer *tokenizer, gint32 id);

/* The id of the special token with this @name, such as "<|im_end|>", or PF_NO_TOKEN. All of the
 * file's added tokens count as special. */
gint32 pf_tokenizer_special(const PfTokenizer *tokenizer, const char *name);

/* FALSE for special tokens and for padding, neither of which belongs in a text. */
gboolean pf_tokenizer_is_text(const PfTokenizer *tokenizer, gint32 id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTokenizer, pf_tokenizer_free)

G_END_DECLS
