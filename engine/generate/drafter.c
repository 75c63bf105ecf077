/* Guesses tokens from what followed the same few tokens before: here, or in typical plans. */
#include "engine/generate/drafter.h"

#define LONGEST_MATCH 6

struct PfDrafter {
    GHashTable *followers; /* the hash of some tokens, to a Vote */
};

/* A running majority vote on the next token. */
typedef struct {
    gint32 token;
    int lead;
} Vote;

static gpointer hash_ending(const gint32 *end, guint length)
{
    gsize hash = length;
    for (guint i = 1; i <= length; i++)
        hash = hash * 1000003 + *(end - i);
    return GSIZE_TO_POINTER(hash);
}

PfDrafter *pf_drafter_new(const GArray *sample)
{
    PfDrafter *drafter = g_new(PfDrafter, 1);
    drafter->followers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const gint32 *tokens = (const gint32 *)sample->data;
    for (guint i = LONGEST_MATCH; i < sample->len; i++) {
        for (guint length = 1; length <= LONGEST_MATCH; length++) {
            gpointer key = hash_ending(tokens + i, length);
            Vote *vote = g_hash_table_lookup(drafter->followers, key);
            if (!vote) {
                vote = g_new0(Vote, 1);
                g_hash_table_insert(drafter->followers, key, vote);
            }
            if (!vote->lead)
                vote->token = tokens[i];
            vote->lead += vote->token == tokens[i] ? 1 : -1;
        }
    }
    return drafter;
}

void pf_drafter_free(PfDrafter *drafter)
{
    g_hash_table_unref(drafter->followers);
    g_free(drafter);
}

/* Finds the longest earlier match for the end of @tokens. Returns its length. */
static guint match_earlier(const GArray *tokens, gint32 *follower)
{
    const gint32 *t = (const gint32 *)tokens->data;
    guint best = 0;
    for (guint i = 1; i < tokens->len; i++) {
        guint length = 0;
        while (length < MIN(i, LONGEST_MATCH) && t[i - 1 - length] == t[tokens->len - 1 - length])
            length++;
        if (length > best) {
            best = length;
            *follower = t[i];
        }
    }
    return best;
}

void pf_drafter_extend(const PfDrafter *drafter, GArray *tokens, guint most)
{
    for (guint n = 0; n < most; n++) {
        gint32 guess = -1;
        guint matched = match_earlier(tokens, &guess);
        const gint32 *end = (const gint32 *)tokens->data + tokens->len;
        for (guint length = MIN(tokens->len, LONGEST_MATCH); length >= MAX(matched, 1); length--) {
            const Vote *vote = g_hash_table_lookup(drafter->followers, hash_ending(end, length));
            /* A weak vote is usually on a digit, which the prompt knows better. */
            if (vote && (vote->lead > 2 || !matched)) {
                guess = vote->token;
                break;
            }
        }
        if (guess < 0)
            return;
        g_array_append_val(tokens, guess);
    }
}
