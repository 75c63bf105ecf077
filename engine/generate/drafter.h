/* Guesses the next few tokens, so that one pass of the network can confirm several. A guess is
 * kept only where the network chooses the same token, so it never changes the result. */
#pragma once

#include <glib.h>

typedef struct PfDrafter PfDrafter;

/* @sample holds the gint32 tokens of typical plans. */
PfDrafter *pf_drafter_new(const GArray *sample);
void pf_drafter_free(PfDrafter *drafter);

/* Appends up to @most guesses to @tokens. */
void pf_drafter_extend(const PfDrafter *drafter, GArray *tokens, guint most);
