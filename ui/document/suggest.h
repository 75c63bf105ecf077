/* The words that may come next in a plan's text. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* How many bytes at the end of @text are the word being typed. */
gsize pf_suggest_stem(const char *text);

/* Returns the words that the parser would take in its place, and that begin with it. */
GStrv pf_suggest(const char *text);

G_END_DECLS
